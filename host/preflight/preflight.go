// Package preflight gathers the facts about the machine and runs the checks,
// built-in and the user's own, that must pass before a goal is armed.
package preflight

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/gate"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// Input is the goal about to be armed, and its surroundings.
type Input struct {
	// Contract has no objective when only the machine and the project's defaults are checked.
	Contract goal.Contract
	Items    []goal.Item
	// Goal holds the gates of the contract and of the items.
	Goal sdk.Goal
	// Agent is zero when no agent's settings bear on the run.
	Agent sdk.AgentFacts
	// Unmended, if set, is the agent as it is now, where Agent is as arming would
	// leave it. What arming would mend is then reported, as a warning.
	Unmended *sdk.AgentFacts
	// Session is the conversation that arms the goal, if one does.
	Session *sdk.Session
	// Others are the unfinished goals, of any project.
	Others []goal.Contract
	// Runner needs no Op and no Request.
	Runner gate.Runner
	// Checks describes the linked handlers; those that are no checks are ignored.
	Checks []sdk.Description
	// DryRun starts no command and no native plugin from the config.
	DryRun bool
}

// Run returns a result for each check, the built-in ones first. Those left out
// are [goal.Skipped], with the reason. [Blocking] says whether the goal may be armed.
func Run(ctx context.Context, in Input) []goal.Result {
	var builtIn []goal.Gate
	for _, check := range in.Checks {
		if check.Op == sdk.OpPreflight {
			builtIn = append(builtIn, goal.Gate{Name: check.Name, Type: check.Name, Traits: check.Traits})
		}
	}
	results := refuseWaivers(in.Contract.SkippedChecks, slices.Concat(builtIn, in.Contract.Checks))
	facts, err := gather(ctx, in)
	if err != nil {
		results = append(results, goal.Result{
			Name: "git", Status: goal.Warn, Summary: text.Line(err.Error(), 300),
			Detail: "The work tree could not be checked.", Fix: "make `git status` work in the project",
		})
	}
	builtInResults, usersResults := in.run(ctx, builtIn, facts), in.run(ctx, in.Contract.Checks, facts)
	if in.Unmended != nil {
		facts.Agent = in.Unmended
		for i, now := range in.run(ctx, builtIn, facts) {
			builtInResults[i] = withMendable(builtInResults[i], now)
		}
	}
	return slices.Concat(results, builtInResults, usersResults)
}

// withMendable adds to a check's result what it finds now and would not find after arming.
func withMendable(mended, now goal.Result) goal.Result {
	switch {
	case now.Status == goal.Pass || now.Summary == mended.Summary:
	case mended.Status == goal.Pass:
		now.Status, now.Fix = goal.Warn, "`goalhost arm` mends this by itself; add --dry-run to see how"
		return now
	default:
		mended.Detail += "\nAlso, " + now.Summary + ". `goalhost arm` mends that by itself."
	}
	return mended
}

// Blocking returns the results that stand in the way of arming. A check that could not run is one.
func Blocking(results []goal.Result) []goal.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r goal.Result) bool { return !blocks(r) })
}

func blocks(r goal.Result) bool {
	return r.Status != goal.Pass && r.Status != goal.Warn && r.Status != goal.Skipped
}

func (in Input) run(ctx context.Context, checks []goal.Gate, facts sdk.Facts) []goal.Result {
	in.Runner.Op = sdk.OpPreflight
	in.Runner.Request = func(goal.Gate) (sdk.Request, error) { return sdk.Request{Goal: in.Goal, Facts: facts}, nil }
	leftOut := map[string]goal.Result{}
	checks = slices.Clone(checks)
	for i, check := range checks {
		if reason := in.reasonToLeaveOut(check); reason != "" {
			leftOut[check.Name] = goal.Result{Name: check.Name, Status: goal.Skipped, Summary: reason}
		}
		// Waiving one check must not waive those that need it.
		checks[i].Needs = slices.DeleteFunc(slices.Clone(check.Needs), in.waived)
	}
	results := in.Runner.RunAll(ctx, checks, leftOut)
	for i, check := range checks {
		if results[i].Status == goal.Skipped && !in.DryRun && !in.waived(check.Name) {
			results[i].Status = goal.CouldNotRun
		}
		if check.Optional && blocks(results[i]) {
			results[i].Status = goal.Warn
		}
	}
	return results
}

func (in Input) waived(name string) bool { return slices.Contains(in.Contract.SkippedChecks, name) }

func (in Input) reasonToLeaveOut(check goal.Gate) string {
	plugin, _, _ := strings.Cut(check.Type, "/")
	switch {
	case in.waived(check.Name) && !check.Traits.Essential:
		return "waived with --skip-check"
	case in.DryRun && check.Run != "":
		return "left out: a dry run starts no command"
	case in.DryRun && in.Contract.Plugins[plugin].Runtime == goal.Process:
		return "left out: a dry run starts no native plugin"
	}
	return ""
}

// refuseWaivers fails each --skip-check that names no check that can be waived.
func refuseWaivers(waived []string, checks []goal.Gate) []goal.Result {
	var names []string
	for _, check := range checks {
		if !check.Traits.Essential {
			names = append(names, check.Name)
		}
	}
	var refusals []goal.Result
	for _, name := range waived {
		if !slices.Contains(names, name) {
			refusals = append(refusals, goal.Result{
				Name: "--skip-check", Status: goal.Fail,
				Summary: fmt.Sprintf("%q is not a check that can be waived", name),
				Fix:     "name one of " + strings.Join(names, ", "),
			})
		}
	}
	return refusals
}
