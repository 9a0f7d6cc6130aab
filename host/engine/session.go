package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/lesson"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

const lessonsReplayed = 3

// sessionStart finds the session its goal, and tells it all that it has forgotten.
func (h *hook) sessionStart(ctx context.Context) (reply agent.Reply, err error) {
	cause := h.event.Cause
	done, first := h.once(ctx, cause)
	if !first {
		return reply, nil
	}
	defer done()
	if h.ledger == nil && (cause == "clear" || cause == "new") {
		// An agent that says "new" ends its session at /clear just as at exit.
		err = h.follow(cause == "new")
	}
	if err == nil && (h.ledger == nil || h.ledger.Goal.State.Ended()) && (cause == "clear" || cause == "new" || cause == "startup") {
		err = h.claimAtStart()
	}
	if err != nil {
		return reply, err
	}
	if h.ledger != nil && !h.ledger.Goal.State.Closed() {
		if err := h.rejoin(); err != nil {
			return reply, err
		}
		reply.Context = h.ResumeBlock(ctx, &h.ledger.Goal)
	}
	if cause == "compact" {
		return reply, nil
	}
	offer, err := h.lookAround(ctx)
	reply.Context = cmp.Or(reply.Context, offer)
	return reply, err
}

// lookAround reports the project's endings that nobody saw, and returns the
// block of an unfinished goal that this session could take up.
func (h *hook) lookAround(ctx context.Context) (offer string, err error) {
	recent, err := h.recent()
	for at, l := range recent {
		g := &l.Goal
		h.noticeLoss(l)
		h.mentionWaiting(g)
		if g.Unseen {
			message := views.Ending(g, h.Now())
			if first, _ := h.recordIf(l, func(g *goal.Goal) bool { return g.Unseen }, goal.Event{Kind: goal.Seen}); first {
				h.say(message)
			}
		}
		// An older goal that ended unmet was given up when the next was armed.
		unfinished := !g.State.Closed() && g.State != goal.Draft && (at == 0 || g.State.Running() || g.State == goal.Interrupted)
		if offer == "" && unfinished && (abandoned(g) || g.State == goal.Interrupted || h.event.Cause == "fork") {
			offer = h.ResumeBlock(ctx, g)
		}
	}
	return offer, err
}

// ResumeBlock is what the calling session needs to carry a goal on.
func (e *Engine) ResumeBlock(ctx context.Context, g *goal.Goal) string {
	s := views.Surroundings{Brief: briefPath(g), Onlooker: e.Caller.ID != "" && !g.OwnedBy(e.Caller.ID) && !g.Owner.Driven}
	// The block is worth giving without git's part, or with only the lessons that can be read.
	if tracker, err := e.tracker(g, ""); err == nil {
		s.Git, _ = tracker.Git(ctx, tracker.Env)
		lessons, _ := lesson.Latest(tracker.Root, lessonsReplayed, func(l lesson.Lesson) bool { return l.Verified })
		for _, l := range lessons {
			s.Lessons = append(s.Lessons, l.Text)
		}
	}
	return e.Mask(views.Resume(g, s, e.Now()))
}

// sessionEnd interrupts the goal of a session that ends. After /clear the next start moves it instead.
func (h *hook) sessionEnd() error {
	if h.ledger == nil || h.event.Cause == "clear" || h.ledger.Goal.State.Closed() {
		return nil
	}
	_, err := h.record(h.ledger, func(g *goal.Goal) (goal.Event, error) {
		if !g.OwnedBy(h.Caller.ID) || g.Owner.Gone {
			return goal.Event{}, nil
		}
		owner := h.owner(g)
		owner.Gone = true
		event := goal.Event{Kind: goal.Left, Owner: &owner}
		if g.State.Running() {
			ended := fmt.Sprintf("the session ended (%s) before the goal was met", text.Line(cmp.Or(h.event.Cause, "no cause given"), 60))
			event.State, event.Reason = goal.Interrupted, cmp.Or(h.lostTurn(owner, g.Since), ended)
		}
		return event, nil
	})
	return err
}

// interrupt records that an API error cut the turn off.
func (h *hook) interrupt(cause, message string) error {
	if h.ledger == nil {
		return nil
	}
	interrupted, err := h.recordIf(h.ledger, running, goal.Event{Kind: goal.Steered, State: goal.Interrupted, Reason: h.failedTurn(cause, message)})
	if interrupted {
		h.say(views.Ending(&h.ledger.Goal, h.Now()))
	}
	return err
}

// notification records that the run waits for a person's permission.
func (h *hook) notification() error {
	if h.ledger == nil || h.event.Cause != agent.PermissionPrompt {
		return nil
	}
	_, err := h.recordIf(h.ledger, running, goal.Event{Kind: goal.Asked, By: goal.Agent, Reason: text.Line(h.Mask(h.event.Message), 300)})
	return err
}
