package views

import (
	"cmp"
	"time"

	"github.com/goalhost/goalhost/host/goal"
)

// Status is the answer of `status --json`, and what the other status views show.
type Status struct {
	ID        string     `json:"id"`
	Objective string     `json:"objective"`
	State     goal.State `json:"state"`
	Reason    string     `json:"reason"`
	// Proof is "judged" where the judge is the only gate, and otherwise "proved" once the goal is met.
	Proof       string      `json:"proof,omitempty"`
	Since       time.Time   `json:"since"`
	Iteration   int         `json:"iteration"`
	Limits      goal.Limits `json:"limits"`
	SecondsLeft int64       `json:"seconds_left"`
	// DeadlineAt is set while the clock runs.
	DeadlineAt time.Time    `json:"deadline_at,omitzero"`
	Gates      []GateStatus `json:"gates"`
	Items      []goal.Item  `json:"items"`

	Phase   goal.Phase `json:"phase,omitempty"`
	Now     string     `json:"now,omitempty"`
	Next    string     `json:"next,omitempty"`
	Blocker string     `json:"blocker,omitempty"`

	Project  string `json:"project"`
	Checkout string `json:"checkout"`
	Branch   string `json:"branch,omitempty"`
	Commit   string `json:"commit,omitempty"`
	Agent    string `json:"agent"`
	Session  string `json:"session"`
	// Driven says that `goalhost run` holds the agent, and no hook.
	Driven bool `json:"driven,omitempty"`

	Signs
	Warnings []string `json:"warnings,omitempty"`
	// Notes are what to know before trusting a met goal.
	Notes []string `json:"notes,omitempty"`
	WayOn string   `json:"way_on,omitempty"`
}

// Signs is what is known of a run from outside its ledger.
type Signs struct {
	// Activity says what is going on now; Running names the gates under way.
	Activity string   `json:"activity,omitempty"`
	Running  []string `json:"running,omitempty"`
	// Trouble says why a running goal may not be held as it seems.
	Trouble    string    `json:"trouble,omitempty"`
	LastHook   string    `json:"last_hook,omitempty"`
	LastHookAt time.Time `json:"last_hook_at,omitzero"`
	HookError  string    `json:"hook_error,omitempty"`
	// Rejoin is the command that opens the owning session again.
	Rejoin string `json:"rejoin,omitempty"`
	Brief  string `json:"brief,omitempty"`
	Ledger string `json:"ledger,omitempty"`
}

// judged is the proof of a goal whose only gate is the judge.
const judged = "judged"

func onlyJudged(g *goal.Goal) bool {
	_, hasJudge := g.Judge()
	return hasJudge && !g.Provable()
}

// pending is the status of a gate that has not run.
const pending goal.Status = "pending"

// GateStatus is a gate with its latest result.
type GateStatus struct {
	Name     string      `json:"name"`
	Status   goal.Status `json:"status"`
	Summary  string      `json:"summary,omitempty"`
	Measure  *float64    `json:"measure,omitempty"`
	Type     string      `json:"type"`
	Run      string      `json:"run,omitempty"`
	Required bool        `json:"required"`
	Log      string      `json:"log,omitempty"`
}

// NewStatus gathers a goal's status.
func NewStatus(g *goal.Goal, signs Signs, now time.Time) Status {
	s := Status{
		ID: g.ID, Objective: g.Objective, State: g.State, Reason: g.Reason, Since: g.Since,
		Iteration: g.Iteration(), Limits: g.Limits, SecondsLeft: int64(max(g.TimeLeft(now), 0).Seconds()),
		Gates: []GateStatus{}, Items: append([]goal.Item{}, g.Items...),
		Phase: g.Phase, Now: g.Now, Next: g.Next, Blocker: g.Blocker,
		Project: g.Project, Checkout: g.Checkout(), Branch: g.Last.Branch, Commit: g.Last.Commit,
		Agent: cmp.Or(g.Owner.Agent, g.Agent), Session: g.Owner.Session, Driven: g.Owner.Driven,
		Signs: signs, Warnings: g.Last.Warnings, WayOn: WayOn(g, now),
	}
	if onlyJudged(g) {
		s.Proof = judged
	}
	if g.State.Running() {
		s.DeadlineAt = g.Since.Add(time.Duration(g.Limits.Deadline - g.Spent)).UTC()
	}
	if g.State == goal.Met {
		s.Proof, s.Notes = cmp.Or(s.Proof, "proved"), Caveats(g)
	}
	for _, gate := range g.Gates {
		r, _ := g.Last.Result(gate.Name)
		s.Gates = append(s.Gates, GateStatus{
			Name: gate.Name, Status: cmp.Or(r.Status, pending), Summary: r.Summary, Measure: r.Measure,
			Type: gate.Type, Run: gate.Run, Required: !gate.Optional, Log: r.Log,
		})
	}
	return s
}

// ItemsPassed counts the items that have passed.
func (s Status) ItemsPassed() int {
	passed := 0
	for _, item := range s.Items {
		if item.Status == goal.ItemPassed {
			passed++
		}
	}
	return passed
}

func (s Status) timeLeft() string { return Span(time.Duration(s.SecondsLeft) * time.Second) }
