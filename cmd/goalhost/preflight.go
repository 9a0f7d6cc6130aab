package main

import (
	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/preflight"
)

func (a *app) preflightCommand() *cobra.Command {
	var order orderFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "preflight [OBJECTIVE]",
		Short:   "Find what would end a run silently, and change nothing",
		Long:    "Run the checks that `goalhost arm` would, and exit with 1 if one blocks.\nWithout an objective, check the machine and the project's defaults.",
		Example: "  goalhost preflight\n  goalhost preflight \"Fix the build\" --verify \"go test ./...\" --unattended --json",
		Args:    oneObjective,
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			g, err := a.plan(cmd, e, &order, args)
			if err != nil {
				return err
			}
			ready, err := e.Preflight(cmd.Context(), &g, engine.Terms{OnlyLook: true, Consent: a.consent(order.yes)})
			if err != nil {
				return err
			}
			ok := len(preflight.Blocking(ready.Checks)) == 0
			if asJSON {
				err = a.printJSON(map[string]any{"ok": ok, "checks": ready.Checks})
			} else {
				a.show(a.screen().Results(ready.Checks))
			}
			if err == nil && !ok {
				return exitCode(1)
			}
			return err
		},
	}
	order.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}
