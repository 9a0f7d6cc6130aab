package tests

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
)

// baseline is what the gate saw at arming.
type baseline struct {
	// Red holds the tests that failed, by their key.
	Red map[string]redTest `json:"red"`
	// EmptyFiles counts the files that reported no test.
	EmptyFiles int `json:"empty_files,omitempty"`
}

type redTest struct {
	Name string `json:"name"`
	// Ran is how many tests of this name ran, so that a namesake cannot pass in its place.
	Ran int `json:"ran"`
}

// key identifies a test from run to run. A Rust doc test's name ends in its line, which moves.
func key(name string) string {
	name, _, _ = strings.Cut(name, " (line ")
	return project.Digest(name)
}

// state returns the baseline that this run leaves, or nil if no test failed.
func (r *report) state() (json.RawMessage, error) {
	red := map[string]redTest{}
	for _, f := range r.failures {
		if k := key(f.name); !f.ofFile {
			red[k] = redTest{excerpt.Clip(f.name, nameWidth), cmp.Or(red[k].Ran, r.passes[k]) + 1}
		}
	}
	if len(red) == 0 {
		return nil, nil
	}
	return json.Marshal(baseline{red, r.emptyFiles})
}

// evaded returns the tests that failed at arming and have left the failures without passing.
// Tests get renamed, so one that is only missing counts if all must pass, or if a file has fallen silent.
func (r *report) evaded(armed baseline, allMustPass bool) []sdk.Finding {
	var findings []sdk.Finding
	for k, test := range armed.Red {
		switch {
		case r.passes[k] >= test.Ran:
		case r.skips[k] > 0:
			findings = append(findings, sdk.Finding{ID: "skipped:" + k, Text: test.Name + " failed at arming, and is now skipped"})
		case allMustPass || r.emptyFiles > armed.EmptyFiles:
			findings = append(findings, sdk.Finding{ID: "missing:" + k, Text: test.Name + " failed at arming, and has not run"})
		}
	}
	slices.SortFunc(findings, func(a, b sdk.Finding) int { return cmp.Compare(a.Text+a.ID, b.Text+b.ID) })
	return findings
}

// holdToArming turns a pass into a failure while a test is evaded that no person has let go.
func (r *report) holdToArming(req *sdk.Request, config Config, pass sdk.Result) (sdk.Result, error) {
	var armed baseline
	if err := json.Unmarshal(req.State, &armed); err != nil {
		return sdk.Result{}, fmt.Errorf("the record of the tests at arming is damaged: %w; arm the goal again", err)
	}
	findings := project.Unaccepted(req, r.evaded(armed, config.FailsFirst))
	if len(findings) == 0 {
		return pass, nil
	}
	var texts []string
	for _, finding := range findings {
		texts = append(texts, finding.Text)
	}
	result := sdk.Fail("%s", some(texts, 2)).WithMeasure(float64(len(findings))).
		WithFix("make each such test run and pass; a person can let one go with `goalhost accept`")
	result.Findings = findings
	return result, nil
}
