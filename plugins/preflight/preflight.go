// Package preflight holds the checks that run before a goal is armed. Each is a
// pure function of its request. A check fails only for what would really end or
// stall the run, or let it be met falsely, and warns about the rest.
package preflight

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/sdk"
)

// Module returns the checks, in the order in which they are shown.
func Module() sdk.Module {
	return sdk.Module{
		check("hooks", "the agent will call goalhost's stop hook", forAgent(hooks)),
		check("permissions", "the permission mode will not stall the run", forAgent(permissions)),
		check("block-cap", "the agent will not end the run before goalhost does", forAgent(blockCap)),
		check("hook-timeout", "the agent waits long enough for the gates", forAgent(hookTimeout)),
		check("skills", "the model can invoke each skill that the objective names", forAgent(skills)),
		check("resources", "the declared ports, processes and simulators are free", resources),
		check("context", "the session has room to work", headroom),
		check("work-tree", "nothing else is under way in the checkout", workTree),
		check("proof", "the goal has a gate of its own", proof).With(sdk.Traits{Essential: true}),
		check("gates", "each gate can run and can fail", gates),
		check("objective", "the objective says what to achieve", objective),
	}
}

func check(name, summary string, examine func(*sdk.Request) sdk.Result) sdk.Handler {
	return sdk.Check(name, summary, func(_ context.Context, req *sdk.Request, _ struct{}) (sdk.Result, error) {
		return examine(req), nil
	})
}

// forAgent passes a check where no agent's settings bear on the run.
func forAgent(examine func(*sdk.Request, *sdk.AgentFacts) sdk.Result) func(*sdk.Request) sdk.Result {
	return func(req *sdk.Request) sdk.Result {
		if req.Facts.Agent == nil {
			return sdk.Pass("no agent's settings apply")
		}
		return examine(req, req.Facts.Agent)
	}
}

// finding is one thing wrong: what it is, why it matters and how to fix it.
type finding struct {
	blocks         bool
	what, why, fix string
}

// findings are all that one check objects to.
type findings []finding

func (f *findings) add(blocks bool, what, why, fix string) {
	*f = append(*f, finding{blocks, what, why, fix})
}

// or returns the findings as one result, or else fine. The gravest is the
// summary, and the others follow in the detail.
func (f findings) or(fine sdk.Result) sdk.Result {
	if len(f) == 0 {
		return fine
	}
	gravest := f[max(slices.IndexFunc(f, func(one finding) bool { return one.blocks }), 0)]
	result := sdk.Warn("%s", gravest.what)
	if gravest.blocks {
		result.Status = sdk.StatusFail
	}
	details, fixes := []string{gravest.why}, appendNew(nil, gravest.fix)
	for _, one := range f {
		switch {
		case one.why != gravest.why:
			details = appendNew(details, "Also, "+one.what+". "+one.why)
		case one.what != gravest.what:
			details = appendNew(details, "Likewise, "+one.what+".")
		}
		fixes = appendNew(fixes, one.fix)
	}
	return result.WithDetail(some(details, "\n")).WithFix(some(fixes, "; "))
}

func appendNew(list []string, s string) []string {
	if s == "" || slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}

// some joins the first few of a list that may be as long as a worklist.
func some(list []string, separator string) string {
	const shown = 5
	if len(list) > shown {
		list = append(list[:shown:shown], fmt.Sprintf("and %d more", len(list)-shown))
	}
	return strings.Join(list, separator)
}

// from words the source of a setting.
func from(source string) string {
	if source == "" {
		return ""
	}
	return " (" + source + ")"
}
