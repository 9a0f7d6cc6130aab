package engine

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/goalhost/goalhost/host/goal"
)

// prove runs as little as will show that the goal is not met, and everything,
// afresh, once it may be. Calling it again runs nothing twice.
func (r *round) prove(ctx context.Context) {
	r.runGates(ctx, r.mayWait)
	r.findItemInHand(ctx)
	if r.green() {
		r.runGates(ctx, holdFinal)
		r.sweepItems(ctx)
	}
	if r.green() {
		r.settleUngated(ctx)
	}
	if r.inHand == "" {
		r.askForGate()
	}
	if r.green() && len(r.goal.ItemsThatAre(goal.ItemPassed)) == len(r.goal.Items) {
		r.runGates(ctx, func(goal.Gate) (goal.Result, bool) { return goal.Result{}, false })
	}
}

// runGates runs each gate that has no fresh result yet, unless instead gives one to stand for it.
func (r *round) runGates(ctx context.Context, instead func(goal.Gate) (goal.Result, bool)) {
	known := map[string]goal.Result{}
	for _, gate := range r.goal.Gates {
		if result := r.results[gate.Name]; fresh(result) {
			known[gate.Name] = result
		} else if result, ok := instead(gate); ok {
			known[gate.Name] = result
		}
	}
	for at, result := range r.runner.RunAll(ctx, r.goal.Gates, known) {
		gate := r.goal.Gates[at]
		if len(gate.Inputs) > 0 {
			result.Inputs = r.seen.Inputs(gate.Inputs)
		}
		r.results[gate.Name] = result
	}
}

func fresh(r goal.Result) bool { return r.Status != "" && r.Status != goal.Skipped && !r.Remembered }

func holdFinal(gate goal.Gate) (goal.Result, bool) {
	return goal.Result{Name: gate.Name, Status: goal.Skipped, Summary: "runs once everything else passes"}, gate.Traits.Final
}

// mayWait also spares a gate that passed on the same inputs.
func (r *round) mayWait(gate goal.Gate) (goal.Result, bool) {
	last, _ := r.goal.Last.Result(gate.Name)
	if last.Status == goal.Pass && len(gate.Inputs) > 0 && r.goal.Last.Checkout == r.root && last.Inputs == r.seen.Inputs(gate.Inputs) {
		last.Remembered, last.DurationMS = true, 0
		return last, true
	}
	return holdFinal(gate)
}

// green says that nothing tried so far stands between the goal and its final gates.
func (r *round) green() bool {
	return r.inHand == "" && !slices.ContainsFunc(r.goal.Gates, func(gate goal.Gate) bool {
		status := r.results[gate.Name].Status
		return !gate.Optional && status != goal.Pass && status != goal.Skipped
	})
}

// try runs an item's gate once in a round, and says whether it passes.
func (r *round) try(ctx context.Context, item *goal.Item, gate goal.Gate) bool {
	result, tried := r.results[gate.Name]
	if !tried {
		result = r.runner.Run(ctx, gate)
		r.results[gate.Name] = result
		*item = item.Judged(result)
	}
	return result.Status == goal.Pass
}

// findItemInHand works down the list to the first item that still fails.
// Items in progress elsewhere are tried only when no other is left, and parked
// ones after those, in case a person has cleared the way.
func (r *round) findItemInHand(ctx context.Context) {
	r.inHand = ""
	for _, status := range []goal.ItemStatus{goal.ItemOpen, goal.ItemInProgress, goal.ItemParked} {
		for at := range r.goal.Items {
			item := &r.goal.Items[at]
			if item.Status == status && item.Verify != "" && !r.try(ctx, item, item.Gate()) && status != goal.ItemParked {
				r.inHand = item.ID
				return
			}
		}
	}
}

// sweepItems runs the items that passed at earlier stops.
func (r *round) sweepItems(ctx context.Context) {
	for at := range r.goal.Items {
		item := &r.goal.Items[at]
		if item.Status == goal.ItemPassed && item.Verify != "" && !r.try(ctx, item, item.Gate()) && r.inHand == "" {
			r.inHand = item.ID
		}
	}
}

// settleUngated puts the items that have no gate to the judge, if there is
// one: the open ones first, and those that it passed earlier once none fails.
func (r *round) settleUngated(ctx context.Context) {
	judge, ok := r.goal.Judge()
	if !ok {
		return
	}
	for _, passedEarlier := range []bool{false, true} {
		for at := range r.goal.Items {
			item := &r.goal.Items[at]
			if !ungated(*item) || (item.Status == goal.ItemPassed) != passedEarlier {
				continue
			}
			if !r.try(ctx, item, judgeOf(*item, judge)) {
				r.inHand = item.ID
				return
			}
		}
	}
}

func ungated(item goal.Item) bool {
	return item.Verify == "" && !item.Settled && item.Status != goal.ItemParked
}

func judgeOf(item goal.Item, judge goal.Gate) goal.Gate {
	with := map[string]any{}
	// With was checked at arming, and a map of JSON values always encodes.
	_ = json.Unmarshal(judge.With, &with)
	with["condition"] = "This item of the goal is done: " + item.Title
	if item.Source != "" {
		with["condition"] = with["condition"].(string) + " (see " + item.Source + ")"
	}
	judge.With, _ = json.Marshal(with)
	judge.Name, judge.Needs, judge.Run = item.GateName(), nil, ""
	return judge
}

// askForGate hands the agent an item that nothing can settle yet.
func (r *round) askForGate() {
	at := slices.IndexFunc(r.goal.Items, ungated)
	if _, judged := r.goal.Judge(); judged || at < 0 {
		return
	}
	item := r.goal.Items[at]
	summary := "it has no gate"
	if item.Proposed != "" {
		summary = "its gate came from a sandbox, and waits for a person to run `goalhost accept`"
	}
	r.inHand = item.ID
	r.results[item.GateName()] = goal.Result{Name: item.GateName(), Status: goal.Fail, Summary: summary}
}

// park sets an item aside, and says whether it was still in play.
func (r *round) park(id, reason string) bool {
	at := slices.IndexFunc(r.goal.Items, func(i goal.Item) bool { return i.ID == id && i.Status != goal.ItemParked })
	if at >= 0 {
		r.goal.Items[at].Status, r.goal.Items[at].Blocker = goal.ItemParked, reason
	}
	return at >= 0
}
