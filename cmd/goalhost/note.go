package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
)

// record keeps what the agent says, and confirms it with the given line.
func (a *app) record(e *engine.Engine, l *store.Ledger, r goal.Report, confirmation string) error {
	queued, err := e.Report(l, r)
	if err != nil {
		return err
	}
	if queued {
		confirmation += " (This sandbox cannot write the ledger; the next hook takes it in.)"
	}
	a.say("%s", confirmation)
	return nil
}

func (a *app) escalateCommand() *cobra.Command {
	return a.onOwnGoal(&cobra.Command{
		Use:     "escalate REASON",
		Short:   "End the run honestly, because it needs a person",
		Example: "  goalhost escalate \"The tests need a database password that I do not have\"",
	}, func(_ *cobra.Command, args []string, e *engine.Engine, l *store.Ledger) error {
		return a.record(e, l, goal.Report{Kind: goal.Escalated, Reason: strings.Join(args, " ")},
			fmt.Sprintf("Goal %s is blocked until a person resumes it. End your turn, and tell them what you need.", l.ID))
	})
}

func (a *app) noteCommand() *cobra.Command {
	var note goal.Note
	cmd := a.onGoal(&cobra.Command{
		Use:     "note",
		Short:   "Record where the work stands, for a session that knows nothing",
		Example: "  goalhost note --phase execute --now \"W-3, the limiter\" --next \"wire it into the server\"\n  goalhost note --blocker \"\"",
		Args:    cobra.NoArgs,
	}, func(_ *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		note.Phase = goal.Phase(strings.ToLower(string(note.Phase)))
		return a.record(e, l, goal.Report{Kind: goal.Noted, Note: &note}, "Noted.")
	})
	f := cmd.Flags()
	f.StringVar((*string)(&note.Phase), "phase", "", fmt.Sprintf("the `phase`, one of %v", goal.ReportablePhases))
	given := func(s string) (*string, error) { return &s, nil }
	f.Var(parsed[*string]{&note.Now, given, "text"}, "now", "what is being done")
	f.Var(parsed[*string]{&note.Next, given, "text"}, "next", "what comes after that")
	f.Var(parsed[*string]{&note.Blocker, given, "text"}, "blocker", "what is in the way; empty clears it")
	return cmd
}

func (a *app) checkpointCommand() *cobra.Command {
	var note string
	cmd := a.onGoal(&cobra.Command{
		Use:     "checkpoint",
		Short:   "Record that the work so far is committed",
		Example: "  goalhost checkpoint --note \"W-1 to W-3 are in\"",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		r, err := e.Checkpoint(cmd.Context(), note)
		if err != nil {
			return err
		}
		confirmation := "Checkpoint recorded."
		if r.Checkpoint.Dirty > 0 {
			confirmation += " The tree is dirty, with " + text.Count(r.Checkpoint.Dirty, "file") + " not committed."
		}
		return a.record(e, l, r, confirmation)
	})
	cmd.Flags().StringVar(&note, "note", "", "what the checkpoint holds")
	return cmd
}
