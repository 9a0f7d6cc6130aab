package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

func (a *app) itemCommand() *cobra.Command {
	return parentCommand(&cobra.Command{
		Use:     "item",
		Short:   "Work with the goal's worklist",
		Example: "  goalhost item list\n  goalhost item verify W-3",
	}, a.itemAddCommand(), a.itemVerifyCommand(), a.itemStartCommand(), a.itemParkCommand(), a.itemListCommand())
}

func (a *app) itemAddCommand() *cobra.Command {
	var verify string
	var paths []string
	cmd := a.onOwnGoal(&cobra.Command{
		Use:     "add NAME",
		Short:   "Add an item; none can be removed or weakened",
		Example: "  goalhost item add limiter --verify \"go test ./rl\" --path rl/",
		Args:    cobra.ExactArgs(1),
	}, func(_ *cobra.Command, args []string, e *engine.Engine, l *store.Ledger) error {
		r := e.NewItem(l, args[0], verify, paths)
		return a.record(e, l, r, fmt.Sprintf("Added item %s.", r.Item.ID))
	})
	cmd.Flags().Var(commandFlag(&verify), "verify", "the `command` that exits 0 once the item is done")
	cmd.Flags().StringArrayVar(&paths, "path", nil, "a `path` that the item is about")
	return cmd
}

func (a *app) itemVerifyCommand() *cobra.Command {
	var attach string
	cmd := a.onGoal(&cobra.Command{
		Use:     "verify ID",
		Short:   "Run an item's gate, or give it one; exit 1 if it fails",
		Example: "  goalhost item verify W-3\n  goalhost item verify W-4 --verify \"go test ./cache -run TestEvict\"",
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, args []string, e *engine.Engine, l *store.Ledger) error {
		result, r, err := e.VerifyItem(cmd.Context(), l, args[0], attach)
		if err != nil {
			return err
		}
		a.show(a.screen().Results([]goal.Result{result}))
		switch {
		case attach != "":
			return a.record(e, l, r, fmt.Sprintf("Item %s now has this gate, which fails as it should until the work is done.", r.Item.ID))
		case r.Passed && r.Branch != "":
			return a.record(e, l, r, fmt.Sprintf("Item %s passes on the unmerged branch %s. That is proof only once it is merged.", r.Item.ID, r.Branch))
		case r.Passed:
			return a.record(e, l, r, fmt.Sprintf("Item %s passed.", r.Item.ID))
		}
		if err := a.record(e, l, r, fmt.Sprintf("Item %s is not done; that is recorded as its blocker.", r.Item.ID)); err != nil {
			return err
		}
		return exitCode(1)
	})
	cmd.Flags().Var(commandFlag(&attach), "verify", "attach this `command` to an item that has no gate; once, and it must fail now")
	return cmd
}

func (a *app) itemStartCommand() *cobra.Command {
	return a.onGoal(&cobra.Command{
		Use:     "start ID",
		Short:   "Mark an item as in progress, so that the next action skips it",
		Example: "  goalhost item start W-5",
		Args:    cobra.ExactArgs(1),
	}, func(_ *cobra.Command, args []string, e *engine.Engine, l *store.Ledger) error {
		return a.record(e, l, goal.Report{Kind: goal.ItemStarted, Item: goal.Item{ID: args[0]}}, fmt.Sprintf("Item %s is in progress.", args[0]))
	})
}

func (a *app) itemParkCommand() *cobra.Command {
	var reason string
	cmd := a.onOwnGoal(&cobra.Command{
		Use:     "park ID REASON",
		Short:   "Set an item aside; the goal cannot be met without it",
		Example: "  goalhost item park W-7 \"needs the staging credentials\"",
		Args:    cobra.MinimumNArgs(1),
	}, func(_ *cobra.Command, args []string, e *engine.Engine, l *store.Ledger) error {
		reason = strings.TrimSpace(strings.Join(append(args[1:], reason), " "))
		return a.record(e, l, goal.Report{Kind: goal.ItemSetAside, Item: goal.Item{ID: args[0]}, Reason: reason}, fmt.Sprintf("Item %s is parked.", args[0]))
	})
	cmd.Flags().StringVar(&reason, "reason", "", "the reason, if not given as an argument")
	return cmd
}

func (a *app) itemListCommand() *cobra.Command {
	var asJSON bool
	cmd := a.onGoal(&cobra.Command{
		Use:     "list",
		Short:   "List the items, with their statuses",
		Example: "  goalhost item list",
		Args:    cobra.NoArgs,
	}, func(_ *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		items := append([]goal.Item{}, e.Masked(*e.WithClaims(l)).Items...)
		if asJSON {
			return a.printJSON(items)
		}
		if len(items) == 0 {
			a.printf("Goal %s has no items. Add one with `goalhost item add NAME --verify CMD`.", l.ID)
		}
		a.show(a.screen().Items(items))
		return nil
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}
