package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/setup"
	"github.com/goalhost/goalhost/host/brief"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/views"
)

type armer struct {
	*app
	order orderFlags
	terms engine.Terms
	draft bool
}

func (a *app) armCommand() *cobra.Command {
	r := &armer{app: a}
	cmd := &cobra.Command{
		Use:   "arm OBJECTIVE",
		Short: "Set a goal that the agent must prove before it may stop",
		Long: "Set a goal that the agent must prove before it may stop. An objective of - is read from standard input.\n" +
			"Armed inside a session, the goal is that session's. From a terminal, it goes to the next session that begins in the project.",
		Example: "  goalhost arm \"Fix the build\" --verify \"go vet ./...\" --verify \"go test ./...\"\n" +
			"  goalhost arm \"Finish the plan\" --worklist PLAN.md --preset go --deadline 4h",
		Args: oneObjective,
		RunE: r.run,
	}
	r.order.register(cmd)
	f := cmd.Flags()
	f.StringVar(&r.terms.Session, "session", "", "the `id` of the session that is to own the goal")
	f.BoolVar(&r.draft, "draft", false, "save the goal without starting it")
	f.BoolVar(&r.terms.DryRun, "dry-run", false, "show the checks and changes; write nothing and run no gate")
	f.BoolVar(&r.terms.Fix, "fix", false, "also make the other safe fixes to the agent's settings")
	return cmd
}

func (r *armer) run(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("session") && r.terms.Session == "" {
		return errEmptySession
	}
	e, err := r.engine()
	if err != nil {
		return err
	}
	if len(args) == 0 && r.order.From == "" && !r.order.fromPrompt && !isTerminal(r.stdin) {
		args = []string{"-"}
	}
	g, err := r.plan(cmd, e, &r.order, args)
	if err != nil {
		return err
	}
	if !r.terms.DryRun {
		if sandboxed, err := e.Sandboxed(); err != nil {
			return err
		} else if sandboxed || r.draft {
			return r.saveDraft(cmd, e, g, sandboxed)
		}
	}
	r.showProgress(e)
	r.terms.Consent = r.consent(r.order.yes)
	arming, err := e.Arm(cmd.Context(), g, r.terms)
	r.showArming(e, arming, err == nil && r.terms.DryRun)
	return err
}

func (r *armer) saveDraft(cmd *cobra.Command, e *engine.Engine, g goal.Goal, sandboxed bool) error {
	if sandboxed {
		if err := e.Propose(r.order.Order, g); err != nil {
			return err
		}
		r.say("This sandbox cannot arm a goal, so it is saved as a draft. Nothing holds the session yet.")
	} else {
		l, err := e.Draft(cmd.Context(), g, r.terms.Session)
		if err != nil {
			return err
		}
		g = l.Goal
		r.say("Saved goal %s as a draft.", g.ID)
	}
	r.say("%s", views.Contract(e.Masked(g)))
	r.say("A person starts it with `/goalhost start` in the agent, or `goalhost resume`.")
	return nil
}

// showArming says what arming found and did, however far it got.
func (a *app) showArming(e *engine.Engine, arming engine.Arming, dryRun bool) {
	if len(arming.Checks) > 0 {
		findings := slices.DeleteFunc(slices.Clone(arming.Checks), func(r goal.Result) bool { return r.Status == goal.Pass && !dryRun })
		a.printf("Preflight: %d of %d checks passed.", countPassed(arming.Checks), len(arming.Checks))
		a.show(a.screen().Results(findings))
	}
	if arming.Applied || dryRun {
		a.showEdits(arming.Edits)
	}
	g := e.Masked(arming.Goal)
	if dryRun {
		a.say("%s", views.Contract(g))
		a.printf("A dry run, so nothing was written or run. Arming would write:")
		for _, path := range arming.Files {
			a.printf("  %s", path)
		}
	}
	if arming.Ledger == nil {
		return
	}
	a.printf("Armed goal %s.", g.ID)
	a.say("%s", views.Contract(g))
	a.printf("Baseline:")
	a.show(a.screen().Summaries(g.Last.Results))
	if arming.AlreadyPasses {
		a.say("Warning: the gates already pass, so the goal may be met before any work is done. Add a gate that fails now.")
	}
	if arming.Inherited != "" {
		a.say("Warning: %s", arming.Inherited)
	}
	if arming.Replaced != "" {
		a.printf("It replaces goal %s, which is now cancelled.", arming.Replaced)
	}
	if g.Owner.Driven {
		return
	}
	a.printf("Brief: %s", arming.Brief)
	if a.given == nil {
		condition := brief.Condition(g.Contract, arming.Brief)
		a.printf("\nOptional: a condition for the agent's own /goal (%d of %d characters):\n%s", len([]rune(condition)), brief.MaxCondition, condition)
	}
	// Last, since it says what to do next.
	a.say("\n%s", views.Ownership(g, agent.Title(g.Agent)))
}

func countPassed(results []goal.Result) int {
	return len(slices.DeleteFunc(slices.Clone(results), func(r goal.Result) bool { return r.Status != goal.Pass }))
}

// showEdits prints each change to an agent's settings, before and after.
func (a *app) showEdits(edits []setup.Edit) {
	for _, edit := range edits {
		if edit.Changes() {
			fmt.Fprint(a.stdout, edit.Diff())
		}
		if edit.Backup != "" {
			a.printf("  backup: %s", edit.Backup)
		}
	}
}
