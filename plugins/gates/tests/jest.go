package tests

import (
	"encoding/json"
	"path"
	"strings"
)

// jestRun is what `jest --json` prints, on one line.
type jestRun struct {
	WasInterrupted bool
	TestResults    []jestFile
}

type jestFile struct {
	Name, Status, Message string
	AssertionResults      []struct {
		FullName, Status string
		FailureMessages  []string
	}
}

func (r *report) readJest(text string) {
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, `{"numFailedTestSuites":`) {
			continue
		}
		var run jestRun
		if json.Unmarshal([]byte(line), &run) != nil || run.WasInterrupted {
			r.complain("Jest's report is malformed or cut short")
		}
		for _, file := range run.TestResults {
			r.addJestFile(file)
		}
	}
}

func (r *report) addJestFile(file jestFile) {
	before := len(r.failures)
	for _, test := range file.AssertionResults {
		switch test.Status {
		case "passed":
			r.pass(test.FullName)
		case "failed":
			r.failures = append(r.failures, failure{name: test.FullName, output: strings.Join(test.FailureMessages, "\n")})
		default:
			r.skip(test.FullName)
		}
	}
	if file.Status == "failed" && len(r.failures) == before {
		r.complain("%s failed outside any test", path.Base(file.Name))
		r.evidence = file.Message
	}
}
