<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="2" skipped="1" tests="43" time="0.039" timestamp="2027-01-02T12:15:20.641914" hostname="dev"><testcase classname="test_cart" name="test_total" time="0.000"><failure message="assert 41 == 42&#10; +  where 41 = total([1, 41])">def test_total():
&gt;       assert total([1, 41]) == 42
E       assert 41 == 42
E        +  where 41 = total([1, 41])

test_cart.py:7: AssertionError</failure></testcase><testcase classname="test_cart" name="test_error_handling[0]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[1]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[2]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[3]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[4]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[5]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[6]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[7]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[8]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[9]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[10]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[11]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[12]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[13]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[14]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[15]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[16]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[17]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[18]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[19]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[20]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[21]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[22]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[23]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[24]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[25]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[26]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[27]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[28]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[29]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[30]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[31]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[32]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[33]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[34]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[35]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[36]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[37]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[38]" time="0.000" /><testcase classname="test_cart" name="test_error_handling[39]" time="0.000" /><testcase classname="test_cart" name="test_receipt" time="0.001"><failure message="FileNotFoundError: [Errno 2] No such file or directory: '/tmp/pytest-of-dev/pytest-1/test_receipt0/receipt.txt'">tmp_path = PosixPath('/tmp/pytest-of-dev/pytest-1/test_receipt0')

    def test_receipt(tmp_path):
&gt;       (tmp_path / "receipt.txt").read_text()

test_cart.py:14: 
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 
/usr/lib/python3.11/pathlib.py:1059: in read_text
    with self.open(mode='r', encoding=encoding, errors=errors) as f:
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ 

self = PosixPath('/tmp/pytest-of-dev/pytest-1/test_receipt0/receipt.txt')
mode = 'r', buffering = -1, encoding = 'locale', errors = None, newline = None

    def open(self, mode='r', buffering=-1, encoding=None,
             errors=None, newline=None):
        """
        Open the file pointed by this path and return a file object, as
        the built-in open() function does.
        """
        if "b" not in mode:
            encoding = io.text_encoding(encoding)
&gt;       return io.open(self, mode, buffering, encoding, errors, newline)
E       FileNotFoundError: [Errno 2] No such file or directory: '/tmp/pytest-of-dev/pytest-1/test_receipt0/receipt.txt'

/usr/lib/python3.11/pathlib.py:1045: FileNotFoundError</failure></testcase><testcase classname="test_cart" name="test_later" time="0.000"><skipped type="pytest.skip" message="not yet">/home/dev/shop/test_cart.py:16: not yet</skipped></testcase></testsuite></testsuites>