package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

func (a *app) waitCommand() *cobra.Command {
	return a.onGoal(&cobra.Command{
		Use:   "wait",
		Short: "Wait until the goal ends; exit 0 only if it is met",
		Long: "Wait until the goal ends, through any pause. The exit code is that of `goalhost run`:\n" +
			"0 met, 3 blocked, 4 stalled, 5 exhausted, 6 error, 7 interrupted, 8 cancelled.",
		Example: "  goalhost wait && git push",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		shown := -1
		err := e.Follow(cmd.Context(), l, func(s views.Status) {
			if isTerminal(a.stderr) && shown != l.Goal.Seq && !s.State.Ended() {
				shown = l.Goal.Seq
				fmt.Fprintln(a.stderr, views.Line(s))
			}
		})
		if errors.Is(err, context.Canceled) {
			return fmt.Errorf("stopped waiting; goal %s is still %s, as `goalhost status` shows", l.ID, l.Goal.State)
		} else if err != nil {
			return err
		}
		a.say("%s", views.Ending(e.Masked(l.Goal), e.Now()))
		return exitCode(l.Goal.State.ExitCode())
	})
}
