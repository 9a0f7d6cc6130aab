package manual

import (
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestPagesRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are for a POSIX shell")
	}
	for _, p := range manualPages(t) {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			f := readFixture(t, p)
			for _, d := range f.directions {
				if !slices.ContainsFunc(p.steps, d.appliesTo) {
					t.Errorf("the fixture has %q, but nothing on the page begins so", d.verb+": "+d.prefix)
				}
			}
			script := "set -e\n" + f.setup
			for _, s := range p.steps {
				script += fmt.Sprintf("echo '\n--- %s:%d'\n%s", p.name, s.line, f.script(t, s))
			}
			output, err := f.layOut(t).Command(t.Context(), "sh", "-c", script).CombinedOutput()
			t.Logf("%s", output)
			if err != nil {
				t.Errorf("the last step above failed: %v", err)
			}
		})
	}
}

// script returns the shell that carries out a step, as the fixture directs.
func (f *fixture) script(t *testing.T, s step) string {
	before, action := "", check(t, s)
	if s.language != "sh" {
		before = "cat >\"$SNIPPET\" <<'END OF SNIPPET'\n" + s.text + "END OF SNIPPET\n"
	}
	for _, d := range f.directions {
		if !d.appliesTo(s) {
			continue
		}
		switch d.verb {
		case "before":
			before += d.body
		case "instead":
			action = d.body
		case "skip":
			return ""
		}
	}
	// `set -e` alone overlooks a failure on the left of &&.
	return before + action + "\ntest $? -eq 0\n"
}

// check returns the shell that checks a step. The check_ functions are in testdata/common.txtar.
func check(t *testing.T, s step) string {
	switch s.language {
	case "sh":
		return s.text
	case "text":
		return ":"
	case "json":
		if !json.Valid([]byte(s.text)) {
			t.Errorf("the JSON at line %d does not parse", s.line)
		}
		return ":"
	case "console":
		command, _, _ := strings.Cut(strings.TrimPrefix(s.text, "$ "), "\n")
		return "{ head -n 1 \"$SNIPPET\"; " + command + "; } | diff \"$SNIPPET\" -"
	}
	return "check_" + s.language
}
