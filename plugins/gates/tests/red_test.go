package tests

import (
	"strings"
	"testing"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

func TestARedTestMustTurnGreen(t *testing.T) {
	const (
		skipped = "failed at arming, and is now skipped"
		missing = "failed at arming, and has not run"
		tap     = "1..2\nnot ok 1 - adds\nok 2 - adds zero\n"
		goText  = "--- FAIL: TestA (0s)\n    --- FAIL: TestA/bug (0s)\nFAIL\tshop/cart\t1s\n"
	)
	goEnded := func(outcome string) string {
		return "--- PASS: TestA (0s)\n    --- " + outcome + ": TestA/bug (0s)\nok  \tshop/cart\t1s\n"
	}
	cargoRed, cargoGreen := fixture(t, "cargo-red.txt"), fixture(t, "cargo-green.txt")
	// plain and failsFirst are the objections without and with that setting; "" is a pass.
	for name, test := range map[string]struct{ armed, now, plain, failsFirst string }{
		"go, mended":     {goText, goEnded("PASS"), "", ""},
		"go, skipped":    {goText, goEnded("SKIP"), "cart.TestA/bug " + skipped, skipped},
		"cargo, mended":  {cargoRed, cargoGreen, "", ""},
		"cargo, ignored": {cargoRed, strings.Replace(cargoGreen, "... ok", "... ignored", 1), "overflows " + skipped, skipped},
		"jest, mended":   {fixture(t, "jest-red.json"), fixture(t, "jest-green.json"), "", ""},
		"jest, skipped":  {fixture(t, "jest-red.json"), fixture(t, "jest-skipped.json"), skipped, skipped},
		"renamed":        {tap, "1..2\nok 1 - sums\nok 2 - adds zero\n", "", missing},
		"given subtests": {tap, "1..1\n    ok 1 - one\nok 1 - adds\n", "", ""},
		"a namesake":     {"1..2\nnot ok 1 - adds\nok 2 - adds\n", "1..2\nok 1 - adds # SKIP\nok 2 - adds\n", skipped, skipped},
		"a silent file":  {tap, fixture(t, "node-empty.tap") + "1..1\nok 1 - adds zero\n", missing, missing},
		"a script loads": {"1..1\nnot ok 1 - /shop/cart.test.js\n", "1..1\nok 1 - adds\n", "", ""},
		"a module loads": {fixture(t, "pytest-broken.xml"), `<testsuite><testcase classname="test_cart" name="test_a"/></testsuite>`, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			for failsFirst, objection := range map[bool]string{false: test.plain, true: test.failsFirst} {
				c := sdktest.Case{With: Config{FailsFirst: failsFirst}, Run: &sdk.Run{Output: test.armed}}
				c.State = sdktest.Run(t, Gate(), c).State
				c.Goal.Iteration, c.Run.Output = 1, test.now
				if objection != "" {
					answer := sdktest.Run(t, Gate(), c)
					answer.Want(sdk.StatusFail, objection)
					for _, finding := range answer.Findings {
						c.Accepted = append(c.Accepted, finding.ID)
					}
				}
				sdktest.Run(t, Gate(), c).Want(sdk.StatusPass)
			}
		})
	}
}
