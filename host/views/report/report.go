// Package report tells a whole run: as one self-contained page, or as Markdown for a pull request.
package report

import (
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

// The grid shows the latest turns and the first items, so that a browser can still draw it.
const (
	maxColumns = 150
	maxRows    = 300
)

// Report is a run, ready to be shown. Its texts are clean, and not yet escaped.
type Report struct {
	views.Status
	StateName string
	Budget    string
	Notes     []string
	// Turns head the grid's columns; 0 is the baseline.
	Turns    []int
	Rows     []Row
	Trimmed  bool
	Measures []Measure
	Entries  []Entry
	// Changes lists the paths changed since arming.
	Changes []string
}

// Row is a gate or an item, turn by turn.
type Row struct {
	Name, About string
	Cells       []Cell
}

// Cell is how a gate or an item stood at one turn.
type Cell struct {
	// Status is a gate's, or "remembered" for a pass that was not run again, "parked", or "" if it was not tried.
	Status, Summary string
}

// Entry is an event: a decision, with its rule, or what somebody did.
type Entry struct {
	Time           time.Time
	By             goal.Actor
	Headline, Rule string
	Details        []string
	// Output holds the lines that mattered, of each gate that failed.
	Output []string
}

// New gathers a report from a goal's status and ledger.
func New(g *goal.Goal, status views.Status, events []goal.Event, changes []string) Report {
	r := Report{Status: status, StateName: views.StateName(g), Budget: views.Limits(g.Limits)}
	r.Objective, r.Reason = text.Clean(g.Objective), text.Clean(status.Reason)
	for _, note := range status.Notes {
		r.Notes = append(r.Notes, text.Line(note, 1000))
	}
	for _, path := range changes {
		r.Changes = append(r.Changes, text.Line(path, 300))
	}
	for _, e := range events {
		entry := Entry{Time: e.Time, By: e.By}
		entry.Headline, entry.Details = views.Describe(e)
		if e.Evaluation != nil {
			entry.Rule = text.Line(e.Evaluation.Rule, 200)
			for _, result := range e.Evaluation.Results {
				if result.Status != goal.Pass && result.Detail != "" {
					entry.Output = append(entry.Output, text.Clean(result.Detail))
				}
			}
		}
		r.Entries = append(r.Entries, entry)
	}
	r.fillGrid(g, events)
	r.Measures = measures(g, events)
	return r
}

func (r *Report) fillGrid(g *goal.Goal, events []goal.Event) {
	var names []string
	for _, gate := range g.Gates {
		names, r.Rows = append(names, gate.Name), append(r.Rows, Row{Name: text.Line(gate.Name, 80), About: text.Line(gate.Run, 200)})
	}
	for _, item := range g.Items[:min(len(g.Items), maxRows)] {
		names, r.Rows = append(names, item.GateName()), append(r.Rows, Row{Name: text.Line(item.ID, 80), About: text.Line(item.Title, 200)})
	}
	firstTurn := g.Iteration() - maxColumns + 1
	r.Trimmed = firstTurn > 0 || len(g.Items) > maxRows

	items := map[string]goal.Item{}
	for _, e := range events {
		for _, item := range e.Items {
			items[item.GateName()] = item
		}
		if e.Evaluation == nil || e.Evaluation.Iteration < firstTurn {
			continue
		}
		r.Turns = append(r.Turns, e.Evaluation.Iteration)
		for at, name := range names {
			result, _ := e.Evaluation.Result(name)
			r.Rows[at].Cells = append(r.Rows[at].Cells, cell(result, items[name]))
		}
	}
}

func cell(result goal.Result, item goal.Item) Cell {
	switch {
	case item.Status == goal.ItemParked:
		return Cell{string(goal.ItemParked), text.Line(item.Blocker, 200)}
	case result.Remembered || result.Status == "" && item.Status == goal.ItemPassed:
		return Cell{"remembered", "passed earlier"}
	}
	return Cell{string(result.Status), text.Line(result.Summary, 200)}
}

// Decisions returns the entries that are turns.
func (r Report) Decisions() []Entry {
	return slices.DeleteFunc(slices.Clone(r.Entries), func(e Entry) bool { return e.Rule == "" })
}
