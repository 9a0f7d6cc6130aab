package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/proc"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

// owner is the calling session as a goal's owner, keeping what g already knows of it.
func (e *Engine) owner(g *goal.Goal) goal.Owner {
	c := e.Caller
	owner := goal.Owner{Agent: c.Agent, Session: c.ID, Transcript: c.Transcript}
	if g.OwnedBy(c.ID) && !g.Owner.Driven {
		owner.Transcript = cmp.Or(owner.Transcript, g.Owner.Transcript)
		if c.PID == 0 && !g.Owner.Gone && alive(g.Owner) {
			owner.PID, owner.Process = g.Owner.PID, g.Owner.Process
		}
	}
	if c.PID != 0 {
		owner.PID, owner.Process = c.PID, proc.Identify(c.PID)
	}
	return owner
}

// alive is false only for a client that is known to have ended.
func alive(o goal.Owner) bool { return o.Process == "" || proc.Identify(o.PID) == o.Process }

// claim gives the calling session the first of the goals that still satisfies may, and announces it.
func (h *hook) claim(candidates []*store.Ledger, why string, may func(*goal.Goal) bool) error {
	for _, l := range candidates {
		if !may(&l.Goal) {
			continue
		}
		if err := h.checkStateOutside(h.Checkout.Root); err != nil {
			return err
		}
		owner := h.owner(&l.Goal)
		claimed, err := h.recordIf(l, may, goal.Event{Kind: goal.Claimed, Owner: &owner, Reason: why})
		if err != nil {
			return err
		}
		if claimed {
			h.ledger = l
			h.beat()
			if l.Goal.State.Running() {
				h.say(views.Holding(&l.Goal, h.Now()))
			}
			return nil
		}
	}
	return nil
}

func (h *hook) claimUnclaimed(why string, may func(*goal.Goal) bool) error {
	waiting, err := h.inProject(store.UnclaimedIn, goal.MaxItems)
	return cmp.Or(h.claim(waiting, why, func(g *goal.Goal) bool { return g.Unclaimed() && may(g) }), err)
}

// welcomes says that a goal may go to a new session of the calling agent.
func (h *hook) welcomes(g *goal.Goal) bool {
	return !armedInUnnamedSession(g) && (!g.AgentNamed || g.Agent == h.Caller.Agent) && h.belongsHere(g)
}

// armedInUnnamedSession says that the goal came from the shell of an agent that does not tell its session's id.
func armedInUnnamedSession(g *goal.Goal) bool { return g.Owner.Session == "" && g.Owner.Agent != "" }

// claimAtStart is for a session that has just begun.
func (h *hook) claimAtStart() error {
	return h.claimUnclaimed("the session began in the project", h.welcomes)
}

// mentionWaiting tells a person who may expect a goal here that it waits in another worktree.
func (h *hook) mentionWaiting(g *goal.Goal) {
	if h.ledger == nil && g.Unclaimed() && !h.belongsHere(g) {
		h.say(fmt.Sprintf("goalhost: goal %s waits for a session in %s, and does not hold this one. To work on it here, name its id in a prompt.", g.ID, g.Checkout()))
	}
}

// claimLate is for a session whose start was not seen, as when the hooks were
// registered a moment before. One that began before the goal is left alone.
func (h *hook) claimLate() error {
	return h.claimUnclaimed("the session's first hook in the project", func(g *goal.Goal) bool {
		if armedInUnnamedSession(g) {
			return g.Owner.Agent == h.Caller.Agent && h.event.Hook == agent.Stop && h.belongsHere(g)
		}
		startSeen := h.Store.Answered(h.Caller.ID, string(agent.SessionStart))
		began := transcript.Began(h.Caller.Transcript)
		return h.welcomes(g) && !startSeen && (began.IsZero() || began.After(g.Since))
	})
}

// claimNamed is for a person's prompt that holds a goal's id.
func (h *hook) claimNamed() error {
	return h.claimUnclaimed("the prompt named it", func(g *goal.Goal) bool { return strings.Contains(h.event.Prompt, g.ID) })
}

// follow moves the goal of this client process to the session that /clear has begun in it.
func (h *hook) follow(evenIfEnded bool) error {
	if h.Caller.PID == 0 {
		return nil
	}
	ledgers, err := h.listed(store.OfClient(h.Caller.PID))
	slices.SortFunc(ledgers, func(a, b *store.Ledger) int { return b.Goal.Since.Compare(a.Goal.Since) })
	return cmp.Or(h.claim(ledgers, "the session was cleared", func(g *goal.Goal) bool {
		o := g.Owner
		if h.event.SharedProcess && (g.Repo != h.Checkout.Repo || !o.Gone && h.lastTurn(o).Working) {
			return false // It was another window that was cleared.
		}
		return o.PID == h.Caller.PID && o.Agent == h.Caller.Agent && alive(o) && !o.Driven && (!o.Gone || evenIfEnded) && !g.State.Closed()
	}), err)
}

// takeUp lets an interrupted goal go on, now that its session shows life. It also mends a damaged ledger.
func (h *hook) takeUp(why string) error {
	if h.ledger.Goal.State != goal.Interrupted && h.ledger.Damage == "" {
		return nil
	}
	owner := h.owner(&h.ledger.Goal)
	_, err := h.recordIf(h.ledger, func(g *goal.Goal) bool { return g.State == goal.Interrupted && g.OwnedBy(owner.Session) },
		goal.Event{Kind: goal.Resumed, State: goal.Active, Owner: &owner, Reason: why})
	return err
}

// rejoin records that the owning session now lives in another process.
func (h *hook) rejoin() error {
	owner := h.owner(&h.ledger.Goal)
	moved := func(g *goal.Goal) bool {
		return g.OwnedBy(owner.Session) && !g.State.Closed() && (g.Owner.PID != owner.PID || g.Owner.Gone || g.Owner.Transcript != owner.Transcript)
	}
	if !moved(&h.ledger.Goal) {
		return nil
	}
	_, err := h.recordIf(h.ledger, moved, goal.Event{Kind: goal.Claimed, Owner: &owner, Reason: "the session is open"})
	return err
}
