package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// pluginRow is a type that the config may name. Kind is empty where the plugin was not asked, or did not say.
type pluginRow struct {
	Type    string `json:"type"`
	Kind    sdk.Op `json:"kind"`
	Runtime string `json:"runtime"`
	Source  string `json:"source,omitempty"`
	About   string `json:"about"`
}

func (a *app) pluginListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the built-in types and the configured plugins",
		Example: "  goalhost plugin list\n  goalhost plugin list --json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			e, err := a.engine()
			if err != nil {
				return err
			}
			rows, err := pluginRows(cmd.Context(), e)
			if err != nil {
				return err
			}
			if asJSON {
				return a.printJSON(rows)
			}
			table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "TYPE\tKIND\tRUNTIME\tABOUT")
			for _, row := range rows {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", text.Line(row.Type, 80), text.Line(string(row.Kind), 20), row.Runtime, text.Line(row.About, 400))
			}
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON array")
	return cmd
}

func pluginRows(ctx context.Context, e *engine.Engine) (rows []pluginRow, err error) {
	cfg, err := config.Load(e.Checkout.Root, e.Env, config.Flags{})
	if err != nil {
		return nil, err
	}
	for _, h := range slices.Concat(e.Linked, e.Served) {
		rows = append(rows, pluginRow{Type: h.Name, Kind: h.Op, Runtime: "built-in", About: h.Summary})
	}
	slices.SortStableFunc(rows, func(a, b pluginRow) int { return cmp.Compare(a.Kind, b.Kind) })
	host := e.Plugins(goal.Contract{Plugins: cfg.Plugins}, e.Checkout.Root, true)
	defer host.Close()
	for _, name := range slices.Sorted(maps.Keys(cfg.Plugins)) {
		p := cfg.Plugins[name]
		row := pluginRow{Type: name, Runtime: string(p.Runtime), Source: p.Source, About: pathInConfig(e, p.Source)}
		var handlers []sdk.Description
		if p.Digest, err = plugin.Digest(p); err == nil && p.Runtime == goal.WASM {
			handlers, err = host.Handlers(ctx, name)
		}
		if err != nil {
			row.About = err.Error()
		} else if plugin.NeedsConsent(e.Dirs, p) {
			row.About += ", which needs your consent"
		}
		if len(handlers) == 0 {
			rows = append(rows, row)
		}
		for _, h := range handlers {
			if row.Kind, row.About = h.Op, h.Summary; len(handlers) > 1 {
				row.Type = name + "/" + h.Name
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}
