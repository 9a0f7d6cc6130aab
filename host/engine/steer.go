package engine

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/agent/setup"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

var errContractLost = errors.New("the goal's contract was lost with its files; arm it again")

// Pause stops holding the agent, and the deadline's clock. A running gate is ended.
func (e *Engine) Pause(l *store.Ledger) error {
	return e.steer(l, func(g *goal.Goal) (goal.Event, error) {
		if g.State == goal.Paused {
			return goal.Event{}, nil
		} else if !g.State.Running() && g.State != goal.Interrupted {
			return goal.Event{}, fmt.Errorf("goal %s is %s, so there is nothing to pause; see `goalhost status`", g.ID, g.State)
		}
		return goal.Event{Kind: goal.Steered, State: goal.Paused, Reason: "paused by the " + string(e.Caller.Actor)}, nil
	})
}

// Disarm cancels the goal. A running gate is ended.
func (e *Engine) Disarm(l *store.Ledger) error {
	return e.steer(l, func(g *goal.Goal) (goal.Event, error) {
		if g.State.Closed() {
			return goal.Event{}, nil
		}
		return goal.Event{Kind: goal.Steered, State: goal.Cancelled, Reason: "cancelled by the " + string(e.Caller.Actor)}, nil
	})
}

// RestoreSettings undoes what arming changed in the agents' settings, unless a goal, which it then names, still needs it.
func (e *Engine) RestoreSettings() (edits []setup.Edit, neededBy string, err error) {
	if err := e.personOnly("--remove"); err != nil {
		return nil, "", err
	}
	if others, err := e.others(); err != nil {
		return nil, "", err
	} else if len(others) > 0 {
		return nil, others[0].ID, nil
	}
	if edits, err = e.Setup().Restore(); err != nil {
		return nil, "", err
	}
	return edits, "", e.Setup().Apply(edits)
}

// Resume sets a goal running again, with any new budget. MaxIterations is the
// new total, and Deadline counts from now.
func (e *Engine) Resume(l *store.Ledger, budget goal.Limits) error {
	return e.takeOver(l, budget, func(g *goal.Goal) (goal.Owner, error) {
		if e.Caller.ID != "" && (g.OwnedBy(e.Caller.ID) || g.Unclaimed() || abandoned(g)) {
			return e.owner(g), nil
		}
		owner := g.Owner
		if abandoned(g) && owner.Session == "" {
			owner = goal.Owner{}
		} else if abandoned(g) {
			// Its own session may come back, and so may the next that begins here.
			owner = goal.Owner{Agent: owner.Agent, Session: owner.Session, Gone: true}
		}
		return owner, nil
	})
}

// Adopt gives a goal to a session: the one named, else the caller's, else the next to begin in the project.
// An interrupted goal goes on; any other keeps its state.
func (e *Engine) Adopt(l *store.Ledger, session string) error {
	if e.Env.Get(RunVariable) != "" {
		return errors.New("`goalhost run` holds this agent, so it cannot adopt a goal; go on with the work, or escalate")
	}
	heir := e.forSession(session)
	if own := heir.lastArmed(); own != nil && own.ID != l.ID && own.Goal.State.Running() {
		return fmt.Errorf("the session is held by goal %s; finish that first, or have a person disarm it", own.ID)
	}
	return e.steer(l, func(g *goal.Goal) (goal.Event, error) {
		owner := heir.owner(g)
		event := goal.Event{Kind: goal.Claimed, Owner: &owner, Reason: "adopted"}
		switch {
		case g.State.Closed() || g.State == goal.Draft:
			return event, fmt.Errorf("goal %s is %s, so there is nothing to adopt; see `goalhost status`", g.ID, g.State)
		case heir.Caller.ID != e.Caller.ID && e.Caller.Actor == goal.Agent:
			return event, e.personOnly("giving a goal to another session")
		case g.State == goal.Interrupted:
			event.Kind, event.State = goal.Resumed, goal.Active
		}
		if owner.Session != "" {
			owner.Agent = cmp.Or(owner.Agent, g.Owner.Agent, g.Agent)
		}
		return event, nil
	})
}

func abandoned(g *goal.Goal) bool { return g.Owner.Gone || !alive(g.Owner) }

// takeOver resumes a goal under the owner that pick returns.
func (e *Engine) takeOver(l *store.Ledger, budget goal.Limits, pick func(*goal.Goal) (goal.Owner, error)) error {
	if budget != (goal.Limits{}) {
		if err := e.personOnly("a new budget"); err != nil {
			return err
		}
	}
	return e.steer(l, func(g *goal.Goal) (goal.Event, error) {
		owner, err := pick(g)
		if err == nil {
			err = e.checkResumable(g, owner)
		}
		if err != nil || g.State.Running() && owner == g.Owner && budget == (goal.Limits{}) {
			return goal.Event{}, err
		}
		event := goal.Event{Kind: goal.Resumed, State: goal.Active, Owner: &owner}
		if g.State == goal.NeedsPerson {
			// The person has cleared the way, so the agent gets to work on them again.
			for _, item := range g.ItemsThatAre(goal.ItemParked) {
				item.Status = goal.ItemOpen
				event.Items = append(event.Items, item)
			}
		}
		if budget != (goal.Limits{}) {
			if budget.Deadline != 0 {
				budget.Deadline += goal.Duration(g.Elapsed(e.Now()))
			}
			limits := g.Limits.With(budget)
			event.Limits = &limits
		}
		after := g.Apply(goal.Event{Limits: event.Limits})
		if flags := views.BudgetFlags(&after, e.Now()); len(flags) > 0 {
			return event, fmt.Errorf("goal %s has no budget left after %d turns; a person can give it more, as with `%s`", g.ID, g.Iteration(), strings.Join(flags, " "))
		}
		return event, nil
	})
}

func (e *Engine) checkResumable(g *goal.Goal, owner goal.Owner) error {
	switch {
	case g.State == goal.Met:
		return fmt.Errorf("goal %s is met, so there is nothing to resume; arm a new goal", g.ID)
	case g.Objective == "":
		return errContractLost
	case e.Caller.Actor == goal.Agent && !g.State.Running() && g.State != goal.Interrupted && !g.Spoke:
		return e.personOnly("resuming a goal that is " + string(g.State))
	}
	if own := e.forSession(owner.Session).lastArmed(); owner.Session != "" && own != nil && own.ID != g.ID && own.Goal.State.Running() {
		return fmt.Errorf("its session is now held by goal %s; disarm that one first", own.ID)
	}
	return nil
}

// steer records a change that must take effect at once, and so cannot wait in an inbox.
func (e *Engine) steer(l *store.Ledger, decide func(*goal.Goal) (goal.Event, error)) error {
	_, err := e.record(l, decide)
	if store.Unwritable(err) {
		return fmt.Errorf("%w; run this outside any sandbox, with a state folder that can be written", err)
	}
	return err
}
