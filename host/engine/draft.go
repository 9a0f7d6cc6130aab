package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/records"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/views"
)

// Draft saves a planned goal without starting it, or running anything of it.
func (e *Engine) Draft(ctx context.Context, g goal.Goal, session string) (*store.Ledger, error) {
	if err := checkObjective(g.Objective); err != nil {
		return nil, err
	}
	plugins := e.Plugins(g.Contract, g.Project, true)
	defer plugins.Close()
	if err := describe(ctx, plugins, &g.Contract); err != nil {
		return nil, err
	}
	l, err := e.Store.Create(g.ID)
	if err != nil {
		return nil, err
	}
	owner := e.firstOwner(&g, Terms{Session: session})
	_, err = e.recordIf(l, always, goal.Event{Kind: goal.Drafted, State: goal.Draft, Contract: &g.Contract, Owner: &owner, Items: g.Items})
	return l, err
}

func notStarted(id string) error {
	return fmt.Errorf("goal %s is a draft, so none of its commands runs yet; a person starts it with `goalhost resume`", id)
}

// Start arms a draft, with any limits given in place of its own.
func (e *Engine) Start(ctx context.Context, draft *store.Ledger, limits goal.Limits, skipChecks []string, terms Terms) (Arming, error) {
	if err := e.personOnly("starting a draft"); err != nil {
		return Arming{}, err
	}
	g := draft.Goal
	g.Limits, g.SkippedChecks = g.Limits.With(limits), slices.Concat(g.SkippedChecks, skipChecks)
	if e.Checkout.Root != g.Project {
		return Arming{}, fmt.Errorf("goal %s was drafted in %s; start it from there", g.ID, g.Project)
	}
	if e.Caller.ID == "" && !abandoned(&g) {
		terms.Session = g.Owner.Session
	}
	return e.Arm(ctx, g, terms)
}

// Sandboxed says that the caller cannot write the state folder, and must leave what it has for a hook.
func (e *Engine) Sandboxed() (bool, error) {
	err := e.Store.CheckWritable()
	if store.Unwritable(err) && e.Caller.Actor == goal.Agent {
		return true, nil
	} else if err != nil {
		return false, fmt.Errorf("cannot write the state folder: %w; mend that, or set GOALHOST_STATE_DIR", err)
	}
	return false, nil
}

// proposal is an order from a sandbox, with the folder that it was given in.
type proposal struct {
	Order
	Dir string `json:"dir,omitempty"`
}

// proposals is named for the session, so that no cloned repository can hold one.
func (e *Engine) proposals(session string) records.Inbox[proposal] {
	return records.InboxOf[proposal](records.Goal{Root: e.Checkout.Root, ID: "proposed-" + store.Key(session)})
}

// Propose leaves an order in the project. The session's next hook makes it a draft, which only a person can start.
func (e *Engine) Propose(o Order, planned goal.Goal) error {
	if err := checkObjective(planned.Objective); err != nil {
		return err
	}
	return e.proposals(cmp.Or(e.Caller.ID, e.unnamedSession())).Put(proposal{Order: o, Dir: e.relativeDir()}, e.Now())
}

// takeDrafts makes drafts of the session's proposals, and returns what the person is to be shown of them.
func (h *hook) takeDrafts(ctx context.Context) (shown []string) {
	for _, session := range []string{h.Caller.ID, h.unnamedSession()} {
		inbox := h.proposals(session)
		for _, letter := range inbox.Letters() {
			if !inbox.Discard(letter.Name) {
				continue // Another registration of the hook has it.
			}
			if l, err := h.draftFrom(ctx, letter); err != nil {
				h.say("goalhost: the agent's draft was not saved: " + err.Error())
			} else {
				shown = append(shown, views.Proposal(&l.Goal))
			}
		}
	}
	return shown
}

func (h *hook) draftFrom(ctx context.Context, letter records.Letter[proposal]) (*store.Ledger, error) {
	if letter.Err != nil {
		return nil, letter.Err
	}
	author := h.As(goal.Agent)
	author.Dir = filepath.Join(h.Checkout.Root, filepath.Join("/", letter.Content.Dir))
	g, err := author.Plan(ctx, letter.Content.Order)
	if err != nil {
		return nil, err
	}
	return author.Draft(ctx, g, "")
}

// draftToStart returns the draft that the person means, unless a sandbox has put one that they have not seen in its place.
func (h *hook) draftToStart(ctx context.Context) (*store.Ledger, error) {
	seen, _ := h.latestDraft()
	unseen := h.takeDrafts(ctx)
	if len(unseen) > 1 || len(unseen) == 1 && seen != nil {
		h.say(unseen...)
		return nil, errors.New("that draft is new since you last looked, so nothing was started; if you agree with it, type the command again")
	}
	return h.latestDraft()
}

// latestDraft returns the session's latest draft, else the latest that no live session wrote.
func (h *hook) latestDraft() (*store.Ledger, error) {
	recent, err := h.recent()
	drafts := slices.DeleteFunc(recent, func(l *store.Ledger) bool { return l.Goal.State != goal.Draft })
	for _, wanted := range []func(*goal.Goal) bool{
		func(g *goal.Goal) bool { return g.OwnedBy(h.Caller.ID) },
		func(g *goal.Goal) bool { return g.Owner.Session == "" || abandoned(g) },
	} {
		if at := slices.IndexFunc(drafts, func(l *store.Ledger) bool { return wanted(&l.Goal) }); at >= 0 {
			return drafts[at], nil
		}
	}
	if len(drafts) > 0 {
		return nil, fmt.Errorf("the draft %s is another session's; to start it here, type `/goalhost start --goal %[1]s`", drafts[0].ID)
	}
	return nil, cmp.Or(err, errors.New("there is no draft to start; make one with `/goalhost plan WHAT YOU WANT`"))
}
