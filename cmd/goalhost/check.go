package main

import (
	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/store"
)

func (a *app) checkCommand() *cobra.Command {
	var asJSON bool
	cmd := a.onGoal(&cobra.Command{
		Use:     "check",
		Short:   "Run the gates now, without spending a turn; exit 1 unless they pass",
		Example: "  goalhost check",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		a.showProgress(e)
		trial, err := e.Check(cmd.Context(), l)
		if err != nil {
			return err
		}
		if asJSON {
			err = a.printJSON(map[string]any{"ok": trial.Passes, "gates": trial.Results})
		} else {
			a.show(a.screen().Results(trial.Results))
		}
		if err == nil && !trial.Passes {
			return exitCode(1)
		}
		return err
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
