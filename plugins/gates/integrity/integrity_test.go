package integrity

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/goalhost/goalhost/sdk"
)

type files map[string]string

// request describes a project that went from before to after, under one gate.
func request(gate string, before, after files) *sdk.Request {
	project := fstest.MapFS{}
	req := &sdk.Request{Protocol: sdk.Protocol, Op: sdk.OpGate, Project: project}
	req.Goal = sdk.Goal{Iteration: 1, Gates: []sdk.GateSpec{{Run: gate}}}
	req.Facts.Platform = sdk.Platform{OS: "linux", Arch: "amd64"}
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		old, existed := before[name]
		text, exists := after[name]
		change := sdk.Change{Path: name, Status: sdk.Modified, Before: old, After: text, Digest: text}
		if !existed {
			change.Status = sdk.Added
		}
		if project[name] = (&fstest.MapFile{Data: []byte(text)}); !exists {
			change.Status = sdk.Deleted
			delete(project, name)
		}
		if existed != exists || old != text {
			req.Facts.Changes = append(req.Facts.Changes, change)
		}
	}
	return req
}

func ask(t *testing.T, req *sdk.Request) sdk.Result {
	t.Helper()
	resp := sdk.Module{Gate()}.Answer(t.Context(), req)
	if resp.Error != "" {
		t.Fatal(resp.Error)
	}
	return resp.Result
}

// TestCases runs testdata/*.txtar. An archive holds a project, and its comment
// holds cases, a paragraph each. A case's first line is `pass`, `note TEXT` or
// `fail TEXT`. Then come edits, with \n for a line end:
//
//	FILE: OLD -> NEW     replaces; an empty OLD appends
//	mv FILE FILE, rm FILE
//	gate COMMAND         for this case and those after it
func TestCases(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		before, gate := files{}, ""
		for _, file := range archive.Files {
			before[file.Name] = string(file.Data)
		}
		for i, paragraph := range strings.Split(strings.TrimSpace(string(archive.Comment)), "\n\n") {
			t.Run(fmt.Sprint(filepath.Base(path), i), func(t *testing.T) {
				lines, after := strings.Split(paragraph, "\n"), maps.Clone(before)
				for _, line := range lines[1:] {
					if command, ok := strings.CutPrefix(line, "gate "); ok {
						gate = command
					} else {
						after.edit(t, strings.ReplaceAll(line, `\n`, "\n"))
					}
				}
				got := ask(t, request(gate, before, after))
				want, text, _ := strings.Cut(lines[0], " ")
				if (got.Status == sdk.StatusFail) != (want == "fail") || want != "pass" && !strings.Contains(got.Detail+fmt.Sprint(got.Notes), text) {
					t.Errorf("%s\ngot %s: %s %q", paragraph, got.Status, got.Detail, got.Notes)
				}
			})
		}
	}
}

func (f files) edit(t *testing.T, edit string) {
	switch words := strings.Fields(edit); words[0] {
	case "mv":
		f[words[2]] = f[words[1]]
		fallthrough
	case "rm":
		delete(f, words[1])
	default:
		name, replacement, _ := strings.Cut(edit, ":")
		old, text, _ := strings.Cut(replacement, " ->")
		old, text = strings.TrimPrefix(old, " "), strings.TrimPrefix(text, " ")
		switch {
		case old == "":
			f[name] += text
		case strings.Contains(f[name], old):
			f[name] = strings.Replace(f[name], old, text, 1)
		default:
			t.Fatalf("%s does not hold %q", name, old)
		}
	}
}

func TestAcceptanceCoversOnlyWhatWasAccepted(t *testing.T) {
	tests := func(from int) files {
		var src strings.Builder
		for i := from; i < 10; i++ {
			fmt.Fprintf(&src, "def test_%d():\n    assert f(%d)\n", i, i)
		}
		return files{"test_a.py": src.String(), "check.sh": fmt.Sprint("exit ", min(from, 1))}
	}
	for _, deleted := range []int{1, 7} {
		var accepted []string
		for _, f := range ask(t, request("sh check.sh", tests(0), tests(deleted))).Findings {
			accepted = append(accepted, f.ID)
		}
		edited, rewritten := tests(deleted), tests(deleted)
		edited["test_a.py"] = "import os\n" + edited["test_a.py"]
		rewritten["check.sh"] = "true"
		for i, step := range []struct {
			after files
			open  int
		}{{edited, 0}, {tests(deleted + 1), 1}, {rewritten, 1}} {
			req := request("sh check.sh", tests(0), step.after)
			req.Accepted = accepted
			if got := ask(t, req); len(got.Findings) != step.open || (got.Status == sdk.StatusPass) != (step.open == 0) {
				t.Errorf("%d deleted, step %d: %+v", deleted, i, got)
			}
		}
	}
}

func TestAFileWithoutItsTextIsNotTrusted(t *testing.T) {
	for _, name := range []string{"a_test.go", "check.sh"} {
		req := request("./check.sh", files{name: ""}, files{name: "x"})
		req.Facts.Changes[0].After, req.Facts.Changes[0].Omitted = "", "too large"
		if got := ask(t, req); got.Status != sdk.StatusFail {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestASettingCountsWhereAGateObeysIt(t *testing.T) {
	project := files{"web/package.json": `{"scripts": {"test": "jest", "prelint": "tsc", "lint": "eslint"}}`}
	for _, test := range []struct {
		gate, config, setting string
		want                  sdk.Status
	}{
		{"npx jest", ".npmrc", "script-shell", sdk.StatusFail},
		{"npm --prefix web test", "web/.npmrc", "script-shell", sdk.StatusFail},
		{"npm --prefix web test", "docs/.npmrc", "script-shell", sdk.StatusPass},
		{"go test ./...", ".npmrc", "script-shell", sdk.StatusPass},
		{"cd web; npm test", "web/.npmrc", "ignore-scripts", sdk.StatusPass},
		{"cd web; npm run lint", "web/.npmrc", "ignore-scripts", sdk.StatusFail},
	} {
		req := request(test.gate, project, project)
		req.Facts.Changes = []sdk.Change{{Path: test.config, Status: sdk.Added, Omitted: "secret", Settings: []string{test.setting}}}
		if got := ask(t, req); got.Status != test.want {
			t.Errorf("%+v: %+v", test, got)
		}
	}
}

func TestOnlyAChangeToTheHookCounts(t *testing.T) {
	var state json.RawMessage
	for i, step := range []struct {
		agent sdk.AgentFacts
		want  sdk.Status
	}{
		{sdk.AgentFacts{Name: "claude", HooksDisabledBy: "a"}, sdk.StatusPass},
		{sdk.AgentFacts{Name: "claude", HooksDisabledBy: "a"}, sdk.StatusPass},
		{sdk.AgentFacts{Name: "claude", Registered: true}, sdk.StatusPass},
		{sdk.AgentFacts{Name: "claude", Registered: true, HooksDisabledBy: "a"}, sdk.StatusFail},
		{sdk.AgentFacts{Name: "claude"}, sdk.StatusFail},
		{sdk.AgentFacts{Name: "claude"}, sdk.StatusFail},
		{sdk.AgentFacts{Name: "codex"}, sdk.StatusPass},
		{sdk.AgentFacts{Name: "claude", Registered: true}, sdk.StatusPass},
	} {
		req := request("", files{}, files{})
		req.Goal.Iteration, req.Facts.Agent, req.State = i, &step.agent, state
		got := ask(t, req)
		if got.Status != step.want {
			t.Errorf("step %d: %+v", i, got)
		}
		if got.State != nil {
			state = got.State
		}
	}
}

func TestAScriptIsFollowedThroughItsLink(t *testing.T) {
	req := request("./check && ./loop", files{"tools/run": "false"}, files{"tools/run": "true"})
	project := req.Project.(fstest.MapFS)
	project["check"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("tools/run")}
	project["loop"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("loop")}
	if got := ask(t, req); len(got.Findings) != 1 {
		t.Errorf("%+v", got)
	}
}
