// Package integrity is the gate that stops a goal from being met by weakening
// what checks it: the tests, what the gates run, the protected paths, and
// goalhost's own hook. It is a pure function of its request.
package integrity

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// maxListed bounds the findings in the detail, and the notes.
const maxListed = 20

// Gate returns the gate type "integrity".
func Gate() sdk.Handler {
	return sdk.Gate("integrity", "no test, gate script, protected path or hook was weakened since arming", judge).
		With(sdk.Traits{Guard: true, Contents: true})
}

func judge(_ context.Context, req *sdk.Request, _ struct{}) (sdk.Result, error) {
	findings, state, err := checkHook(req)
	if err != nil {
		return sdk.Result{}, err
	}
	var notes []string
	// An empty folder is no change to git, but is enough to keep make from running a target.
	runsMake := func(gate sdk.GateSpec) bool { return strings.Contains(gate.Run, "make") }
	if len(req.Facts.Changes) > 0 || req.Goal.Iteration > 0 && slices.ContainsFunc(req.Goal.Gates, runsMake) {
		rewritten, written, targets := checkRecipes(req)
		weakened, edited := checkTests(req, targets)
		notes = firstOf(slices.Concat(slices.Compact(written), edited), maxListed)
		findings = slices.Concat(findings, checkProtected(req), rewritten, weakened)
	}
	result := verdict(findings, req.Accepted)
	result.State, result.Notes = state, notes
	return result, nil
}

func checkProtected(req *sdk.Request) []sdk.Finding {
	var findings []sdk.Finding
	for _, c := range req.Facts.Changes {
		// A report that a gate leaves in a protected folder is no change to what is protected.
		excused := c.Upstream || c.ByGates && c.Status == sdk.Added
		if !excused && paths.Protected(req.Goal.Protect, c.Path) && !paths.Match(req.Goal.Allow, c.Path) {
			findings = append(findings, finding("protected", fmt.Sprintf("%s: this protected file was %s", c.Path, c.Status), c.Digest))
		}
	}
	return findings
}

// finding makes an objection whose id changes when its text or its evidence does.
func finding(kind, text string, evidence ...string) sdk.Finding {
	sum := sha256.Sum256([]byte(text + "\x00" + strings.Join(evidence, "\x00")))
	return sdk.Finding{ID: fmt.Sprintf("%s-%.6x", kind, sum), Text: text}
}

func verdict(findings []sdk.Finding, accepted []string) sdk.Result {
	var open []sdk.Finding
	var objections []string
	seen := map[string]bool{}
	for _, f := range findings {
		if !seen[f.ID] && !slices.Contains(accepted, f.ID) {
			open, objections = append(open, f), append(objections, f.Text)
		}
		seen[f.ID] = true
	}
	result := sdk.Pass("nothing was weakened")
	switch {
	case len(open) > 0:
		result = sdk.Fail("%s", strings.Join(firstOf(objections, 1), ", ")).
			WithDetail(strings.Join(firstOf(objections, maxListed), "\n")).
			WithMeasure(float64(len(open))).
			WithFix("Restore these to what they were when the goal was armed. If the objective needs the change, " +
				"run `goalhost escalate \"why\"`: only a person can accept it.")
	case len(findings) > 0:
		result = sdk.Pass("nothing was weakened but what a person accepted")
	}
	result.Findings = open
	return result
}

// firstOf returns at most limit lines, and then a count of the rest.
func firstOf(lines []string, limit int) []string {
	if len(lines) <= limit {
		return lines
	}
	return append(lines[:limit:limit], fmt.Sprintf("and %d more", len(lines)-limit))
}
