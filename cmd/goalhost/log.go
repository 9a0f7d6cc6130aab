package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

// maxLog is above the cap at which a gate's log is cut.
const maxLog = 64 << 20

func (a *app) logCommand() *cobra.Command {
	var asJSON bool
	var turn string
	cmd := a.onGoal(&cobra.Command{
		Use:     "log",
		Short:   "Show the goal's ledger: who did what, and each decision",
		Example: "  goalhost log\n  goalhost log --json\n  goalhost log --turn last",
		Args:    cobra.NoArgs,
	}, func(_ *cobra.Command, _ []string, e *engine.Engine, l *store.Ledger) error {
		events, readErr := e.Events(l)
		if turn != "" {
			return errors.Join(a.showTurn(e, events, turn, l.Goal.Iteration()), readErr)
		}
		return errors.Join(a.showEvents(events, asJSON), readErr)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one event a line")
	cmd.Flags().StringVar(&turn, "turn", "", "show the full gate output of turn `N`, of the baseline (0), or of the last")
	cmd.MarkFlagsMutuallyExclusive("json", "turn")
	return cmd
}

func (a *app) showEvents(events []goal.Event, asJSON bool) error {
	out, screen := bufio.NewWriter(a.stdout), a.screen()
	for _, event := range events {
		if !asJSON {
			fmt.Fprintln(out, screen.LogEntry(event))
		} else if err := json.NewEncoder(out).Encode(event); err != nil {
			return err
		}
	}
	return out.Flush()
}

func (a *app) showTurn(e *engine.Engine, events []goal.Event, turn string, last int) error {
	if turn == "last" {
		turn = strconv.Itoa(last)
	}
	at := slices.IndexFunc(events, func(e goal.Event) bool { return e.Evaluation != nil && strconv.Itoa(e.Evaluation.Iteration) == turn })
	if at < 0 {
		return fmt.Errorf("the ledger has no turn %q; give a number from 0 to %d, or last", turn, last)
	}
	a.show(a.screen().LogEntry(events[at]))
	for _, result := range events[at].Evaluation.Results {
		output := result.Detail
		if result.Log != "" {
			if log, err := text.ReadFile(result.Log, maxLog); err == nil {
				output = log
			} else if output != "" {
				output = "(The log is gone. These lines were kept in the ledger.)\n" + output
			}
		}
		if output != "" {
			a.printf("\n== %s %s ==\n%s", result.Name, views.Outcome(result.Status), strings.TrimRight(e.Mask(output), "\n"))
		}
	}
	return nil
}
