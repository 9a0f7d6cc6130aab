package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

func (a *app) pauseCommand() *cobra.Command {
	return a.onOwnGoal(&cobra.Command{
		Use:     "pause",
		Short:   "Stop holding the agent, and stop the deadline's clock",
		Example: "  goalhost pause",
		Args:    cobra.NoArgs,
	}, func(_ *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		if err := e.Pause(l); err != nil {
			return err
		}
		a.printf("Goal %s is paused. To go on: %s.", l.ID, views.ResumeCommand(&l.Goal, e.Now()))
		a.sayStillRunning(e, "pause")
		return nil
	})
}

// sayStillRunning keeps a person from walking away from a project in which another goal goes on.
func (a *app) sayStillRunning(e *engine.Engine, command string) {
	if e.Caller.Actor != goal.Person {
		return
	}
	for _, id := range e.Running() {
		a.printf("Goal %s still runs in this project. To stop that too: `goalhost %s --goal %s`.", id, command, id)
	}
}

func (a *app) resumeCommand() *cobra.Command {
	var budget goal.Limits
	var waivers orderFlags
	cmd := a.onGoal(&cobra.Command{
		Use:     "resume",
		Short:   "Go on with a paused or ended goal, or start a draft",
		Example: "  goalhost resume\n  goalhost resume --max-iterations 40 --deadline 2h",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		if l.Goal.State == goal.Draft {
			a.showProgress(e)
			arming, err := e.Start(cmd.Context(), l, budget, waivers.SkipChecks, engine.Terms{Consent: a.consent(waivers.yes)})
			a.showArming(e, arming, false)
			return err
		}
		if err := e.Resume(l, budget); err != nil {
			return err
		}
		return a.handOver(e, &l.Goal)
	})
	limitFlags(cmd.Flags(), &budget, "a new total of turns", "new running time, counted from now")
	waivers.registerWaivers(cmd.Flags())
	return cmd
}

// handOver readies the agent that is to hold a goal from now on, and says which that is.
func (a *app) handOver(e *engine.Engine, g *goal.Goal) error {
	edits, advice, err := e.Rehook(g)
	a.showEdits(edits)
	a.showOwner(e, g)
	for _, line := range advice {
		a.printf("Warning: %s", line)
	}
	return err
}

func (a *app) showOwner(e *engine.Engine, g *goal.Goal) {
	a.printf("Goal %s is %s, with %s.", g.ID, g.State, views.Budget(g, e.Now()))
	if !g.State.Running() {
		a.printf("To go on: %s", views.WayOn(g, e.Now()))
	} else if !g.OwnedBy(e.Caller.ID) {
		a.say("%s", views.Ownership(g, agent.Title(e.Holder(g))))
	}
}

func (a *app) disarmCommand() *cobra.Command {
	var remove bool
	cmd := &cobra.Command{
		Use:     "disarm",
		Short:   "Cancel the goal",
		Example: "  goalhost disarm\n  goalhost disarm --remove",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "also undo what arming changed in the agent's settings, unless another goal needs it")
	return a.onOwnGoal(cmd, func(_ *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		if err := e.Disarm(l); err != nil {
			return err
		}
		a.printf("Goal %s is %s.", l.ID, l.Goal.State)
		a.sayStillRunning(e, "disarm")
		if !remove {
			return nil
		}
		edits, neededBy, err := e.RestoreSettings()
		if neededBy != "" {
			a.printf("The settings stay as they are, since goal %s still needs them.", neededBy)
		} else if err == nil {
			a.showEdits(edits)
			a.printf("The settings hold nothing more from arming.")
		}
		return err
	})
}

func (a *app) adoptCommand() *cobra.Command {
	var session string
	cmd := a.onGoal(&cobra.Command{
		Use:   "adopt",
		Short: "Give the goal to this session",
		Long: "Give the goal, with its ledger and counters, to the session in which this is run, whichever agent that is.\n" +
			"From a terminal, it goes to --session, or to the next session that begins in the project.",
		Example: "  goalhost adopt\n  goalhost adopt --goal g-1k8d2c0q5abc --session 67bc0121-84e3-494a-aca7-4ba08fd0ca33",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		if cmd.Flags().Changed("session") && session == "" {
			return errEmptySession
		}
		if err := e.Adopt(l, session); err != nil {
			return err
		}
		if err := a.handOver(e, &l.Goal); err != nil {
			return err
		}
		if l.Goal.OwnedBy(e.Caller.ID) {
			a.show(e.ResumeBlock(cmd.Context(), &l.Goal))
		}
		return nil
	})
	cmd.Flags().StringVar(&session, "session", "", "the `id` of the session that is to own the goal")
	return cmd
}

var errEmptySession = errors.New("--session is empty, and an empty id matches nobody; give the session's id, or leave the flag out")

func (a *app) acceptCommand() *cobra.Command {
	return a.onGoal(&cobra.Command{
		Use:   "accept [ITEM...]",
		Short: "As a person, accept changed tests, proposed gates, or items that have no gate",
		Long: "Accept, as a person, what the integrity gate or a policy objects to now, and the gates that the agent proposed from a sandbox.\n" +
			"With items named, settle those that have no gate as done. An agent's shell is refused.",
		Example: "  goalhost accept\n  goalhost accept W-4",
	}, func(cmd *cobra.Command, items []string, e *engine.Engine, l *store.Ledger) error {
		event, err := e.Accept(cmd.Context(), l, items)
		if err != nil {
			return err
		}
		for _, finding := range event.Findings {
			a.printf("Accepted: %s", finding.Text)
		}
		for _, item := range event.Items {
			if item.Settled {
				a.printf("Accepted: item %s is done.", item.ID)
			} else {
				a.printf("Accepted: item %s runs %q.", item.ID, item.Verify)
			}
		}
		if !l.Goal.State.Running() {
			a.printf("Goal %s is still %s. To go on: %s.", l.ID, l.Goal.State, views.ResumeCommand(&l.Goal, e.Now()))
		}
		return nil
	})
}
