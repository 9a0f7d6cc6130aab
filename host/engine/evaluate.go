package engine

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/policy"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
	"github.com/goalhost/goalhost/sdk"
)

var (
	// errSteered ends an evaluation whose goal was paused, cancelled or adopted under it.
	errSteered = errors.New("the goal was steered during the evaluation")
	// errOutdated asks for another evaluation, since an item or a budget arrived during this one.
	errOutdated = errors.New("the goal changed during the evaluation")
)

// maxAttempts bounds how often one stop is evaluated anew.
const maxAttempts = 5

// turn is one stop of the agent that owns a goal.
type turn struct {
	*Engine
	ledger *store.Ledger
	event  agent.Event
	stop   goal.Stop
	owner  goal.Owner
	rules  func() (*policy.Policy, error)
	// committed says that the stop is in the ledger.
	committed bool
}

// evaluate runs the gates, has the policies decide, and records the decision.
// It returns an instruction only if that turn is durably counted and the goal goes on.
func (t *turn) evaluate(ctx context.Context) (instruction string, err error) {
	contract := t.ledger.Goal.Contract
	t.rules = sync.OnceValues(func() (*policy.Policy, error) { return policy.Load(contract.Rego, contract.PolicyData) })
	// Compiling overlaps with git and the gates. Whoever needs the result asks again, and gets any panic too.
	go func() {
		defer func() { _ = recover() }()
		_, _ = t.rules()
	}()

	ctx, done := t.untilSteered(ctx)
	defer done()
	for range maxAttempts {
		if instruction, err = t.attempt(ctx); !errors.Is(err, errOutdated) {
			break
		}
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return instruction, err
}

func (t *turn) attempt(ctx context.Context) (instruction string, err error) {
	before := t.ledger.Goal
	before.Owner = t.owner
	event, cursor := t.policyEvent(&before, t.event)
	if reason, err := t.reasonToWait(ctx, &before, event); err != nil {
		return "", err
	} else if reason != "" {
		return "", t.commit(&before, goal.Event{State: goal.Waiting, Reason: reason})
	}

	r, err := t.newRound(ctx, before, t.ledger.Dir, before.Iteration()+1)
	if err != nil {
		return "", err
	}
	defer r.close()
	r.keepTurnLogs()
	r.session = &sdk.Session{ID: t.event.ID, Hooked: t.Caller.Hooked, PermissionMode: t.event.PermissionMode, LastMessage: event.LastMessage, Usage: event.Usage}
	defer t.showRunning(r)()

	question, decision, parked, err := t.decide(ctx, r, event)
	if err != nil {
		return "", err
	}
	ev := r.evaluation()
	ev.Rule, ev.KeepGoing, ev.Warnings = decision.Rule, t.maskAll(decision.KeepGoing), t.maskAll(decision.Warn)
	ev.Objections, ev.Usage, ev.UsageCursor = t.maskAll(decision.Objections()), event.Usage, cursor
	if err := t.commit(&before, goal.Event{State: goal.State(decision.State), Reason: decision.Reason, Evaluation: ev, Items: r.goal.Items}); err != nil {
		return "", err
	}
	t.ledger.KeepInput(question)
	// If this is lost, the next stop only sees more progress than there was.
	_ = r.seen.Settle()

	g := &t.ledger.Goal
	if !g.State.Running() {
		return "", nil
	}
	hold := views.Hold{Brief: briefPath(g), Firm: decision.Firm, LastTurns: decision.LastTurns, Flaky: decision.Flaky, Parked: parked}
	return t.Mask(views.Instruction(g, hold, t.Now())), nil
}

func (t *turn) reasonToWait(ctx context.Context, g *goal.Goal, event sdk.PolicyEvent) (string, error) {
	if len(event.BackgroundTasks) == 0 {
		return "", nil
	}
	rules, err := t.rules()
	if err != nil {
		return "", err
	}
	return rules.Wait(ctx, policyInput(g, g.Iteration()+1, event, t.Now()))
}

// decide proves what it can and asks the policies; when they park an item, it goes on to the next.
func (t *turn) decide(ctx context.Context, r *round, event sdk.PolicyEvent) (q store.KeptInput, d policy.Decision, parked []string, err error) {
	for {
		r.prove(ctx)
		if err := ctx.Err(); err != nil {
			return q, d, nil, err
		}
		rules, err := t.rules()
		if err == nil {
			q, err = r.question(ctx, event, t.Now())
		}
		if err == nil {
			d, err = rules.Decide(ctx, q.Input, q.Modules)
		}
		if err != nil || d.Park == "" {
			return q, d, parked, err
		}
		if !r.park(d.Park, d.Reason) {
			return q, d, nil, fmt.Errorf("the policy parked %s, which is not in play; report this as a bug", d.Park)
		}
		parked = append(parked, d.Park)
	}
}

// commit records the stop, unless the goal has moved on from the state in which it was judged.
func (t *turn) commit(judged *goal.Goal, event goal.Event) error {
	_, err := t.record(t.ledger, func(g *goal.Goal) (goal.Event, error) {
		switch {
		case !t.stillHolds(g):
			return event, errSteered
		case g.Revision != judged.Revision && event.State.Ended():
			return event, errOutdated
		}
		event.Kind, event.Stop, event.Items = goal.Stopped, &t.stop, changedItems(judged, g, event.Items)
		if t.owner != g.Owner {
			event.Owner = &t.owner
		}
		return event, nil
	})
	t.committed = err == nil
	return err
}

func (t *turn) stillHolds(g *goal.Goal) bool {
	if t.owner.Driven {
		return g.State.Running() && g.Owner.Driven && g.Owner.PID == t.owner.PID
	}
	return g.State.Running() && g.OwnedBy(t.owner.Session)
}

// changedItems returns the items that the round changed and nobody else has.
func changedItems(judged, latest *goal.Goal, after []goal.Item) []goal.Item {
	var changed []goal.Item
	for at, item := range after {
		if was := judged.Items[at]; !reflect.DeepEqual(item, was) && reflect.DeepEqual(latest.Items[at], was) {
			changed = append(changed, item)
		}
	}
	return changed
}
