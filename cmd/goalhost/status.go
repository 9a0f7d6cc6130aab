package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/store"
)

func (a *app) statusCommand() *cobra.Command {
	var asJSON, resume bool
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Say whether the goal is still going, and if not, why",
		Example: "  goalhost status\n  goalhost status --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			l, err := e.Find(a.goalID)
			if failure := e.HookError(e.Now().Add(-24 * time.Hour)); err != nil && failure != "" {
				return errors.Join(err, errors.New(failure))
			} else if err != nil {
				return err
			}
			return a.showStatus(cmd, e, l, asJSON, resume)
		},
	}
	a.goalFlag(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.Flags().BoolVar(&resume, "resume", false, "print the block that a new session is given")
	cmd.MarkFlagsMutuallyExclusive("json", "resume")
	return cmd
}

func (a *app) showStatus(cmd *cobra.Command, e *engine.Engine, l *store.Ledger, asJSON, resume bool) error {
	status := e.Status(l)
	switch {
	case asJSON:
		return a.printJSON(status)
	case resume:
		a.show(e.ResumeBlock(cmd.Context(), e.WithClaims(l)))
	default:
		a.show(a.screen().Status(status, e.Now()))
	}
	return nil
}
