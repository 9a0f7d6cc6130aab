<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.035" timestamp="2027-01-02T14:31:27.916059" hostname="dev"><testcase classname="" name="test_cart" time="0.000"><error message="collection failure">ImportError while importing test module '/home/dev/shop/test_cart.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/usr/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
test_cart.py:1: in &lt;module&gt;
    from cart import total
E   ModuleNotFoundError: No module named 'cart'</error></testcase></testsuite></testsuites>