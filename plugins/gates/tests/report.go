package tests

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// report adds up what was read, in any number of formats and files.
type report struct {
	passed, skipped int
	failures        []failure
	// passes and skips count the tests that were named, by their key.
	passes, skips map[string]int
	// emptyFiles counts the files that Node's runner calls a passing test because they reported none.
	emptyFiles int
	// problem is the first reason that the tests cannot count as complete, and evidence shows it.
	problem, evidence string
	// partial says that the middle of the output is missing, so that not every test is seen to end.
	partial bool
}

type failure struct {
	name, output string
	// ofFile marks a file that did not load. Once it does, no test has its name.
	ofFile bool
}

func newReport() *report { return &report{passes: map[string]int{}, skips: map[string]int{}} }

func (r *report) pass(name string) {
	r.passed++
	r.passes[key(name)]++
}

func (r *report) skip(name string) {
	r.skipped++
	r.skips[key(name)]++
}

// isScript knows the name that a JavaScript runner gives to a whole file: its path.
func isScript(name string) bool {
	if !slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}, path.Ext(name)) {
		return false
	}
	return path.IsAbs(name) || strings.HasPrefix(name[1:], `:\`) ||
		!strings.Contains(name, " ") && (strings.Contains(name, "test") || strings.Contains(name, "spec"))
}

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
	if wanted("jest") {
		r.readJest(text)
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
