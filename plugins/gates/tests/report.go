package tests

import (
	"fmt"
	"strings"
)

// report adds up what was read, in any number of formats and files.
type report struct {
	passed, skipped int
	failures        []failure
	// problem is the first reason that the tests cannot count as complete, and evidence shows it.
	problem, evidence string
	// partial says that the middle of the output is missing, so that not every test is seen to end.
	partial bool
}

type failure struct{ name, output string }

// read adds the tests in text. One command may run several tools, so with no format each is tried.
func (r *report) read(text, format string) {
	wanted := func(name string) bool { return format == "" || format == name }
	if wanted("junit") {
		text = r.readJUnit(text)
	}
	if wanted("go") {
		r.readGoJSON(text)
		r.readGoText(text)
	}
	if wanted("cargo") {
		r.readCargo(text)
	}
	if wanted("tap") {
		r.readTAP(text)
	}
}

func (r *report) complain(format string, args ...any) {
	if r.problem == "" {
		r.problem = fmt.Sprintf(format, args...)
	}
}

// tally returns "2 failed, 40 passed, 1 skipped".
func (r *report) tally() string {
	var parts []string
	add := func(n int, outcome string) {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", outcome))
		}
	}
	add(len(r.failures), "failed")
	if r.partial {
		// How many of the others fall in what was kept varies from run to run.
		if len(parts) == 0 {
			return "the tests passed"
		}
		return "at least " + parts[0]
	}
	add(r.passed, "passed")
	add(r.skipped, "skipped")
	return strings.Join(parts, ", ")
}
