package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/sdk"
)

// Accept is a person's word. With item ids it settles those that have no gate,
// and lets the proposed gates of the others run. With none it waives what the
// gates and policies object to now, and lets every proposed gate run.
func (e *Engine) Accept(ctx context.Context, l *store.Ledger, ids []string) (goal.Event, error) {
	if err := e.personOnly("`goalhost accept`"); err != nil {
		return goal.Event{}, err
	}
	if state := l.Goal.State; state == goal.Met || state == goal.Draft {
		return goal.Event{}, fmt.Errorf("goal %s is %s, so there is nothing to accept; see `goalhost status`", l.ID, state)
	}
	if err := e.takeInbox(l, func(string) {}); err != nil {
		return goal.Event{}, err
	}
	event := goal.Event{Kind: goal.Accepted}
	if len(ids) == 0 {
		var err error
		if event.Findings, err = e.findings(ctx, l); err != nil {
			return event, err
		}
	}
	return e.record(l, func(g *goal.Goal) (_ goal.Event, err error) {
		if event.Items, err = acceptItems(g, ids); err == nil && len(event.Items)+len(event.Findings) == 0 {
			err = errors.New("there is nothing to accept; to settle an item that has no gate, name it: `goalhost accept ITEM`")
		}
		return event, err
	})
}

// findings runs the guards afresh, so that what is accepted is what is there.
func (e *Engine) findings(ctx context.Context, l *store.Ledger) ([]sdk.Finding, error) {
	judge := *e
	if !l.Goal.OwnedBy(e.Caller.ID) {
		// The person's terminal may be in another worktree than the agent.
		judge.Checkout.Root = l.Goal.Checkout()
	}
	r, err := judge.newRound(ctx, l.Goal, l.Dir, l.Goal.Iteration()+1)
	if err != nil {
		return nil, err
	}
	defer r.close()
	var findings []sdk.Finding
	for _, gate := range r.goal.Gates {
		result, _ := r.goal.Last.Result(gate.Name)
		if gate.Traits.Guard {
			result = r.runner.Run(ctx, gate)
		}
		for _, finding := range result.Findings {
			if result.Status != goal.Pass && !l.Goal.HasAccepted(finding) {
				findings = append(findings, finding)
			}
		}
	}
	for _, reason := range r.goal.Last.Objections {
		if finding := (sdk.Finding{ID: "policy-" + store.Key(reason), Text: reason}); !l.Goal.HasAccepted(finding) {
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

func acceptItems(g *goal.Goal, ids []string) ([]goal.Item, error) {
	if len(ids) == 0 {
		for _, item := range g.Items {
			if item.Proposed != "" {
				ids = append(ids, item.ID)
			}
		}
	}
	var items []goal.Item
	for _, id := range ids {
		item, ok := g.Item(id)
		switch {
		case !ok:
			return nil, goal.NoSuchItem(id)
		case item.Verify != "":
			return nil, fmt.Errorf("item %s has a gate, and only that can pass it; to drop the item, edit the brief and run `goalhost arm --from BRIEF`", item.ID)
		case item.Proposed != "":
			item.Verify, item.Proposed, item.Status = item.Proposed, "", goal.ItemOpen
		default:
			item.Settled, item.Status = true, goal.ItemPassed
		}
		item.Blocker = ""
		items = append(items, item)
	}
	return items, nil
}
