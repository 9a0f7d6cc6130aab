package tests

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
)

// goEvent is a line of `go test -json`.
type goEvent struct{ Action, Package, Test, Output, ImportPath string }

// goPackage is a package whose tests have not ended.
type goPackage struct {
	// outputs holds what each unfinished test has printed, and under "" what the package has.
	outputs map[string][]byte
	failed  []failure
}

func (r *report) readGoJSON(text string) {
	packages := map[string]*goPackage{}
	var build strings.Builder
	for line := range strings.Lines(text) {
		var e goEvent
		if !strings.HasPrefix(line, "{") || json.Unmarshal([]byte(line), &e) != nil {
			continue
		}
		switch {
		case e.Action == "build-output":
			build.WriteString(e.Output)
		case e.Action == "build-fail":
			name, _, _ := strings.Cut(e.ImportPath, " ")
			r.complain("%s does not build", name)
			r.evidence = build.String()
		case e.Action != "":
			if packages[e.Package] == nil {
				packages[e.Package] = &goPackage{outputs: map[string][]byte{}}
			}
			if r.applyGoEvent(packages[e.Package], e) {
				delete(packages, e.Package)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		r.addGoFailures(name, packages[name].failed)
		if !r.partial {
			r.complain("the tests of %s did not finish", name)
		}
	}
}

// applyGoEvent reports whether the event ends its package.
func (r *report) applyGoEvent(p *goPackage, e goEvent) (ended bool) {
	switch {
	case e.Action == "run" || e.Action == "output":
		p.outputs[e.Test] = append(p.outputs[e.Test], e.Output...)
		return false
	case e.Action != "pass" && e.Action != "fail" && e.Action != "skip":
		return false
	case e.Test == "":
		r.endGoPackage(p, e)
		return true
	case e.Action == "fail":
		p.failed = append(p.failed, failure{name: e.Test, output: string(p.outputs[e.Test])})
	case e.Action == "skip":
		r.skip(goName(e.Package, e.Test))
	default:
		r.pass(goName(e.Package, e.Test))
	}
	delete(p.outputs, e.Test)
	return false
}

func (r *report) endGoPackage(p *goPackage, e goEvent) {
	if e.Action == "fail" {
		// A time-out or an exit leaves its test with no ending.
		for test, output := range p.outputs {
			if test != "" && !r.partial {
				p.failed = append(p.failed, failure{name: test, output: string(output)})
			}
		}
		if len(p.failed) == 0 && r.problem == "" {
			r.complain("%s failed outside any test", e.Package)
			r.evidence = string(p.outputs[""])
		}
	}
	r.addGoFailures(e.Package, p.failed)
}

// addGoFailures leaves out the tests that fail because a subtest does.
func (r *report) addGoFailures(pkg string, failed []failure) {
	parents := map[string]bool{}
	for _, f := range failed {
		for i := range len(f.name) {
			if f.name[i] == '/' {
				parents[f.name[:i]] = true
			}
		}
	}
	for _, f := range failed {
		if parents[f.name] {
			continue
		}
		f.name = goName(pkg, f.name)
		r.failures = append(r.failures, f)
	}
}

func goName(pkg, test string) string {
	if pkg == "" {
		return test
	}
	return path.Base(pkg) + "." + test
}

// readGoText reads `go test -v`, which names a package after its tests. Without -v, only failures are reported.
func (r *report) readGoText(text string) {
	var passed, skipped []string
	var failed []failure
	endPackage := func(pkg string) {
		for _, test := range passed {
			r.pass(goName(pkg, test))
		}
		for _, test := range skipped {
			r.skip(goName(pkg, test))
		}
		r.addGoFailures(pkg, failed)
		passed, skipped, failed = nil, nil, nil
	}
	for line := range strings.Lines(text) {
		if outcome, rest, tabbed := strings.Cut(line, "\t"); tabbed && (outcome == "FAIL" || outcome == "ok  ") {
			pkg, _, _ := strings.Cut(strings.Join(strings.Fields(rest), " "), " ")
			if outcome == "FAIL" && len(failed) == 0 {
				r.complain("%s failed outside any test", pkg)
			}
			endPackage(pkg)
		}
		outcome, rest, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch name, _, _ := strings.Cut(rest, " "); outcome {
		case "--- PASS":
			passed = append(passed, name)
		case "--- SKIP":
			skipped = append(skipped, name)
		case "--- FAIL":
			failed = append(failed, failure{name: name})
		}
	}
	endPackage("")
}
