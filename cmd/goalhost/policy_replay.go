package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/policy"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
)

func (a *app) policyReplayCommand() *cobra.Command {
	t := &policyTrial{app: a}
	return t.withFlags(a.onGoal(&cobra.Command{
		Use:     "replay [PATH...]",
		Short:   "Show what the policies would have decided at each stop of a goal",
		Example: "  goalhost policy replay\n  goalhost policy replay drafts/budget.rego --json",
	}, t.replay))
}

func (t *policyTrial) replay(cmd *cobra.Command, paths []string, e *engine.Engine, l *store.Ledger) error {
	p, files, err := t.policies(e, l.Goal.Contract, paths)
	if err != nil {
		return err
	}
	countsLines := slices.ContainsFunc(files, func(f goal.RegoFile) bool { return strings.Contains(f.Source, "changed_lines") })
	if countsLines && len(l.Goal.Rego)+len(l.Goal.PolicyModules) == 0 {
		fmt.Fprintln(t.stderr, "note: this goal was armed with no policy, so its lines were not counted, and input.changed_lines is 0")
	}
	events, errEvents := l.Events()
	inputs, errInputs := l.Inputs()
	if err := cmp.Or(errEvents, errInputs); err != nil {
		return err
	}
	stops, err := p.Replay(cmd.Context(), events, inputs)
	switch {
	case err != nil:
		return err
	case len(stops) == 0:
		return fmt.Errorf("goal %s has no recorded stop; try `goalhost policy eval`, or pick another goal with --goal", l.ID)
	case t.asJSON:
		return t.printJSON(stops)
	}
	t.showReplay(stops)
	return nil
}

func (t *policyTrial) showReplay(stops []policy.Replayed) {
	differing, ended := 0, ""
	for _, stop := range stops {
		was, is := outcomeOf(stop.Recorded), outcomeOf(stop.Decision)
		if !stop.Differs() {
			t.printf("stop %d: %s, as recorded", stop.Iteration, is)
			continue
		}
		differing++
		t.printf("stop %d: %s → %s: %s", stop.Iteration, was, is, stop.Decision.Reason)
		t.showMessages(stop.Decision)
		if ended == "" && was == "continue" && stop.Decision.State != policy.Active {
			ended = fmt.Sprintf(" The run would have ended at stop %d, as %s.", stop.Iteration, is)
		}
	}
	t.printf("%d of %s would differ.%s", differing, text.Count(len(stops), "stop"), ended)
}
