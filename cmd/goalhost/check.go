package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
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
			a.sayItemsLeft(trial.Results, l.Goal.Items)
		}
		if err == nil && !trial.Passes {
			return exitCode(1)
		}
		return err
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

// sayItemsLeft explains why a check's results leave items out.
func (a *app) sayItemsLeft(results []goal.Result, items []goal.Item) {
	tried := map[string]bool{}
	for _, r := range results {
		tried[r.Name] = true
	}
	untried := slices.DeleteFunc(slices.Clone(items), func(i goal.Item) bool { return tried[i.GateName()] || i.Status == goal.ItemPassed })
	if len(untried) > 0 {
		a.say("Not tried: %s. Like a stop, a check works down the list to the first that fails.", text.Count(len(untried), "item"))
	}
}
