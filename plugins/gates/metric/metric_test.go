package metric

import (
	"testing"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

type with = map[string]any

func TestThresholds(t *testing.T) {
	const coverage = `coverage: ([\d.]+)%`
	for _, test := range []struct {
		with   with
		output string
		status sdk.Status
		text   string
	}{
		{with{"min": 80, "pattern": coverage}, "coverage: 80.0% of statements", sdk.StatusPass, "is 80, which is at least 80"},
		{with{"min": 80, "pattern": coverage}, "coverage: 12.5%\ncoverage: 99%", sdk.StatusFail, "is 12.5, and must be at least 80"},
		{with{"min": 80, "pattern": coverage}, "no test files", sdk.StatusFail, "the output has no match"},
		{with{"max": 1000}, " 1,024\n", sdk.StatusFail, "is 1024, and must be at most 1000"},
		{with{"min": 1, "max": 90}, "81,5 %", sdk.StatusPass, "81.5"},
		{with{"max": 0}, "", sdk.StatusFail, "where a number should be"},
		{with{"max": 0}, "NaN", sdk.StatusFail, "where a number should be"},
		{with{"max": 9, "key": "a.1.b"}, "[warn] old\n" + `{"a":[0,{"b":7}]}` + "\ndone", sdk.StatusPass, "is 7"},
		{with{"max": 9, "key": "a"}, `{"a":null}`, sdk.StatusFail, "where a number should be"},
		{with{"max": 9, "key": "b"}, `{"a":1}`, sdk.StatusFail, "no JSON with the key b"},
		{with{"max": 9, "key": "a", "pattern": `(\d+) kB`}, `{"a":"5 kB"}`, sdk.StatusPass, "is 5"},
	} {
		sdktest.Run(t, Gate(), sdktest.Case{With: test.with, Run: &sdk.Run{Output: test.output}}).Want(test.status, test.text)
	}
	sdktest.Run(t, Gate(), sdktest.Case{With: with{"max": 1}, Run: &sdk.Run{Output: "0", ExitCode: 1}}).Want(sdk.StatusFail, "exit code 1")
}

func TestBaseline(t *testing.T) {
	c := sdktest.Case{With: with{"baseline": "at_least", "tolerance": 0.1}, Run: &sdk.Run{Output: "80.2"}}
	c.State, c.Goal.Iteration = sdktest.Run(t, Gate(), c).State, 1
	c.Run.Output = "80.1"
	sdktest.Run(t, Gate(), c).Want(sdk.StatusPass)
	c.Run.Output = "80"
	sdktest.Run(t, Gate(), c).Want(sdk.StatusFail, "at least 80.1 (80.2 at arming)")
	c.State = nil
	sdktest.Run(t, Gate(), c).Want(sdk.StatusBlocked, "no baseline")
}

func FuzzNumbers(f *testing.F) {
	f.Add(`{"a": "1,234.5%"}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, config := range []Config{{}, {Key: "a"}, {Pattern: `(\S+)`}} {
			if values, err := numbers(text, config); err == nil && len(values) == 0 {
				t.Errorf("%q gave neither a number nor an error", text)
			}
		}
	})
}
