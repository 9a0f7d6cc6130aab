package drive

import (
	"fmt"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

// Type names an event of a run.
type Type string

// The types of event, in the order of a turn.
const (
	Began     Type = "goal"
	TurnBegan Type = "turn"
	// Said, Used and Noticed are the kinds of agent.Activity.
	Said         Type = "message"
	Used         Type = "tool"
	Noticed      Type = "notice"
	Retrying     Type = "retry"
	LetGo        Type = "released"
	GateStarted  Type = "gate-start"
	GateFinished Type = "gate"
	Continued    Type = "continue"
	Ended        Type = "end"
)

// Event is one line of `goalhost run --json`. Its texts are clean and hold no secret.
type Event struct {
	Type Type      `json:"type"`
	Time time.Time `json:"time"`
	// Turn is the iteration that is being worked on or evaluated; it is 0 for Began and Ended.
	Turn   int           `json:"turn,omitempty"`
	Text   string        `json:"text,omitempty"`
	WaitMS int64         `json:"wait_ms,omitempty"`
	Gate   *goal.Result  `json:"gate,omitempty"`
	Goal   *views.Status `json:"goal,omitempty"`
}

// show passes an event on. The agent's output, the gates and the watcher call it from their own goroutines.
func (d *Driver) show(e Event) {
	d.showing.Lock()
	defer d.showing.Unlock()
	if e.Type == TurnBegan {
		d.iteration = e.Turn
	}
	if e.Goal == nil {
		e.Turn = d.iteration
	}
	e.Time = d.Engine.Now().UTC()
	d.Show(e)
}

func (d *Driver) showGoal(t Type) {
	status, g := d.Engine.Status(d.Ledger), &d.Ledger.Goal
	e := Event{Type: t, Goal: &status}
	switch {
	case t == Began:
		e.Text = fmt.Sprintf("Driving %s on goal %s, with %s.", d.title(), g.ID, views.Budget(g, d.Engine.Now()))
	case g.State.Running():
		e.Text = fmt.Sprintf("goalhost: goal %s was taken up elsewhere; see `goalhost status`.", g.ID)
	default:
		e.Text = d.masker.Clean(views.Ending(g, d.Engine.Now()))
	}
	d.show(e)
}

// Line words an event for a person.
func (e Event) Line(screen views.Screen) string {
	switch e.Type {
	case Began:
		return e.Text
	case TurnBegan:
		return fmt.Sprintf("\nTurn %d: the agent is working", e.Turn)
	case Said:
		return "  │ " + strings.ReplaceAll(text.Clip(strings.Trim(e.Text, "\n"), 2000), "\n", "\n  │ ")
	case Used:
		return "  → " + text.Line(e.Text, 160)
	case Noticed:
		return "  ! " + text.Line(e.Text, 300)
	case Retrying:
		return fmt.Sprintf("  ! %s; trying again in %s", e.Text, views.Span(time.Duration(e.WaitMS)*time.Millisecond))
	case LetGo:
		return "  ! the goal no longer holds the agent; its turn goes on, with no check after it"
	case GateStarted:
		return "  running " + text.Line(e.Text, 80) + "…"
	case GateFinished:
		return screen.Summaries([]goal.Result{*e.Gate})
	case Continued:
		return "  not met yet, so the agent is sent back"
	}
	return "\n" + e.Text
}
