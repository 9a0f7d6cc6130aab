<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="cart" time="0.002289" disabled="0" errors="0" tests="4" failures="2" skipped="2" hostname="dev">
		<testcase name="adds prices" time="0.001231" classname="test" failure="Expected values to be strictly equal:41 !== 42">
			<failure type="testCodeFailure" message="Expected values to be strictly equal:41 !== 42">
Error [ERR_TEST_FAILURE]: Expected values to be strictly equal:

41 !== 42

    at new Promise (&lt;anonymous>)
    at Array.map (&lt;anonymous>) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:
  
  41 !== 42
  
      at TestContext.&lt;anonymous> (/home/dev/shop/cart.test.js:2:61)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Test.start (node:internal/test_runner/test:702:17)
      at node:internal/test_runner/test:1133:71
      at node:internal/per_context/primordials:482:82
      at new Promise (&lt;anonymous>)
      at new SafePromise (node:internal/per_context/primordials:450:29)
      at node:internal/per_context/primordials:482:9
      at Array.map (&lt;anonymous>) {
    generatedMessage: true,
    code: 'ERR_ASSERTION',
    actual: 41,
    expected: 42,
    operator: 'strictEqual'
  }
}
			</failure>
		</testcase>
		<testcase name="is empty" time="0.000087" classname="test"/>
		<testcase name="later" time="0.000171" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="wish" time="0.000069" classname="test" failure="no">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="no">
[Error [ERR_TEST_FAILURE]: no] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: no
      at TestContext.&lt;anonymous> (/home/dev/shop/cart.test.js:2:198)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Suite.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 4 -->
	<!-- suites 1 -->
	<!-- pass 1 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 73.96644 -->
</testsuites>
