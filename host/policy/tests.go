package policy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/tester"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// TestResult is the outcome of one Rego test.
type TestResult struct {
	Name string
	// Place is FILE:LINE.
	Place string
	// Failure is empty for a test that passed or was skipped.
	Failure string
	Skipped bool
	// Output is what the test printed.
	Output string
}

// Test checks the policies as [Check] does, then runs their tests with OPA's
// runner. A test that fails is a result, not an error; see [Failures].
func Test(ctx context.Context, policies, tests []goal.RegoFile, data map[string]any) ([]TestResult, error) {
	if err := Check(policies, data); err != nil {
		return nil, err
	}
	return runTests(ctx, slices.Concat(policies, tests), data)
}

func runTests(ctx context.Context, files []goal.RegoFile, data map[string]any) ([]TestResult, error) {
	modules, err := parse(files)
	if err != nil {
		return nil, err
	}
	store, err := newStore(data)
	if err != nil {
		return nil, err
	}
	compiler := newCompiler().WithEnablePrintStatements(true)
	runner := tester.NewRunner().SetCompiler(compiler).SetModules(modules).SetStore(store).
		SetTimeout(evalTimeout).RaiseBuiltinErrors(true)
	var results []TestResult
	err = storage.Txn(ctx, store, storage.TransactionParams{}, func(txn storage.Transaction) error {
		outcomes, err := runner.RunTests(ctx, txn)
		if err != nil {
			return err
		}
		results = collect(outcomes)
		return nil
	})
	if compiler.Failed() {
		return nil, mistakes(compiler.Errors)
	}
	return results, err
}

// collect returns the results in the order of the source, though tests run in parallel.
func collect(outcomes <-chan *tester.Result) []TestResult {
	var all []*tester.Result
	for outcome := range outcomes {
		all = append(all, outcome)
	}
	slices.SortFunc(all, func(a, b *tester.Result) int { return a.Location.Compare(b.Location) })
	var results []TestResult
	for _, r := range all {
		result := TestResult{Name: r.Name, Place: place(r.Location), Skipped: r.Skip, Output: text.Clean(string(r.Output))}
		if r.Error != nil {
			result.Failure = text.Line(r.Error.Error(), maxMessage)
		} else if r.Fail {
			result.Failure = "it does not hold"
		}
		results = append(results, result)
	}
	return results
}

// Failures returns an error that names each test that failed, or nil.
func Failures(results []TestResult) error {
	var errs []error
	for _, r := range results {
		if r.Failure != "" {
			errs = append(errs, fmt.Errorf("%s: %s failed: %s; correct the policy or the test", r.Place, r.Name, r.Failure))
		}
	}
	return errors.Join(errs...)
}
