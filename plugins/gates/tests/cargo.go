package tests

import (
	"fmt"
	"strings"
)

// readCargo reads `cargo test`. The counts come from each binary's last line,
// and the names from the list above it, which --quiet and --nocapture keep.
func (r *report) readCargo(text string) {
	var names []string
	listing, running := false, false
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\n")
		var outcome string
		var passed, failed, ignored int
		switch {
		case strings.HasPrefix(line, "running ") && scans(line, "running %d test", new(int)):
			running = true
		case line == "failures:":
			names, listing = nil, true
		case listing && strings.HasPrefix(line, "    "):
			names = append(names, strings.TrimSpace(line))
		case strings.HasPrefix(line, "test result: ") &&
			scans(line, "test result: %s %d passed; %d failed; %d ignored;", &outcome, &passed, &failed, &ignored):
			r.passed, r.skipped = r.passed+passed, r.skipped+ignored
			for _, name := range names[:max(min(len(names), failed), 0)] {
				r.failures = append(r.failures, failure{name: name})
				r.passes[key(name)] = max(r.passes[key(name)]-1, 0)
			}
			if failed > len(names) || failed <= 0 && outcome != "ok." {
				r.complain("%s", line)
			}
			names, listing, running = nil, false, false
		case running && strings.HasPrefix(line, "test "):
			r.noteCargoTest(line[len("test "):])
		default:
			listing = false
		}
	}
	if running && strings.Contains(text, "\ntest ") {
		r.complain("cargo's tests did not finish")
	}
}

// noteCargoTest reads "NAME ... OUTCOME". What a test prints may push the outcome to a later
// line, so one that ran is a pass until the list of failures names it.
func (r *report) noteCargoTest(line string) {
	name, outcome, _ := strings.Cut(line, " ... ")
	switch k := key(strings.TrimSuffix(name, " - should panic")); {
	case strings.HasPrefix(outcome, "ignored"):
		r.skips[k]++
	default:
		r.passes[k]++
	}
}

func scans(line, format string, into ...any) bool {
	_, err := fmt.Sscanf(line, format, into...)
	return err == nil
}
