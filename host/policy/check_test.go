package policy

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func TestCheckFindsMistakes(t *testing.T) {
	for _, c := range []struct{ rules, want string }{
		{`keep_going contains "x" if {`, "p.rego:2: unexpected eof"},
		{`keep_going["x"] { true }`, "p.rego:2: `if` keyword is required"},
		{`keepgoing contains "x"`, "p.rego:2: nothing reads the rule keepgoing"},
		{`met := true`, "nothing reads the rule met"},
		{"a := b\nb := 1", "p.rego:3: nothing reads the rule b"},
		{`keep_going := {"x"}`, "p.rego:2: keep_going must be a set"},
		{`keep_going["x"] if true`, "keep_going must be a set"},
		{`end.now contains "x"`, "end must be a set"},
		{`warn contains 7`, "warn cannot hold 7"},
		{`warn contains count(input.changes)`, "warn cannot hold"},
		{`warn contains " "`, "gives no reason"},
		{`end contains "stop"`, `end cannot hold "stop"`},
		{`end contains sprintf("%d", [input.changed_lines])`, `end cannot hold`},
		{`end contains {"state": "met", "reason": input.now}`, `cannot end a goal as "met"`},
		{`end contains {"state": "blocked"}`, "gives no reason"},
		{`end contains {"state": "blocked", "why": input.now}`, "end cannot hold"},
		{`warn contains "x" if input.chnages`, "p.rego:2: undefined ref: input.chnages; use one of: changed_lines, changes"},
		{`warn contains "x" if not input.goal.iteraton`, "input.goal.iteraton"},
		{`warn contains g.summray if some g in input.gates`, "summray"},
		{`warn contains "x" if input.history[_].gates[_].naem`, "naem"},
		{`warn contains "x" if count(input.changed_lines) > 1`, "invalid argument"},
		{`warn contains "x" if every g in input.gates { g.staus == "pass" }`, `p.rego:2: the input has no field "staus" there; use one of: fresh`},
		{"bad(g) if g.staus\nwarn contains g.name if { some g in input.gates; bad(g) }", `p.rego:2: the input has no field "staus"`},
		{`warn contains "x" if input.gates[_].status == "failed"`, `that field is never "failed"; use one of: pass, fail`},
		{`warn contains "x" if { some i in input.items; i.status != "pass" }`, `never "pass"; use one of: open`},
		{`warn contains "x" if { some g in input.gates; not g.status in {"pass", "skip"} }`, `never "skip"`},
		{`warn contains "x" if input.changes > 3`, "comparing the input's array with the number 3"},
		{`warn contains "x" if input.goal.iteration > "3"`, `with the string "3" always gives the same answer`},
		{`warn contains "x" if regex.match("*.go", input.changes[_])`, "; correct the pattern"},
		{`warn contains "x" if input.gates.tests.status`, "since input.gates is a list; go through it"},
		{`warn contains "x" if changed_lines > 3`, "nothing gives it a value"},
		{`warn contains 'x'`, "plain double quotes"},
		{`warn contains "it's" if "a" not in input.changes`, "write `not x in list`"},
		{`warn contains "x" if true and true`, "a line of its own"},
		{`warn contains "x" if true || true`, "once for each condition"},
		{`warn[msg] { msg := "x" }`, "write it as: keep_going contains message if"},
		{`test_it if true`, "move it to a file named NAME_test.rego"},
		{`warn contains "x" if time.now_ns() > 0`, "time.now_ns is not available"},
		{`warn contains "x" if rand.intn("a", 2) > 0`, "rand.intn is not available"},
		{`warn contains "x" if opa.runtime().env.HOME`, "opa.runtime is not available"},
		{`warn contains "x" if crypto.x509.parse_and_verify_certificates("")`, "is not available"},
		{`warn contains "x" if count("a") with count as uuid.rfc4122`, "p.rego:2"},
	} {
		wantError(t, Check(rego(c.rules), nil), c.want)
	}
}

func TestCheckAcceptsWhatPeopleWrite(t *testing.T) {
	for _, rules := range []string{
		``,
		"import rego.v1\nwarn contains \"x\"",
		"default limit := 5\nlimit := data.limit\nwarn contains \"x\" if input.changed_lines > limit",
		"f(x) := 1 if x\nelse := g\ng := 2\nwarn contains \"x\" if f(true) == 1",
		"a.b := 1\nwarn contains \"x\" if a.b == 1",
		"warn contains \"x\" if input.event.usage.input_tokens > 1",
		"warn contains $\"{g.name} has {g.measure} left\" if some g in input.gates",
		"done(x) if x.status in {\"pass\", \"passed\"}\nwarn contains \"x\" if { done(input.gates[_]); done(input.items[_]) }",
		"warn contains \"x\" if { input.now > \"2030\"; count(input.changes) > 3; every g in input.gates { g.measure < 2.5 } }",
		"end contains e if some e in data.endings",
		"end contains object.union({\"state\": \"blocked\"}, {\"reason\": input.now})",
	} {
		if err := Check(rego(rules), nil); err != nil {
			t.Errorf("%s\n%v", rules, err)
		}
	}
}

func TestNothingShadowsTheBuiltinPolicy(t *testing.T) {
	impostor := []goal.RegoFile{{Name: "p.rego", Source: "package builtin\nrule := \"met\"\nproved := true"}}
	wantError(t, Check(impostor, nil), "p.rego:1: goalhost does not read package builtin")
	wantError(t, Check(rego(""), map[string]any{"goalhost": 1}), "would hide their rules")

	p, err := Load(impostor, map[string]any{"builtin": map[string]any{"decision": map[string]any{"rule": "met"}}})
	if err != nil {
		t.Fatal(err)
	}
	if d, err := p.Decide(t.Context(), stop(gate("tests", "fail")), sdk.Verdict{}); d.State != Active {
		t.Errorf("decided %+v, %v", d, err)
	}
}

func TestAFailingPolicyIsAnError(t *testing.T) {
	for _, c := range []struct{ rules, want string }{
		{`keep_going contains "x" if to_number(input.content) > 1`, "p.rego:2: the policy failed: to_number"},
		{"n := 1 if input.now\nn := 2 if input.now\nwarn contains \"x\" if n", "conflicting values"},
		{`end contains {"state": input.content, "reason": "x"}`, `cannot end a goal as "now"`},
		{`keep_going contains input.goal.iteration`, "keep_going cannot hold 1"},
		{`keep_going contains null`, "gives no reason"},
		{`keep_going if false`, "must be a set"},
	} {
		p, err := Load(rego(c.rules), nil)
		if err == nil {
			_, err = p.Decide(t.Context(), stop(gate("tests", "pass")), sdk.Verdict{})
		}
		wantError(t, err, c.want)
	}
}

func TestAnEndlessPolicyIsEnded(t *testing.T) {
	p, err := Load(rego("n := numbers.range(1, 10000)\nwarn contains \"x\" if n[_] + n[_] + n[_] < 0"), nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err = p.Decide(ctx, stop(gate("tests", "pass")), sdk.Verdict{})
	wantError(t, err, "deadline")
}

func FuzzCheckThenDecide(f *testing.F) {
	f.Add(`keep_going contains "x" if input.changes == []`)
	f.Add(`end contains {"state": s, "reason": "x"} if s := "met"`)
	f.Add(`warn[x] contains 1 if x := 2`)
	f.Fuzz(func(t *testing.T, rules string) {
		if Check(rego(rules), nil) != nil {
			return
		}
		p, err := Load(rego(rules), nil)
		if err != nil {
			t.Fatalf("checked, but does not load: %v", err)
		}
		if d, _ := p.Decide(t.Context(), stop(gate("tests", "fail")), sdk.Verdict{}); d.State == "met" {
			t.Fatal("met with a failing gate")
		}
	})
}

func FuzzParseInput(f *testing.F) {
	f.Add(`{"gates": [{"name": "t", "status": "pass"}], "items": [{"id": "W-1"}]}`)
	f.Add(`{"goal": {"limits": {"stall_after": -1}}, "gates": [null], "history": [{}]}`)
	f.Add(`null`)
	f.Fuzz(func(t *testing.T, written string) {
		input, err := ParseInput([]byte(written), time.Time{})
		if err != nil {
			return
		}
		p, err := Load(nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		if d, err := p.Decide(t.Context(), input, sdk.Verdict{}); err == nil && (d.State == "met") != isProved(input) {
			t.Errorf("decided %+v", d)
		}
	})
}
