package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
)

// previous returns the goal that a new one follows in its session, and
// refuses an agent that would use a new goal to get round the last.
func (e *Engine) previous(objective string, terms Terms) (*store.Ledger, error) {
	if e.Env.Get(RunVariable) != "" {
		return nil, errors.New("an agent that `goalhost run` drives cannot arm another goal; use `goalhost item add`, or escalate")
	}
	if e.Caller.Actor == goal.Agent {
		if err := e.checkMayFollow(); err != nil {
			return nil, err
		}
	}
	if terms.Driven {
		return nil, nil
	}
	if l := e.forSession(terms.Session).lastArmed(); l != nil {
		return l, nil
	}
	// The same objective again, before any session took it, is a correction and not a second goal.
	waiting, _ := e.inProject(store.UnclaimedIn, recentGoals)
	for _, l := range waiting {
		if g := &l.Goal; e.Caller.Actor == goal.Person && g.Unclaimed() && g.Iteration() == 0 && g.Objective == objective && e.isHere(g) {
			return l, nil
		}
	}
	return nil, nil
}

// lastArmed returns the calling session's latest goal that is no draft, or nil.
func (e *Engine) lastArmed() *store.Ledger {
	// A goal that cannot be read is no reason to refuse its replacement.
	ledgers, _ := e.sessionGoals()
	if e.Caller.ID == "" && e.Caller.Agent != "" {
		ledgers, _ = e.recent()
		ledgers = slices.DeleteFunc(ledgers, func(l *store.Ledger) bool { return l.Goal.Owner.Agent != e.Caller.Agent || l.Goal.Owner.Gone })
	}
	return current(slices.DeleteFunc(ledgers, func(l *store.Ledger) bool { return l.Goal.State == goal.Draft }))
}

func (e *Engine) checkMayFollow() error {
	l := e.lastArmed()
	if l == nil {
		return nil
	}
	g := &l.Goal
	correcting := g.State.Running() && g.ArmedBy == goal.Agent && g.Iteration() == 0
	if g.State == goal.Met || g.Spoke || correcting {
		return nil
	}
	return fmt.Errorf("goal %s is %s, and an agent cannot follow it with another until the person has spoken; tell the person, or run `goalhost escalate \"why\"`", g.ID, g.State)
}

// remarksOn returns what the person should hear, when the new goal is met, of the one before.
func (e *Engine) remarksOn(previous *store.Ledger) []string {
	if previous == nil || previous.Goal.State == goal.Met || e.Caller.Actor != goal.Agent {
		return nil
	}
	g := &previous.Goal
	did := "replaced"
	if g.State == goal.Cancelled && g.ChangedBy != goal.Agent {
		return nil
	} else if g.State == goal.Cancelled {
		did = "cancelled"
	}
	return append(slices.Clip(g.Remarks), fmt.Sprintf("the agent itself %s the unmet goal %s (%s).", did, g.ID, text.Line(g.Objective, 120)))
}

// takenAsGiven words what the checkout's last goal still objected to, which a new baseline no longer sees.
func (e *Engine) takenAsGiven() string {
	recent, _ := e.recent() // A goal that cannot be read objects to nothing.
	at := slices.IndexFunc(recent, func(l *store.Ledger) bool { return l.Goal.State != goal.Draft })
	if at < 0 || !e.isHere(&recent[at].Goal) {
		return ""
	}
	last := &recent[at].Goal
	var objections []string
	for _, result := range last.Failing() {
		for _, finding := range result.Findings {
			if !last.HasAccepted(finding) {
				objections = append(objections, finding.Text)
			}
		}
	}
	if len(objections) == 0 {
		return ""
	}
	return fmt.Sprintf("this goal takes the files as they were when it was armed, though goal %s had objected: %s", last.ID, text.Line(strings.Join(objections, "; "), 400))
}

// retire ends the session's earlier goal, since a session has one at a time, and returns its id if it was unfinished.
func (e *Engine) retire(previous *store.Ledger, successor goal.Goal) (string, error) {
	if previous == nil {
		return "", nil
	}
	unfinished := func(g *goal.Goal) bool { return !g.State.Ended() || g.State == goal.Interrupted }
	replaced, err := e.recordIf(previous, unfinished, goal.Event{Kind: goal.Replaced, State: goal.Cancelled, Reason: "replaced by goal " + successor.ID})
	if err == nil {
		e.Store.Unlist(store.OfSession(previous.Goal.Owner.Session), previous.ID)
	}
	if !replaced {
		return "", err
	}
	return previous.ID, nil
}
