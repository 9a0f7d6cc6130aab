package worklist

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
	"github.com/goalhost/goalhost/sdk"
)

// ticks lets a raw string hold backticks, written as ´.
func ticks(s string) string { return strings.ReplaceAll(s, "´", "`") }

func project(t testing.TB, files map[string]string) Options {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(ticks(content)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Options{Root: root, Dir: root}
}

// expect compares the items, as "ID|title|command" with "|x" for a claim, or else the error.
func expect(t *testing.T, source string, opts Options, want string) {
	t.Helper()
	items, err := Read(t.Context(), source, opts)
	if err != nil {
		if !strings.HasPrefix(want, "error: ") || !strings.Contains("error: "+err.Error(), ticks(want)) {
			t.Errorf("got error: %v\nwant %s", err, want)
		}
		return
	}
	var rows []string
	for _, item := range items {
		row := item.ID + "|" + item.Title + "|" + item.Verify
		if item.Claimed {
			row += "|x"
		}
		rows = append(rows, row)
	}
	if got := strings.Join(rows, "\n"); got != ticks(want) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

var lists = map[string]struct{ list, want string }{
	"plain":               {"- [ ] W-1 Add the limiter — verify: ´go test ./rl´", "W-1|Add the limiter|go test ./rl"},
	"saved on Windows":    {"\uFEFF# Plan\r\n\r\n- [ ] A\u00a0—\u00a0verify: ´a´\r\n", "W-1|A|a"},
	"saved on an old Mac": {"# Plan\r- [ ] A\r  verify: ´a´\r", "W-1|A|a"},
	"bold":                {"- [ ] **W-2 Move** a/**/b/**", "W-2|Move a/**/b/**|"},
	"any bullet":          {"* [ ] A\n+ [X] B\n1. [ ] C\n2) [x] D\n• [ ] E\n-[] F\n[ ] G\n- [~] H\n> - [ ] I\n☑ J", "W-1|A|\nW-2|B||x\nW-3|C|\nW-4|D||x\nW-5|E|\nW-6|F|\nW-7|G|\nW-8|H|\nW-9|I|\nW-10|J||x"},
	"any dash or case": {
		"- [ ] A - Verify: ´a´\n- [ ] B -- VERIFY:´b´\n- [ ] C – **verify:** ´c´.\n- [ ] D (verify: ´d´)\n- [ ] E; _Verify_: ´e´ needs docker",
		"W-1|A|a\nW-2|B|b\nW-3|C|c\nW-4|D|d\nW-5|E needs docker|e",
	},
	"ids":                  {"- [ ] A\n- [ ] **W-7**: B\n- [ ] [AUTH-2] - C\n- [ ] T001 D\n- [ ] UTF-8 names\n- [ ] S3 upload", "W-8|A|\nW-7|B|\nAUTH-2|C|\nT001|D|\nW-9|UTF-8 names|\nW-10|S3 upload|"},
	"continued":            {"- [ ] A long\n  title\n  verify: ´a´\n- [ ] B\nverify: ´b´\n- [ ] C\n\n  Notes.\n\n  - Verify: ´c´\n- [ ] D verify:\n  ´d´", "W-1|A long title|a\nW-2|B|b\nW-3|C|c\nW-4|D|d"},
	"nested":               {"- [ ] A\n\t- [ ] B\n\t\tverify: ´b´\n\t- [ ] C\n\tverify: ´a´", "W-1|A|a\nW-2|B|b\nW-3|C|"},
	"notes after the gate": {"- [ ] A — verify: ´a´\n  Touches ´a.go´.", "W-1|A|a"},
	"note bullets":         {"- [ ] A\n  - a note\n  - verify: ´a´\n- other\n- [x](http://link)", "W-1|A|a"},
	"gated without box":    {"- A — verify: ´a´\n- B\n  verify: ´b´\n- remark", "W-1|A|a\nW-2|B|b"},
	"exact command":        {`- [ ] A — verify: ´´ test "´date´" = '*a*  \| <!-- b — verify: $(c)' ´´`, `W-1|A|test "´date´" = '*a*  \| <!-- b — verify: $(c)'`},
	"fenced command":       {"- [ ] A\n  verify:\n  ´´´sh\n  a &&\n    b\n  ´´´", "W-1|A|a &&\n  b"},
	"label as prose":       {"- [ ] Verify: the page loads\n- [ ] Explain ´verify:´", "W-1|Verify: the page loads|\nW-2|Explain ´verify:´|"},
	"hidden boxes":         {"´´´\n- [ ] no\n´´´\n~~~~md\n- [ ] no\n~~~\n~~~~\n<!--\n- [ ] no\n-->\n- [ ] A <!-- verify: ´no´ -->\n- [ ]", "W-1|A|"},
	"between rules":        {"---\n- [ ] A\n---", "W-1|A|"},
	"table": {
		"# Plan\nAll of it:\n| VERIFY | **Status** | Task | Id |\n|:--|--|--|--:|\n| ´a \\| b´ | open | A \\| B | X-1 |\n| | | | |\n\n| c | ✅ Done | C | |\n| ´d | e´ | not done | D |\n| — | | E | 5 |",
		"X-1|A | B|a | b\nW-1|C|c|x\nW-2|D|d | e\n5|E|",
	},
	"table without edges": {"Title | Verify\n--- | ---\nA | ´a´\n\nx | y", "W-1|A|a"},
	"caption row":         {"| Sprint 4 | |\n|-|-|\n| Title | Verify |\n| A | ´a´ |", "W-1|A|a"},
	"reference table":     {"| Command | Description |\n|-|-|\n| ´rm x´ | cleans |\n\n- [ ] A", "W-1|A|"},

	"empty":                 {"# Plan\n- remark", "error: list.md has no items; write each"},
	"duplicate id":          {"- [ ] W-1 A\n- [x] w-1 B", "error: list.md:2: the id w-1 is already used at list.md:1; give"},
	"bare command":          {"\n- [ ] A — verify: go test", "error: list.md:2: no command can be read after ´verify:´; put it in backticks"},
	"unclosed command":      {"- [ ] A — verify: ´go test", "error: list.md:1: no command can be read"},
	"blank command":         {"- [ ] A — verify: ´ ´", "error: list.md:1: no command can be read"},
	"two commands":          {"- [ ] A — verify: ´a´ and ´b´", "error: list.md:1: more code follows"},
	"command on next line":  {"- [ ] A — verify: ´a´\n  and ´b´", "error: list.md:1: more code follows"},
	"bare second command":   {"- [ ] A — verify: ´a´\n  ´b´", "error: list.md:1: more code follows"},
	"two blocks":            {"- [ ] A\n  verify:\n  ´´´\n  a\n  ´´´\n  ´´´\n  b\n  ´´´", "error: list.md:2: more code follows"},
	"two gate columns":      {"| Task | Test | Verify |\n|-|-|-|\n| A | ´a´ | ´b´ |", "error: list.md:3: the row has a command in two columns"},
	"two labels":            {"- [ ] A — verify: ´a´\n  verify: ´b´", "error: list.md:2: the item has a second"},
	"stray backtick":        {"- [ ] A´s — verify: ´a´", "error: list.md:1: a stray backtick"},
	"loose label":           {"- [ ] A\n\nverify: ´a´", "error: list.md:3: this ´verify:´ belongs to no item"},
	"label in prose":        {"- [ ] A\n\nW-2 B — verify: ´b´", "error: list.md:3: this ´verify:´ belongs to no item"},
	"label in front matter": {"---\nverify: a\n---\n- [ ] A", "error: list.md:2: this ´verify:´ belongs to no item"},
	"unclosed fence":        {"- [ ] A\n´´´\n- [ ] B", "error: list.md:2: this code fence is never closed"},
	"unclosed comment":      {"- [ ] A\n<!--\n- [ ] B", "error: list.md:2: this comment is never closed"},
	"unescaped pipe":        {"| Title | Verify |\n|-|-|\n| A | a | b |", "error: list.md:3: the row has more cells"},
	"no title column":       {"| Thing | Verify |\n|-|-|\n| A | a |", "error: list.md:1: the table has no column"},
	"odd id":                {"| ID | Title |\n|-|-|\n| $(x) | A |", `error: list.md:3: "$(x)" cannot be an id`},
	"not UTF-8":             {"- [ ] A - verify: ´grep caf\xe9´", "error: list.md:1: the command is not UTF-8"},
	"pasted from the web":   {"- [ ] A - verify: ´! grep 'a\u00a0b' c´", "error: list.md:1: the command holds a no-break space"},
	"too many":              {strings.Repeat("- [ ] A\n", goal.MaxItems+1), "error: the worklist has more than 2000 items"},
}

func TestFile(t *testing.T) {
	for name, c := range lists {
		t.Run(name, func(t *testing.T) { expect(t, "list.md", project(t, map[string]string{"list.md": c.list}), c.want) })
	}
}

func TestFolder(t *testing.T) {
	expect(t, "todo", project(t, map[string]string{
		"todo/README.md":  "# About this folder",
		"todo/a.md":       "---\nID: A-1\ntitle: \"One: first\"\nverify: ! grep -r 'x: y' . # none\n---\n# Ignored",
		"todo/b.MD":       "# W-4 Two\n**Status:** Done\n\nVerify: ´b´\n- [ ] a step",
		"todo/c-three.md": "---\nstatus: open\nverify: |\n  c &&\n  d\n---",
		"todo/d.md":       "# Four\n## Verify\n´´´sh\ne\n´´´",
		"todo/done/e.md":  "# Five — verify: ´g´",
		"todo/f.md":       "# Six\n- [ ] Part — verify: ´f´",
		"todo/logo.png":   "",
	}), "A-1|One: first|! grep -r 'x: y' . # none\nW-4|Two|b|x\nW-5|c-three|c &&\nd\nW-6|Four|e\nW-7|Five|g|x\nW-8|Part|f")

	for want, files := range map[string]map[string]string{
		"error: the folder todo has no documents":             {"todo/x.png": ""},
		"error: todo/a.md:2: ´verify:´ is not one piece":      {"todo/a.md": "---\nverify:\n  - a\n  - b\n---"},
		"error: todo/a.md:2: more code follows":               {"todo/a.md": "# A\n## Verify\n´´´\na\n´´´\n\n´´´\nb\n´´´"},
		"error: todo/a.md:2: no command can be read":          {"todo/a.md": "# A\nverify: by eye"},
		"error: todo/a.md:4: the document has a second":       {"todo/a.md": "---\nverify: a\n---\nverify: ´b´"},
		"error: todo/b.md: the id W-1 is already used at tod": {"todo/a.md": "# W-1 A", "todo/b.md": "# W-1 B"},
	} {
		expect(t, "todo", project(t, files), want)
	}
}

func TestAuto(t *testing.T) {
	opts := project(t, map[string]string{
		"ORCHESTRATOR.md":         "| ID | Feature | Status | Test |\n|-|-|-|-|\n| F-1 | Search | queued | by hand |\n| F-2 | Login | merged | |",
		"README.md":               "- [ ] Not a plan",
		"TODO.md":                 "# To do\n- Rename it\n  - detail\n## Done\n- Old",
		"docs/plans/a.md":         "- [ ] T1 Cache — verify: ´a´\n- [x] T2 Ticked — verify: by eye",
		"docs/plans/b.md":         "- [ ] T1 Queue",
		"docs/plans/old.md":       "---\nstatus: completed\n---\n- [ ] Never ticked",
		"docs/specs/prose.md":     "# Only prose",
		"docs/todo/export.md":     "# Export",
		"node_modules/x/TODO.md":  "- [ ] Theirs",
		".claude/trees/w/.git":    "gitdir: elsewhere",
		".claude/trees/w/TODO.md": "- [ ] A copy",
	})
	opts.Earlier = []goal.Item{{ID: "W-1", Title: "Ticked"}, {ID: "W-2", Title: "Left over", Verify: "b", Status: goal.ItemParked}}
	opts.Worktrees = []sdk.Worktree{{Path: filepath.Join(opts.Root, ".claude/trees/w"), Branch: "fix"}}
	expect(t, Auto, opts, "F-1|Search|\nW-3|Rename it|\nT1|Cache|a\nW-4|Queue (T1)|\nW-5|Export|\nW-2|Left over|b\nW-6|Finish and merge the work on fix|")

	opts.Sources, opts.Earlier, opts.Worktrees = []string{"readme.md", "docs/todo/"}, nil, nil
	expect(t, Auto, opts, "W-1|Not a plan|\nW-2|Export|")
	expect(t, Auto, project(t, map[string]string{
		"plans/a.md": "## Phase 1\nStatus: done\n- [x] One\n## Phase 2\n- [ ] Two",
		"plans/b.md": "Status: Done except for the API\n- [ ] API",
		"plans/c.md": "# Old\n## Status\nSuperseded\n## Steps\n- [ ] Never",
	}), "W-1|Two|\nW-2|API|")
	expect(t, "todo", project(t, map[string]string{"todo/vendor/a.md": "# Call the vendor"}), "W-1|Call the vendor|")
	expect(t, Auto, project(t, map[string]string{"TODO.md": "- [x] A"}), "error: no open work was found")
}

func TestNextID(t *testing.T) {
	if id := NextID([]goal.Item{{ID: "w-9"}, {ID: "X-20"}, {ID: "W-3"}}); id != "W-10" {
		t.Errorf("got %s, want W-10", id)
	}
}

func parse(list string) ([]goal.Item, error) {
	lines, err := markdown.Scan(list)
	if err != nil {
		return nil, err
	}
	return Parse("list.md", lines)
}

// Whatever is read as a worklist can be written and read again with nothing changed.
func FuzzParse(f *testing.F) {
	for _, c := range lists {
		f.Add(ticks(c.list[:min(len(c.list), 500)]))
	}
	f.Fuzz(func(t *testing.T, list string) {
		if doc, err := newDocument("todo/a.md", list); err == nil {
			_, _ = doc.foundWork()
		}
		items, err := parse(list)
		if err != nil || len(items) == 0 {
			return
		}
		for i := range items {
			items[i].Status = goal.ItemParked
		}
		again, err := parse(Format(items))
		if err != nil || !reflect.DeepEqual(again, items) {
			t.Errorf("%q\nwas read as %#v,\nthen as     %#v, %v", Format(items), items, again, err)
		}
	})
}

func BenchmarkLargest(b *testing.B) {
	var list strings.Builder
	for i := range goal.MaxItems {
		fmt.Fprintf(&list, "- [ ] W-%d Port module %[1]d — verify: `go test ./m%[1]d`\n", i+1)
	}
	opts := project(b, map[string]string{"list.md": list.String()})
	for b.Loop() {
		if _, err := Read(b.Context(), "list.md", opts); err != nil {
			b.Fatal(err)
		}
	}
}
