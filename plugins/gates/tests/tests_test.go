package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// failingRuns gives, for each real report, the count of failures (-1 where it proves nothing) and what the result must say.
var failingRuns = map[string]struct {
	measure float64
	texts   []string
}{
	"go-fail.json":     {2, []string{"2 failed, 4 passed, 1 skipped: cart.TestDiscount/half, cart.TestTotal", "Total() = 41, want 42"}},
	"go-broken.json":   {-1, []string{"example.com/shop/broken does not build", "undefined: cost"}},
	"go-timeout.json":  {1, []string{"hang.TestHang", "test timed out"}},
	"go-none.json":     {-1, []string{"no test ran"}},
	"go-test.txt":      {2, []string{"cart.TestDiscount/half, cart.TestTotal", "applied twice"}},
	"go-verbose.txt":   {-1, []string{"broken failed outside any test", "cart.TestTotal", "undefined: cost"}},
	"cargo-test.txt":   {1, []string{"1 failed, 1 passed, 1 skipped: tests::adds", "left: 38"}},
	"pytest.xml":       {2, []string{"2 failed, 40 passed, 1 skipped", "test_total", "assert 41 == 42", "FileNotFoundError"}},
	"vitest.xml":       {2, []string{"2 failed, 1 passed, 40 skipped", "cart > adds prices", "expected 41 to be 42"}},
	"node.xml":         {1, []string{"1 failed, 1 passed, 2 skipped", "41 !== 42"}},
	"vitest.tap":       {2, []string{"2 failed, 1 passed, 40 skipped: adds prices, lists items", "expected 41 to be 42"}},
	"node.tap":         {1, []string{"1 failed, 1 passed, 2 skipped: adds prices", "41 !== 42"}},
	"node-none.tap":    {-1, []string{"no test ran"}},
	"node-empty.tap":   {-1, []string{"no test ran"}},
	"node-empty.xml":   {-1, []string{"no test ran"}},
	"pytest-exit.xml":  {-1, []string{"did not finish"}},
	"jest-red.json":    {1, []string{"1 failed, 1 passed: cart adds prices", "Received: 38"}},
	"jest-broken.json": {-1, []string{"cart.test.js failed outside any test", "no prices"}},
}

// The exit code is 0, as after `|| true`, so that the report alone decides.
func TestRealReports(t *testing.T) {
	for name, want := range failingRuns {
		t.Run(name, func(t *testing.T) {
			answer := sdktest.Run(t, Gate(), sdktest.Case{Run: &sdk.Run{Output: fixture(t, name)}})
			answer.Want(sdk.StatusFail, want.texts...)
			if got := answer.Measure; (got == nil) != (want.measure < 0) || got != nil && *got != want.measure {
				t.Errorf("the measure of %q is wrong, want %v", answer.Summary, want.measure)
			}
		})
	}
}

func TestVerdicts(t *testing.T) {
	passing := fixture(t, "go-pass.json")
	unfinished, _, _ := strings.Cut(passing, `"Output":"PASS`)
	const suite = `<testsuite><testcase name="a"/></testsuite>`
	for _, test := range []struct {
		output string
		code   int
		status sdk.Status
		text   string
	}{
		{passing, 0, sdk.StatusPass, "2 passed"},
		{passing, 3, sdk.StatusFail, "no test failed, but the command ended with exit code 3"},
		{unfinished, 0, sdk.StatusFail, "did not finish"},
		{fixture(t, "cargo-test.txt") + passing, 0, sdk.StatusFail, "1 failed, 3 passed"},
		{"running 2 tests\ntest a ... ok\n", 0, sdk.StatusFail, "did not finish"},
		{fixture(t, "prove.txt"), 0, sdk.StatusPass, "4 passed"},
		{fixture(t, "prove-timer.txt"), 0, sdk.StatusPass, "4 passed"},
		{"1..2\nok\nok\n", 0, sdk.StatusPass, "2 passed"},
		{"1..1\nok 1 - test/cart.js\n", 0, sdk.StatusPass, "1 passed"},
		{fixture(t, "pytest-exit.txt") + suite, 0, sdk.StatusFail, "pytest.exit ended the run (db down)"},
		{fixture(t, "jest-green.json")[:900], 0, sdk.StatusFail, "cut short"},
		{"all good\n", 0, sdk.StatusFail, "no test ran"},
		{"> npm test\n1..2\nok 1\nok 2 - b\n", 0, sdk.StatusPass, "2 passed"},
		{"1..3\nok 1\nok 2\n", 0, sdk.StatusFail, "3 tests were planned, but 2 ran"},
		{"ok 1 - a\n", 0, sdk.StatusFail, "no plan"},
		{"1..1\nok 1\nBail out! no database\n", 0, sdk.StatusFail, "no database"},
		{"1..1\nok 1 # SKIP\n", 0, sdk.StatusFail, "all 1 were skipped"},
		{"1..2\nok 1\nnot ok 2 # skip\n", 0, sdk.StatusFail, "1 failed"},
		{"> npm test\n" + suite + "\n" + suite + "done", 0, sdk.StatusPass, "2 passed"},
		{suite[:30], 0, sdk.StatusFail, "malformed or cut short"},
		{`<testsuite errors="1"><testcase name="a"/></testsuite>`, 0, sdk.StatusFail, "outside any test"},
		{"<testsuite><testcase name='a'><error>&#27;[31mred</error></testcase></testsuite>", 0, sdk.StatusFail, "\x1b[31mred"},
	} {
		sdktest.Run(t, Gate(), sdktest.Case{Run: &sdk.Run{Output: test.output, ExitCode: test.code}}).Want(test.status, test.text)
	}
}

func TestFailsFirst(t *testing.T) {
	c := sdktest.Case{With: Config{FailsFirst: true}, Run: &sdk.Run{Output: fixture(t, "go-none.json")}}
	sdktest.Run(t, Gate(), c).WantError("no test failed (no test ran); name a test")
	c.Goal.Iteration = 1
	sdktest.Run(t, Gate(), c).Want(sdk.StatusFail)
	c.Goal.Iteration, c.Run.Output = 0, fixture(t, "go-fail.json")
	sdktest.Run(t, Gate(), c).Want(sdk.StatusFail)
}

func FuzzReport(f *testing.F) {
	for name := range failingRuns {
		f.Add(fixture(f, name))
	}
	f.Add(fixture(f, "go-pass.json"))
	f.Fuzz(func(t *testing.T, output string) {
		r := newReport()
		r.read(output, "")
		if result := r.verdict(&sdk.Run{Output: output, ExitCode: 1}); result.Status != sdk.StatusFail || result.Summary == "" {
			t.Errorf("a command that failed gave %+v", result)
		}
	})
}
