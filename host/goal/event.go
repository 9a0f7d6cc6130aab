package goal

import (
	"encoding/json"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// Actor is who caused an event.
type Actor string

// The actors.
const (
	Person Actor = "person"
	Agent  Actor = "agent"
	Host   Actor = "goalhost"
)

// Kind names what happened.
type Kind string

// The kinds of event.
const (
	Drafted   Kind = "drafted"
	Armed     Kind = "armed"
	Claimed   Kind = "claimed"
	Left      Kind = "left"
	Stopped   Kind = "stop"
	Steered   Kind = "state"
	Replaced  Kind = "replaced"
	Resumed   Kind = "resumed"
	Accepted  Kind = "accepted"
	Prompted  Kind = "prompt"
	Asked     Kind = "permission"
	Told      Kind = "told"
	Seen      Kind = "seen"
	Recovered Kind = "recovered"

	Noted        Kind = "note"
	Checkpointed Kind = "checkpoint"
	Escalated    Kind = "escalate"
	ItemAdded    Kind = "item-add"
	ItemGated    Kind = "item-gate"
	ItemStarted  Kind = "item-start"
	ItemVerified Kind = "item-verify"
	ItemSetAside Kind = "item-park"
)

// Event is one line of the ledger. Each part that is set changes that part of the goal.
type Event struct {
	Seq  int       `json:"seq"`
	Time time.Time `json:"time"`
	Kind Kind      `json:"kind"`
	By   Actor     `json:"by"`
	// Reason explains the new State, or else the event.
	State  State  `json:"state,omitempty"`
	Reason string `json:"reason,omitempty"`

	Contract *Contract `json:"contract,omitempty"`
	Owner    *Owner    `json:"owner,omitempty"`
	Limits   *Limits   `json:"limits,omitempty"`
	// Items replace those of the same id, or are added.
	Items      []Item        `json:"items,omitempty"`
	Evaluation *Evaluation   `json:"evaluation,omitempty"`
	Note       *Note         `json:"note,omitempty"`
	Checkpoint *Checkpoint   `json:"checkpoint,omitempty"`
	Findings   []sdk.Finding `json:"findings,omitempty"`
	// Remarks are added to what the person is told when the goal is met.
	Remarks []string `json:"remarks,omitempty"`
	// Claim names the sandbox report that this event was taken from.
	Claim string `json:"claim,omitempty"`
	// Stop is set when the event answers an agent's stop.
	Stop *Stop `json:"stop,omitempty"`
	// Goal is the whole state, after damage to the ledger.
	Goal *Goal `json:"goal,omitempty"`
}

// Owner is the session that a goal holds.
type Owner struct {
	Agent   string `json:"agent,omitempty"`
	Session string `json:"session,omitempty"`
	// PID and Process identify the client while it runs.
	PID        int    `json:"pid,omitempty"`
	Process    string `json:"process,omitempty"`
	Transcript string `json:"transcript,omitempty"`
	// Driven says that the client is `goalhost run`.
	Driven bool `json:"driven,omitempty"`
	// Gone says that the session has ended.
	Gone bool `json:"gone,omitempty"`
}

// Evaluation is one run of the gates: the baseline, or a counted stop.
type Evaluation struct {
	Iteration int `json:"iteration"`
	// Checkout, Branch and Commit say what the verdict covers.
	Checkout string   `json:"checkout"`
	Branch   string   `json:"branch,omitempty"`
	Commit   string   `json:"commit,omitempty"`
	Results  []Result `json:"results"`
	// Changed lists, up to a limit, what the agent changed since the last stop.
	Changed   []string `json:"changed,omitempty"`
	Rule      string   `json:"rule,omitempty"`
	KeepGoing []string `json:"keep_going,omitempty"`
	Warnings  []string `json:"warnings,omitempty"`
	// Objections are the policies' reasons to block, which a person can accept.
	Objections []string `json:"objections,omitempty"`
	// Past is what later stops compare themselves with.
	Past sdk.PastStop `json:"past,omitzero"`
	// Usage adds up the goal's tokens; UsageCursor is how far the transcript was read.
	Usage       *sdk.Usage      `json:"usage,omitempty"`
	UsageCursor json.RawMessage `json:"usage_cursor,omitempty"`
}

// Result returns the result of the named gate.
func (e Evaluation) Result(name string) (Result, bool) {
	for _, r := range e.Results {
		if r.Name == name {
			return r, true
		}
	}
	return Result{}, false
}

// Stop is how an agent's stop reached goalhost.
type Stop struct {
	// Attended says that a person was watching, and so saw the answer.
	Attended bool `json:"attended,omitempty"`
	// Scheduled holds digests of the prompts that the session will send itself.
	Scheduled []string `json:"scheduled,omitempty"`
}

// Note is the agent's own account of where it is. In an event, nil leaves a part as it was.
type Note struct {
	Phase   Phase   `json:"phase,omitempty"`
	Now     *string `json:"now,omitempty"`
	Next    *string `json:"next,omitempty"`
	Blocker *string `json:"blocker,omitempty"`
}

// Checkpoint is the agent's claim that its work is saved.
type Checkpoint struct {
	Note   string `json:"note,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Dirty counts the files that were not committed.
	Dirty int `json:"dirty,omitempty"`
}
