package engine

import (
	"errors"
	"fmt"

	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/records"
	"github.com/goalhost/goalhost/host/store"
)

// Report records what the agent says. From a sandbox that can write only the
// project it is left there for the next hook, and queued is true.
func (e *Engine) Report(l *store.Ledger, r goal.Report) (queued bool, err error) {
	r = r.Mapped(e.Mask)
	if err = e.takeInbox(l, func(string) {}); err == nil {
		_, err = e.record(l, func(g *goal.Goal) (goal.Event, error) { return g.Take(r) })
	}
	if !store.Unwritable(err) {
		return false, err
	}
	if _, err := e.WithClaims(l).Take(r); err != nil {
		return false, err
	}
	root, err := e.workplace(&l.Goal)
	if err == nil {
		err = inbox(&l.Goal, root).Put(r, e.Now())
	}
	if err != nil {
		return false, fmt.Errorf("neither the state folder nor the project can be written: %w; tell the person in your reply", err)
	}
	return true, nil
}

func inbox(g *goal.Goal, root string) records.Inbox[goal.Report] {
	return records.InboxOf[goal.Report](filesOf(g, root))
}

// inboxes has one for each checkout of the repository, since a subagent's sandbox is its own worktree.
func inboxes(g *goal.Goal) []records.Inbox[goal.Report] {
	if g.Project == "" {
		return nil
	}
	all := []records.Inbox[goal.Report]{inbox(g, g.Project)}
	for _, other := range (checkout.Checkout{Root: g.Project}).Worktrees() {
		all = append(all, inbox(g, other.Path))
	}
	return all
}

func claimEvent(g *goal.Goal, letter records.Letter[goal.Report]) (goal.Event, error) {
	if letter.Err != nil {
		return goal.Event{}, letter.Err
	}
	letter.Content.Sandboxed = true
	event, err := g.Take(letter.Content)
	event.By, event.Claim = goal.Agent, letter.Name
	return event, err
}

// takeInbox moves the reports from a sandbox into the ledger, and tells the person what needs them.
func (e *Engine) takeInbox(l *store.Ledger, tell func(string)) error {
	for _, in := range inboxes(&l.Goal) {
		for _, letter := range in.Letters() {
			letter.Content = letter.Content.Mapped(e.Mask)
			var refusal error
			event, err := e.record(l, func(g *goal.Goal) (event goal.Event, _ error) {
				// Another hook may have taken it, or died just after.
				if g.LastClaim == letter.Name || !in.Holds(letter.Name) {
					return goal.Event{}, nil
				}
				event, refusal = claimEvent(g, letter)
				return event, refusal
			})
			if err != nil && !errors.Is(err, refusal) {
				return err
			}
			in.Discard(letter.Name)
			if refusal != nil {
				tell("goalhost: a report from the agent's sandbox was not taken: " + refusal.Error())
			} else if letter.Content.Item.Verify != "" && len(event.Items) > 0 {
				tell(fmt.Sprintf("goalhost: the agent proposes %q as the gate of item %s. It runs only after `goalhost accept`.", event.Items[0].Proposed, event.Items[0].ID))
			}
		}
	}
	return nil
}

// WithClaims returns the goal as it will be once a hook has taken its inbox in.
func (e *Engine) WithClaims(l *store.Ledger) *goal.Goal {
	g := l.Goal
	for _, in := range inboxes(&g) {
		for _, letter := range in.Letters() {
			if event, err := claimEvent(&g, letter); err == nil && letter.Name != l.Goal.LastClaim {
				event.Seq, event.Time = g.Seq, e.Now()
				g = g.Apply(event)
			}
		}
	}
	return &g
}
