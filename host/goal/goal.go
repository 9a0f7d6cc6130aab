package goal

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// Goal is what a ledger's events add up to. Its size does not grow with the ledger.
type Goal struct {
	Contract
	State  State  `json:"state"`
	Reason string `json:"reason,omitempty"`
	// Since is when the state last changed, and ChangedBy who changed it.
	Since     time.Time `json:"since"`
	ChangedBy Actor     `json:"changed_by"`
	ArmedAt   time.Time `json:"armed_at"`
	ArmedBy   Actor     `json:"armed_by"`
	// Spent is the running time before Since.
	Spent Duration `json:"spent"`
	// Seq counts the events; Revision, those that an evaluation under way must not overlook.
	Seq      int `json:"seq"`
	Revision int `json:"revision"`

	Owner   Owner          `json:"owner,omitzero"`
	Items   []Item         `json:"items,omitempty"`
	Last    Evaluation     `json:"last,omitzero"`
	History []sdk.PastStop `json:"history,omitempty"`
	// GateState holds what each gate asked to have handed back.
	GateState map[string]json.RawMessage `json:"gate_state,omitempty"`
	Accepted  []sdk.Finding              `json:"accepted,omitempty"`
	Remarks   []string                   `json:"remarks,omitempty"`

	Phase      Phase       `json:"phase,omitempty"`
	Now        string      `json:"now,omitempty"`
	Next       string      `json:"next,omitempty"`
	Blocker    string      `json:"blocker,omitempty"`
	Checkpoint *Checkpoint `json:"checkpoint,omitempty"`
	LastClaim  string      `json:"last_claim,omitempty"`

	// Scheduled holds digests of the prompts that the session will send itself.
	Scheduled []string `json:"scheduled,omitempty"`
	// AskedAt is when the agent last asked for a permission in this turn.
	AskedAt time.Time `json:"asked_at,omitzero"`
	// Spoke says that the person has spoken since the last stop, and since any pause or ending.
	Spoke bool `json:"spoke,omitempty"`
	// Untold: the session has not heard why it is no longer held. Unseen: no person is known to have.
	Untold bool `json:"untold,omitempty"`
	Unseen bool `json:"unseen,omitempty"`
}

// Iteration is the number of stops counted so far.
func (g *Goal) Iteration() int { return g.Last.Iteration }

// Elapsed is the running time so far. A clock set back gives no time back.
func (g *Goal) Elapsed(now time.Time) time.Duration {
	if !g.State.Running() {
		return time.Duration(g.Spent)
	}
	return time.Duration(g.Spent) + max(now.Sub(g.Since), 0)
}

// TimeLeft is the time to the deadline, and not positive once that has passed.
func (g *Goal) TimeLeft(now time.Time) time.Duration {
	return time.Duration(g.Limits.Deadline) - g.Elapsed(now)
}

// TurnsLeft is the number of stops that may still be counted.
func (g *Goal) TurnsLeft() int { return g.Limits.MaxIterations - g.Iteration() }

// Checkout is the root of the checkout that the agent last worked in.
func (g *Goal) Checkout() string {
	if g.Last.Checkout != "" {
		return g.Last.Checkout
	}
	return g.Project
}

// OwnedBy says whether the session holds the goal. An empty id matches nobody.
func (g *Goal) OwnedBy(session string) bool { return session != "" && g.Owner.Session == session }

// Unclaimed says that the goal runs and waits for a session.
func (g *Goal) Unclaimed() bool {
	return g.State.Running() && (g.Owner.Gone || g.Owner.Session == "" && !g.Owner.Driven)
}

// Item finds an item by its id, in any letter case.
func (g *Goal) Item(id string) (Item, bool) {
	at := slices.IndexFunc(g.Items, func(i Item) bool { return strings.EqualFold(i.ID, id) })
	if at < 0 {
		return Item{}, false
	}
	return g.Items[at], true
}

// ItemsThatAre returns the items of a status, in order.
func (g *Goal) ItemsThatAre(status ItemStatus) []Item {
	var items []Item
	for _, item := range g.Items {
		if item.Status == status {
			items = append(items, item)
		}
	}
	return items
}

// ItemInHand returns the item that the agent should work on: the one that
// failed at the last stop, or if that is settled the first open one.
func (g *Goal) ItemInHand() (Item, bool) {
	if item, ok := g.Item(g.Last.Past.Item); ok && (item.Status == ItemOpen || item.Status == ItemInProgress) {
		return item, true
	}
	if open := g.ItemsThatAre(ItemOpen); len(open) > 0 {
		return open[0], true
	}
	return Item{}, false
}

// Failing returns the latest results of the required gates that ran and did
// not pass. Guards come first: work on a weakened check is wasted.
func (g *Goal) Failing() []Result {
	var guards, others []Result
	for _, gate := range g.Gates {
		r, ran := g.Last.Result(gate.Name)
		switch {
		case !ran || gate.Optional || r.Status == Pass || r.Status == Skipped:
		case gate.Traits.Guard:
			guards = append(guards, r)
		default:
			others = append(others, r)
		}
	}
	return append(guards, others...)
}

// HasAccepted says whether a person has waived the finding.
func (g *Goal) HasAccepted(f sdk.Finding) bool {
	return slices.ContainsFunc(g.Accepted, func(a sdk.Finding) bool { return a.ID == f.ID })
}

// Proposals returns the gates that came from a sandbox and wait for a person.
func (g *Goal) Proposals() (commands []string) {
	for _, item := range g.Items {
		if item.Proposed != "" {
			commands = append(commands, item.Proposed)
		}
	}
	return commands
}

// AwaitsAcceptance says that a gate or a policy has objected, or that a gate was proposed.
func (g *Goal) AwaitsAcceptance() bool {
	return len(g.Last.Objections)+len(g.Proposals()) > 0 || slices.ContainsFunc(g.Failing(), func(r Result) bool { return len(r.Findings) > 0 })
}

// Judge returns the gate that gives opinions, if the goal has one.
func (c Contract) Judge() (Gate, bool) {
	at := slices.IndexFunc(c.Gates, func(g Gate) bool { return g.Traits.Judged && !g.Optional })
	if at < 0 {
		return Gate{}, false
	}
	return c.Gates[at], true
}

// Provable says that a required gate or an item gives proof, not only an opinion.
func (g *Goal) Provable() bool {
	return slices.ContainsFunc(g.Gates, func(gate Gate) bool { return !gate.Optional && !gate.Traits.Guard && !gate.Traits.Judged }) ||
		slices.ContainsFunc(g.Items, func(i Item) bool { return i.Verify != "" })
}
