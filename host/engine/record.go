package engine

import (
	"cmp"
	"strings"

	"github.com/goalhost/goalhost/host/brief"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/records"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

// record is the one way into a ledger. decide sees the latest state, and
// returns the event, or none. The copies in the project and the person's
// notification follow.
func (e *Engine) record(l *store.Ledger, decide func(*goal.Goal) (goal.Event, error)) (goal.Event, error) {
	damaged := l.Damage != ""
	event, err := l.Append(e.Now(), func(g *goal.Goal) (goal.Event, error) {
		event, err := decide(g)
		event.By, event.Reason = cmp.Or(event.By, e.Caller.Actor), e.Mask(event.Reason)
		return event, err
	})
	if err != nil {
		return event, err
	}
	if event.Kind != "" {
		// The copies are for reading: a project that cannot take them must not end the goal.
		_ = e.copyToProject(l, event, damaged)
	}
	if concernsPerson(event) || damaged && l.Goal.State == goal.Errored {
		e.notify(&l.Goal, event)
	}
	return event, nil
}

// recordIf records event if the latest state satisfies when.
func (e *Engine) recordIf(l *store.Ledger, when func(*goal.Goal) bool, event goal.Event) (recorded bool, err error) {
	event, err = e.record(l, func(g *goal.Goal) (goal.Event, error) {
		if !when(g) {
			return goal.Event{}, nil
		}
		return event, nil
	})
	return event.Kind != "" && err == nil, err
}

func always(*goal.Goal) bool    { return true }
func running(g *goal.Goal) bool { return g.State.Running() }

// filesOf returns a goal's files in a checkout.
func filesOf(g *goal.Goal, root string) records.Goal {
	return records.Goal{Root: root, ID: g.ID, Named: g.Records}
}

func briefPath(g *goal.Goal) string { return filesOf(g, g.Project).BriefPath() }

func (e *Engine) copyToProject(l *store.Ledger, event goal.Event, whole bool) error {
	g := &l.Goal
	if g.Project == "" {
		return nil
	}
	files := filesOf(g, g.Project)
	if event.Contract != nil || event.Limits != nil || len(event.Items) > 0 || !exists(files.BriefPath()) {
		if err := files.WriteBrief(e.Mask(brief.Write(g.Contract, g.Items))); err != nil {
			return err
		}
	}
	if !whole && files.AppendLedger(e.Mask(views.LedgerEntry(event))) == nil {
		return nil
	}
	events, _ := l.Events()
	var page strings.Builder
	page.WriteString(views.LedgerHead(g))
	for _, event := range events {
		page.WriteString(views.LedgerEntry(event))
	}
	return files.WriteLedger(e.Mask(page.String()))
}
