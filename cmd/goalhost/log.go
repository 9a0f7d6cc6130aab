package main

import (
	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

func (a *app) logCommand() *cobra.Command {
	var asJSON bool
	cmd := a.onGoal(&cobra.Command{
		Use:     "log",
		Short:   "Show the goal's ledger: who did what, and each decision",
		Example: "  goalhost log\n  goalhost log --json",
		Args:    cobra.NoArgs,
	}, func(_ *cobra.Command, _ []string, _ *engine.Engine, l *store.Ledger) error {
		events, readErr := l.Events()
		for _, event := range events {
			if !asJSON {
				a.show(views.LogEntry(event))
			} else if err := a.printJSON(event); err != nil {
				return err
			}
		}
		return readErr
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one event a line")
	return cmd
}
