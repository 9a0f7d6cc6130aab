package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/config/starter"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/preflight"
	"github.com/goalhost/goalhost/host/proc"
	"github.com/goalhost/goalhost/host/store"
)

// Arming is how far arming got. It is worth showing beside an error too.
type Arming struct {
	Readiness
	// Goal is as armed or, in a dry run, as it would be.
	Goal goal.Goal
	// Ledger is nil unless the goal was armed.
	Ledger *store.Ledger
	// Brief is the path of brief.md, and Files lists all that arming writes.
	Brief string
	Files []string
	// Applied says that the Edits were made.
	Applied bool
	// AlreadyPasses says that no gate or item failed at the baseline.
	AlreadyPasses bool
	// Inherited is what the last goal objected to and this one cannot see, or "".
	Inherited string
	// Replaced is the session's earlier goal, if that was still unfinished.
	Replaced string
}

// Arm starts a planned goal, or a draft. It never arms past a failed check.
func (e *Engine) Arm(ctx context.Context, g goal.Goal, terms Terms) (a Arming, err error) {
	if err := checkObjective(g.Objective); err != nil {
		return a, err
	}
	previous, err := e.previous(g.Objective, terms)
	if err != nil {
		return a, err
	}
	a.Readiness, err = e.Preflight(ctx, &g, terms)
	a.Goal, a.Brief = g, briefPath(&g)
	a.Files = []string{e.Store.GoalDir(g.ID), a.Brief, filesOf(&g, g.Project).LedgerPath()}
	for _, edit := range a.Edits {
		if !slices.Contains(a.Files, edit.Path) {
			a.Files = append(a.Files, edit.Path)
		}
	}
	hide, hideErr := starter.HideLocalFile(g.Project)
	for _, addition := range hide.Additions {
		a.Files = append(a.Files, filepath.Join(g.Project, addition.File))
	}
	if err = cmp.Or(err, hideErr); err != nil {
		return a, err
	}
	if blocking := preflight.Blocking(a.Checks); len(blocking) > 0 {
		return a, fmt.Errorf("not armed, as preflight failed (%s); fix what it says above (a person can waive most false alarms with --skip-check NAME)", strings.Join(goal.Names(blocking), ", "))
	}
	if terms.DryRun {
		return a, nil
	}
	if err := hide.Apply(); err != nil {
		return a, err
	}
	if err := e.Setup().Apply(a.Edits); err != nil {
		return a, err
	}
	a.Applied = true
	return a, e.launch(ctx, &a, terms, previous)
}

// launch takes the baseline and records the goal. Until that last step there is no goal.
func (e *Engine) launch(ctx context.Context, a *Arming, terms Terms, previous *store.Ledger) error {
	g := a.Goal
	a.Inherited = e.takenAsGiven()
	l, err := e.Store.Create(g.ID)
	if err != nil {
		return err
	}
	g.Owner = e.firstOwner(&g, terms)
	r, err := e.baseline(ctx, g, l.Dir)
	if err != nil {
		if g.State != goal.Draft {
			e.Discard(l, &g)
		}
		return err
	}
	event := goal.Event{
		Kind: goal.Armed, State: goal.Active, Contract: &g.Contract, Owner: &g.Owner,
		Items: r.goal.Items, Evaluation: r.evaluation(), Remarks: e.remarksOn(previous),
	}
	if a.Inherited != "" {
		event.Remarks = append(event.Remarks, a.Inherited)
	}
	if _, err := e.record(l, func(latest *goal.Goal) (goal.Event, error) {
		if latest.State != "" && latest.State != goal.Draft {
			return event, fmt.Errorf("goal %s is already %s; see `goalhost status`", g.ID, latest.State)
		}
		return event, nil
	}); err != nil {
		return err
	}
	_, judged := g.Judge()
	a.Ledger, a.Goal, a.AlreadyPasses = l, l.Goal, r.green() && !judged
	a.Replaced, err = e.retire(previous, g)
	e.prune(g.Repo)
	return err
}

func (e *Engine) firstOwner(g *goal.Goal, terms Terms) goal.Owner {
	if terms.Driven {
		return driver(g.Agent, "")
	}
	owner := e.forSession(terms.Session).owner(g)
	if owner.Session == "" && g.Owner.Session != "" {
		// A draft that a person starts from a terminal goes to the session that wrote it.
		owner = g.Owner
		owner.Gone = abandoned(g)
	}
	if owner.Session != "" {
		owner.Agent = cmp.Or(owner.Agent, g.Agent)
		owner.Transcript = cmp.Or(owner.Transcript, transcript.Find(agent.Session{Agent: owner.Agent, ID: owner.Session}, e.Env))
	}
	return owner
}

// driver is this process as a goal's owner.
func driver(agentName, session string) goal.Owner {
	return goal.Owner{Agent: agentName, Session: session, Driven: true, PID: os.Getpid(), Process: proc.Identify(os.Getpid())}
}

// baseline records the checkout as it is, and runs the gates once on it.
func (e *Engine) baseline(ctx context.Context, g goal.Goal, dir string) (*round, error) {
	tracker, err := e.tracker(&g, dir)
	if err == nil {
		err = tracker.Begin(ctx)
	}
	if err != nil {
		return nil, err
	}
	r, err := e.newRound(ctx, g, dir, 0)
	if err != nil {
		return nil, err
	}
	defer r.close()
	r.keepTurnLogs()
	r.runGates(ctx, holdFinal)
	r.findItemInHand(ctx)
	if ctx.Err() != nil {
		return nil, errors.New("not armed, as the baseline was interrupted; arm the goal again")
	}
	if err := r.checkRed(); err != nil {
		return nil, err
	}
	return r, r.seen.Settle()
}

// checkRed refuses a gate that must start red, and is not known to.
func (r *round) checkRed() error {
	for _, gate := range r.goal.Gates {
		switch result := r.results[gate.Name]; {
		case !gate.MustStartRed:
		case result.Status == goal.Pass:
			return fmt.Errorf("the gate %s passes already, so it cannot show that anything was fixed; name something that fails now", gate.Name)
		case result.Status == goal.CouldNotRun:
			return fmt.Errorf("the gate %s could not run, so it is not known to be red: %s; mend that, and arm again", gate.Name, result.Summary)
		}
	}
	return nil
}

// Discard removes a goal, with its files in the project.
func (e *Engine) Discard(l *store.Ledger, g *goal.Goal) {
	// What cannot be removed is pruned later.
	_ = e.Store.Remove(l)
	filesOf(g, g.Project).Remove()
}
