package policy

import (
	"testing"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// rego returns a policy file whose rules begin on line 2.
func rego(rules string) []goal.RegoFile {
	return []goal.RegoFile{{Name: "p.rego", Source: "package goalhost.stop\n" + rules}}
}

func gate(name, status string) sdk.PolicyGate {
	return sdk.PolicyGate{Name: name, Status: status, Required: true, Fresh: true}
}

// stop returns the input of a first stop, far from the limits.
func stop(gates ...sdk.PolicyGate) sdk.PolicyInput {
	limits := sdk.Limits{MaxIterations: 20, DeadlineSeconds: 3600, StallAfter: 3}
	return sdk.PolicyInput{
		Goal:  sdk.PolicyGoal{Iteration: 1, Limits: limits, SecondsLeft: 3600, OnBlockedItem: "park"},
		Gates: gates, Content: "now", Now: "2030-01-07T10:00:00+01:00",
	}
}

func decide(t testing.TB, files []goal.RegoFile, input sdk.PolicyInput) Decision {
	t.Helper()
	p, err := Load(files, nil)
	if err != nil {
		t.Fatal(err)
	}
	d, err := p.Decide(t.Context(), input, sdk.Verdict{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestMessagesNameTheirRules(t *testing.T) {
	files := rego(`keep_going contains "one"
keep_going contains sprintf("gate %s", [g.name]) if some g in input.gates
warn contains "careful"
end contains {"state": "stalled", "reason": "Enough."}
end contains {"state": "blocked", "reason": "Ask."}`)
	if err := Check(files, nil); err != nil {
		t.Fatal(err)
	}
	d := decide(t, files, stop(gate("tests", "pass")))
	if d.State != "blocked" || d.Rule != "p.rego:6" || d.Reason != "Ask. Enough." {
		t.Errorf("decided %+v", d)
	}
	want := map[string]string{"one": "p.rego:2", "gate tests": "p.rego:3", "careful": "p.rego:4", "Enough.": "p.rego:5", "Ask.": "p.rego:6"}
	for _, m := range d.Messages {
		if want[m.Text] != m.Rule {
			t.Errorf("%q comes from %s, want %s", m.Text, m.Rule, want[m.Text])
		}
	}
	if len(d.Messages) != len(want) {
		t.Errorf("got the messages %v", d.Messages)
	}
}

func TestPassingGatesAreMet(t *testing.T) {
	if d := decide(t, nil, stop(gate("tests", "pass"))); d.State != "met" {
		t.Errorf("decided %+v", d)
	}
}
