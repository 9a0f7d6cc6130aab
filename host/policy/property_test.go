package policy

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

func oneOf[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

// anyFile draws a policy, which may be one that arming would refuse.
func anyFile(t *rapid.T) goal.RegoFile {
	state := oneOf(t, "state", "blocked", "stalled", "exhausted", "met", "active")
	head := oneOf(t, "head",
		`keep_going contains "more"`, `keep_going contains input.content`, `warn contains "careful"`,
		fmt.Sprintf(`end contains {"state": %q, "reason": "so"}`, state),
		fmt.Sprintf(`decision := {"state": %q, "rule": "continue"}`, state),
		fmt.Sprintf(`rule := %q`, state), `proved := true`, `failing := []`, `keep_going := set()`)
	body := oneOf(t, "body", "true", "false", "input.goal.iteration > 2", `input.gates[_].status == "fail"`,
		`input.gates == [] with input.gates as []`, "1 / input.changed_lines", "data.builtin.proved")
	pkg := oneOf(t, "package", "goalhost.stop", "goalhost.stop", "goalhost.stop", "builtin")
	return goal.RegoFile{Name: "p.rego", Source: fmt.Sprintf("package %s\n%s if %s", pkg, head, body)}
}

func anyGate(t *rapid.T) sdk.PolicyGate {
	return sdk.PolicyGate{
		Name:     oneOf(t, "name", "build", "tests", "item W-1"),
		Status:   oneOf(t, "status", "pass", "pass", "pass", "fail", "warn", "blocked", "timeout", "error", "skipped"),
		Required: oneOf(t, "required", true, true, false), Fresh: oneOf(t, "fresh", true, true, false),
	}
}

func anyItem(t *rapid.T) sdk.PolicyItem {
	return sdk.PolicyItem{
		ID: oneOf(t, "id", "W-1", "W-2"), Status: oneOf(t, "status", "passed", "open", "in_progress", "parked"),
		Gated: oneOf(t, "gated", true, false), Fresh: oneOf(t, "fresh", true, true, false),
	}
}

func anyStop(t *rapid.T) sdk.PolicyInput {
	input := stop(rapid.SliceOfN(rapid.Custom(anyGate), 0, 3).Draw(t, "gates")...)
	input.Items = rapid.SliceOfN(rapid.Custom(anyItem), 0, 2).Draw(t, "items")
	input.Goal.Iteration = oneOf(t, "iteration", 1, 5, 19, 20, 21)
	input.Goal.SecondsLeft = oneOf(t, "seconds left", 3600.0, 0.5, 0, -5)
	input.Goal.OnBlockedItem = oneOf(t, "on blocked item", "park", "stop")
	past := sdk.PastStop{Content: oneOf(t, "content", input.Content, "other"), Gates: input.Gates, Item: oneOf(t, "item", "", "W-1")}
	input.History = slices.Repeat([]sdk.PastStop{past}, oneOf(t, "stops", 0, 2, 3))
	return input
}

func isProved(input sdk.PolicyInput) bool {
	required := slices.DeleteFunc(slices.Clone(input.Gates), func(g sdk.PolicyGate) bool { return !g.Required })
	return len(required)+len(input.Items) > 0 &&
		!slices.ContainsFunc(required, func(g sdk.PolicyGate) bool { return g.Status != "pass" || !g.Fresh }) &&
		!slices.ContainsFunc(input.Items, func(i sdk.PolicyItem) bool { return i.Status != "passed" || !i.Fresh })
}

func TestNoPolicyFakesMetOrLiftsALimit(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		files := rapid.SliceOfN(rapid.Custom(anyFile), 0, 3).Draw(t, "files")
		input := anyStop(t)
		modules := oneOf(t, "modules", sdk.Verdict{}, sdk.Verdict{}, sdk.Verdict{KeepGoing: []string{"more"}},
			sdk.Verdict{End: []sdk.Ending{{State: "met", Reason: "so"}}})
		var d Decision
		p, err := Load(files, map[string]any{"builtin": map[string]any{"proved": true, "rule": "met"}})
		if err == nil {
			d, err = p.Decide(t.Context(), input, modules)
		}
		pastLimits := input.Goal.Iteration >= input.Goal.Limits.MaxIterations || input.Goal.SecondsLeft <= 0
		switch unopposed := len(files)+len(modules.KeepGoing)+len(modules.End) == 0; {
		case unopposed && (err != nil || isProved(input) != (d.State == "met")):
			t.Fatalf("the built-in policy alone decided %+v, %v", d, err)
		case err != nil && d.State != "":
			t.Fatalf("decided %+v despite %v", d, err)
		case err == nil && (d.Reason == "" || d.Rule == ""):
			t.Fatalf("a silent decision: %+v", d)
		case d.State == "met" && (!isProved(input) || len(d.KeepGoing) > 0):
			t.Fatal("met without proof")
		case d.State == Active && pastLimits:
			t.Fatal("the run outlives its limits")
		}
	})
}
