// Package tests is the gate type that reads a test runner's report. It names
// the failing tests, and passes only if tests ran and none failed.
package tests

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
)

// nameWidth is how much of a test's name is shown.
const nameWidth = 100

// Config is the gate's `with` table.
type Config struct {
	// Report is a path or glob of files that the command writes. Without it the output is read.
	Report string `json:"report"`
	// Format is "go", "cargo", "jest", "junit" or "tap". Without it all are read.
	Format string `json:"format"`
	// FailsFirst demands a failing test at arming, so that a misspelt name cannot be met by writing an empty test,
	// and that each test which failed then passes under its name.
	FailsFirst bool `json:"fails_first"`
}

// Validate refuses a config that cannot work.
func (c Config) Validate() error {
	if !slices.Contains([]string{"", "go", "cargo", "jest", "junit", "tap"}, c.Format) {
		return fmt.Errorf("`format` is %q; use go, cargo, jest, junit or tap, or leave it out", c.Format)
	}
	if !doublestar.ValidatePattern(c.Report) {
		return fmt.Errorf("`report` is the malformed glob %q; close its brackets", c.Report)
	}
	return project.CheckPath("report", cmp.Or(c.Report, "."))
}

// Gate returns the gate type.
func Gate() sdk.Handler {
	return sdk.Gate("tests", "Tests ran, and none failed", judge).With(sdk.Traits{NeedsRun: true})
}

func judge(_ context.Context, req *sdk.Request, config Config) (sdk.Result, error) {
	if req.Run == nil {
		return sdk.Result{}, errors.New("there is no command to judge; set the gate's `run`")
	}
	r := newReport()
	r.noticePytestExit(req.Run.Output)
	if config.Report == "" {
		r.partial = req.Run.Truncated
		r.read(req.Run.Output, config.Format)
	} else if err := r.readFiles(req, config); err != nil {
		return sdk.Result{}, err
	}
	result := r.verdict(req.Run)
	var err error
	switch armed := len(req.State) > 0; {
	case armed && result.Status == sdk.StatusPass:
		return r.holdToArming(req, config, result)
	case armed || req.Goal.Iteration > 0:
	case config.FailsFirst && result.Status == sdk.StatusFail && len(r.failures) == 0:
		return sdk.Result{}, fmt.Errorf("no test failed (%s); name a test that exists and fails now", result.Summary)
	default:
		result.State, err = r.state()
	}
	return result, err
}

func (r *report) readFiles(req *sdk.Request, config Config) error {
	pattern, err := project.Path(req, config.Report)
	if err != nil {
		return err
	}
	names, _ := doublestar.Glob(req.Project, pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow()) // The pattern is valid.
	if len(names) == 0 {
		r.complain("the command wrote no report at %s", config.Report)
	}
	for _, name := range names {
		data, err := project.ReadText(req.Project, name)
		if err != nil {
			return err
		}
		if info, err := fs.Stat(req.Project, name); err != nil || !project.WrittenBy(req.Run, info) {
			r.complain("the report %s is stale: this run did not write it", name)
			continue
		}
		r.read(string(data), config.Format)
	}
	return nil
}

func (r *report) verdict(run *sdk.Run) sdk.Result {
	switch {
	case len(r.failures) > 0:
		return r.failed(run)
	case r.problem != "":
		return sdk.Fail("%s", r.problem).WithDetail(excerpt.Of(cmp.Or(r.evidence, run.Output), excerpt.Budget))
	case run.ExitCode != 0:
		result := excerpt.Failure(run)
		result.Summary = "no test failed, but the command ended with " + result.Summary
		return result
	case r.passed == 0 && r.skipped > 0:
		return sdk.Fail("no test ran: all %d were skipped", r.skipped).WithFix("make the tests run instead of skipping them")
	case r.passed == 0:
		return sdk.Fail("no test ran").WithDetail(excerpt.Of(run.Output, excerpt.Budget/2)).
			WithFix("check that the command finds tests, and reports them as go test -json, cargo test, jest --json, TAP or JUnit XML does")
	}
	return sdk.Pass("%s", r.tally()).WithMeasure(0)
}

func (r *report) failed(run *sdk.Run) sdk.Result {
	const named, listed, explained = 3, 10, 3
	slices.SortStableFunc(r.failures, func(a, b failure) int { return cmp.Compare(a.name, b.name) })
	var names, detail []string
	for _, f := range r.failures {
		names = append(names, excerpt.Clip(f.name, nameWidth))
	}
	budget := excerpt.Budget
	if r.evidence != "" {
		budget /= 2
		detail = append(detail, excerpt.Of(r.evidence, budget))
	}
	if len(names) > named {
		list := "Failing: " + some(names, listed)
		detail, budget = append(detail, list), max(budget-len(list), budget/2)
	}
	if first := r.failures[:min(len(names), explained)]; first[0].output == "" {
		detail = append(detail, excerpt.Of(run.Output, budget))
	} else {
		for i, f := range first {
			detail = append(detail, "--- "+names[i], excerpt.Of(f.output, budget/len(first)))
		}
	}
	result := sdk.Fail("%s: %s", r.tally(), some(names, named)).WithDetail(strings.Join(detail, "\n"))
	if r.problem != "" {
		// With tests missing from the count, a lower one would be no progress.
		result.Summary = r.problem + "; " + result.Summary
		return result
	}
	return result.WithMeasure(float64(len(r.failures)))
}

// some lists the first n names, and counts the rest.
func some(names []string, n int) string {
	if len(names) <= n {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:n], ", "), len(names)-n)
}
