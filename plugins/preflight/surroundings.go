package preflight

import (
	"cmp"
	"fmt"

	"github.com/goalhost/goalhost/sdk"
)

func machine(req *sdk.Request) *sdk.Machine { return cmp.Or(req.Facts.Machine, &sdk.Machine{}) }

func resources(req *sdk.Request) sdk.Result {
	const contested = "The gates would fail, or would test something other than this goal's work."
	var f findings
	var free []string
	for _, r := range machine(req).Resources {
		name := r.Kind + " " + r.Name
		switch {
		case r.HeldBy != "":
			f.add(true, fmt.Sprintf("%s is held by goal %s", name, r.HeldBy), contested,
				fmt.Sprintf("wait for that goal, end it with `goalhost disarm --goal %s`, or declare another %s", r.HeldBy, r.Kind))
		case r.Busy != "":
			f.add(true, name+" "+r.Busy, contested, "free it, or change [resources] in the config")
		case r.Unknown != "":
			f.add(false, fmt.Sprintf("%s cannot be checked: %s", name, r.Unknown), "The gates may find it missing or taken.", "see to it that it is free")
		default:
			free = append(free, name)
		}
	}
	if len(free) == 0 {
		return f.or(sdk.Pass("the goal declares no resources"))
	}
	return f.or(sdk.Pass("free: %s", some(free, ", ")))
}

func headroom(req *sdk.Request) sdk.Result {
	// Where the agent does not tell its window, the smallest common one is assumed.
	const commonWindow, crowdedPercent = 200_000, 75
	if req.Facts.Session == nil || req.Facts.Session.Usage == nil {
		return sdk.Pass("no session's context to measure")
	}
	usage := req.Facts.Session.Usage
	used := fmt.Sprintf("the session's context holds %d tokens", usage.ContextTokens)
	if usage.ContextWindow > 0 {
		used += fmt.Sprintf(" of %d", usage.ContextWindow)
	}
	if usage.ContextTokens*100 < cmp.Or(usage.ContextWindow, commonWindow)*crowdedPercent {
		return sdk.Pass("%s", used)
	}
	return sdk.Warn("%s", used).
		WithDetail("Once it is compacted the goal carries on, but the details of the conversation so far are lost.").
		WithFix("put what matters in the objective or the worklist, then compact or clear the session")
}

func workTree(req *sdk.Request) sdk.Result {
	var f findings
	fine := sdk.Pass("the project is not a git repository")
	if git := req.Facts.Git; git != nil {
		f, fine = gitFindings(git), sdk.Pass("the work tree is clean")
	}
	for _, other := range machine(req).Goals {
		if other.Here {
			f.add(false, fmt.Sprintf("goal %s is unfinished in this checkout", other.ID),
				"Two agents in one checkout change the files under each other's gates.",
				fmt.Sprintf("give each goal a worktree, or end that one with `goalhost disarm --goal %s`", other.ID))
		}
	}
	return f.or(fine)
}

func gitFindings(git *sdk.Git) findings {
	var f findings
	if git.Operation != "" {
		f.add(false, fmt.Sprintf("a git %s is unfinished", git.Operation),
			"Conflict markers fail the gates, and the agent's first commit would conclude it.", "finish or abort it, unless that is the goal")
	}
	if len(git.Dirty) > 0 {
		f.add(false, "uncommitted changes: "+some(git.Dirty, ", "),
			"The agent's work will be mixed with them, and git cannot bring back what it overwrites.", "commit or stash them")
	}
	var others []string
	for _, worktree := range git.Worktrees {
		others = append(others, cmp.Or(worktree.Branch, worktree.Path))
	}
	if len(others) > 0 {
		f.add(false, "other worktrees: "+some(others, ", "),
			"Work there counts only once it is merged into the checkout that the agent stops in.", "merge or remove those that are finished")
	}
	return f
}
