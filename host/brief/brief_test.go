package brief

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

const minute = goal.Duration(time.Minute)

func read(t *testing.T, content string) (Contents, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "brief.md")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func expect(t *testing.T, content string, want Contents) {
	t.Helper()
	if got, err := read(t, content); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s\ngot  %#v, %v\nwant %#v", content, got, err, want)
	}
}

func TestBriefReadsBack(t *testing.T) {
	c := goal.Contract{
		ID: "g1", Objective: "Ship \"it\" $(now)\n\n## Gates\n```\n- [ ] 完成 ",
		Limits: goal.Limits{MaxIterations: 30, Deadline: 610 * minute, Timeout: 10 * minute, StallAfter: 3},
		Gates: []goal.Gate{
			{Name: "build", Type: "exit", Run: "a &&\n  `b`", Cwd: "sub dir", Env: map[string]string{"A": "x=y", "B": ""}, MustStartRed: true},
			{Name: "cover", Type: "metric", With: json.RawMessage(`{"min":80}`), Needs: []string{"build"}, Inputs: []string{"**/*.go", "0"}, Timeout: minute / 2, Optional: true},
		},
		Presets: []string{"go"}, PresetParams: []string{"go.min=1"}, Protect: []string{"a/**"}, Allow: []string{"b"}, Unattended: true,
		Resources:     sdk.Resources{Ports: []int{3000, 80}, Processes: []string{"next dev"}, Simulators: []string{"iPhone 16"}, MaxParallel: 2},
		OnBlockedItem: goal.StopTheRun, Guidance: []string{"## Gates\n```\n<!-- advice"},
	}
	open := goal.Item{ID: "W-2", Title: "Use `x`", Verify: "b | c", Cwd: "sub", Paths: []string{"p", "q"}, Source: "TODO.md:2", Claimed: true, Status: goal.ItemOpen}
	parked := goal.Item{ID: "odd_id", Title: "<b> verify: this", Source: "x", Status: goal.ItemParked, Blocker: "no\nkey"}
	page := Write(c, []goal.Item{{ID: "W-1", Title: "Done", Verify: "a", Status: goal.ItemPassed}, open, parked})

	parked.Status = goal.ItemOpen
	want := Contents{Objective: c.Objective, Items: []goal.Item{open, parked}, Flags: config.Flags{
		Gates: c.Gates, Presets: c.Presets, Set: c.PresetParams, Protect: c.Protect, Allow: c.Allow,
		Limits: c.Limits, Resources: c.Resources, OnBlockedItem: c.OnBlockedItem, Unattended: true,
	}}
	expect(t, page, want)
	expect(t, "\uFEFF"+strings.ReplaceAll(page, "\n", "\r\n"), want)
}

func TestBriefHoldsNoPrivateSetting(t *testing.T) {
	page := Write(goal.Contract{Objective: "x", Gates: []goal.Gate{
		{Name: "judge", With: json.RawMessage(`{"condition":"kept","endpoint":"http://private"}`), Traits: sdk.Traits{Judged: true}},
		{Name: "deploy", Env: map[string]string{"API_TOKEN": "private-0123456789"}},
	}}, nil)
	if strings.Contains(page, "private") || !strings.Contains(page, "kept") || !strings.Contains(page, "API_TOKEN") {
		t.Error(page)
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, s := range []string{"plain", "a\r\nb\x1b[0m\xff", "```\n````", "\n \t\n", "` <!--", "> quoted\n"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		_, _ = readBrief("brief.md", s)
		_, _ = readContract("goal.json", s, time.Now())
		if s == "" {
			return
		}
		gates := []goal.Gate{{Name: "g", Run: s}}
		items := []goal.Item{{ID: "W-1", Title: s, Source: s, Blocker: s, Status: goal.ItemOpen}}
		page := Write(goal.Contract{Objective: s, Gates: gates, Guidance: []string{s}}, items)
		want := Contents{Objective: s, Items: items, Flags: config.Flags{Gates: gates}}
		if got, err := readBrief("brief.md", page); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot  %#v, %v\nwant %#v", page, got, err, want)
		}
	})
}

func TestGoalLoopContract(t *testing.T) {
	expect(t, `{"version":1,"status":"active","objective":"Green","verify":{"commands":["a"," ","b"],"cwd":"./web","timeout_ms":600000},
		"limits":{"max_iterations":20,"max_wall_ms":7200000,"max_repeat_failures":4},"last_verify":null}`,
		Contents{Objective: "Green", Flags: config.Flags{
			Verify: []string{"a", "b"}, VerifyDir: "web",
			Limits: goal.Limits{MaxIterations: 20, Deadline: 120 * minute, Timeout: 10 * minute, StallAfter: 4},
		}})
}

func TestGoalHarnessContract(t *testing.T) {
	const contract = `{"goal_file":"docs/goal.md","max_iterations":60,"started_at":"2020-01-01T06:00:00Z","deadline":"2020-01-01T19:00:00+10:00",
		"verify":[{"name":"type check","cmd":"a","timeout":300},{"cmd":"b"}]}`
	expect(t, contract, Contents{Objective: "Finish the goal described in docs/goal.md", Flags: config.Flags{
		Gates:  []goal.Gate{{Name: "type-check", Type: "exit", Run: "a", Timeout: 5 * minute}, {Name: "verify-2", Type: "exit", Run: "b"}},
		Limits: goal.Limits{MaxIterations: 60, Deadline: 180 * minute},
	}})
	running, err := readContract("goal.json", contract, time.Date(2020, 1, 1, 8, 0, 0, 0, time.UTC))
	if err != nil || running.Flags.Limits.Deadline != 60*minute {
		t.Errorf("an hour before the deadline, got %v, %v", running.Flags.Limits, err)
	}
}

func TestRefusals(t *testing.T) {
	const top = "## Objective\nx\n"
	for content, want := range map[string]string{
		"- [ ] A":                                     "has no Objective section",
		"<!-- goalhost brief, version 2 -->":          "version 2, and this goalhost reads 1; upgrade",
		top + "## Gates\n- go test":                   "brief.md:4: this is not a setting",
		top + "## Gates\n- run: `a`":                  "brief.md:4: run: this setting belongs to no gate",
		top + "## Gates\n- gate: `a`\n  - rnu: `b`":   "brief.md:5: rnu: there is no such setting; use one of type, run",
		top + "## Stop conditions\n- deadline: `2`":   "brief.md:4: deadline: ",
		top + "## Worklist\n- [ ] A — verify: eye":    "brief.md:4: no command can be read",
		`{"verify":`:                                  "is not valid JSON",
		`{"objective":"x"}`:                           "there is no `verify`",
		`{"verify":[{"name":"a"}]}`:                   "`verify[0]` has no `cmd`",
		`{"verify":[],"max_iterations":-1}`:           "`max_iterations` cannot be number -1",
		`{"verify":[],"deadline":"2020-01-01T09:00"}`: "has passed",
		`{"verify":[],"deadline":"soon"}`:             "write an instant",
		`{"verify":{"cwd":"../x"}}`:                   "make it relative",
		`{"verify":{},"version":2}`:                   "has version 2",
	} {
		if _, err := read(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", content, err, want)
		}
	}
}

func TestConditionFitsAndKeepsItsTerms(t *testing.T) {
	c := goal.Contract{ID: "g1", Objective: strings.Repeat("完成 it\n", 5000), Limits: goal.Limits{MaxIterations: 20, Deadline: 480 * minute}}
	condition := Condition(c, "goals/g1/brief.md")
	if len(condition) > MaxCondition || !utf8.ValidString(condition) || strings.Contains(condition, "\n") {
		t.Errorf("the condition has %d bytes: %q", len(condition), condition)
	}
	for _, term := range []string{"goals/g1/brief.md", "20 turns or 8h.", "item park", "GOAL-PROGRESS"} {
		if !strings.Contains(condition, term) {
			t.Errorf("the condition lacks %q", term)
		}
	}
}
