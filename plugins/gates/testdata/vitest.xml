<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="43" failures="2" errors="0" time="0.008707347">
    <testsuite name="cart.test.mjs" timestamp="2027-01-02T12:15:24.194Z" hostname="dev" tests="43" failures="2" errors="0" skipped="40" time="0.008707347">
        <testcase classname="cart.test.mjs" name="cart &gt; adds prices" time="0.004723275">
            <failure message="expected 41 to be 42 // Object.is equality" type="AssertionError">
AssertionError: expected 41 to be 42 // Object.is equality

- Expected
+ Received

- 42
+ 41

 ❯ cart.test.mjs:3:46
            </failure>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; lists items" time="0.001531594">
            <failure message="expected { items: [ &apos;tea&apos; ] } to deeply equal { items: [ &apos;tea&apos;, &apos;milk&apos; ] }" type="AssertionError">
AssertionError: expected { items: [ &apos;tea&apos; ] } to deeply equal { items: [ &apos;tea&apos;, &apos;milk&apos; ] }

- Expected
+ Received

  {
    &quot;items&quot;: [
      &quot;tea&quot;,
-     &quot;milk&quot;,
    ],
  }

 ❯ cart.test.mjs:4:58
            </failure>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; later" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 0" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 1" time="0.001260551">
            <system-out>
order [33m1[39m

            </system-out>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 2" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 3" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 4" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 5" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 6" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 7" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 8" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 9" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 10" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 11" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 12" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 13" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 14" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 15" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 16" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 17" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 18" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 19" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 20" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 21" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 22" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 23" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 24" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 25" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 26" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 27" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 28" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 29" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 30" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 31" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 32" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 33" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 34" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 35" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 36" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 37" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 38" time="0">
            <skipped/>
        </testcase>
        <testcase classname="cart.test.mjs" name="cart &gt; handles error 39" time="0">
            <skipped/>
        </testcase>
    </testsuite>
</testsuites>
