package views

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

const (
	// maxItemsShown keeps `status` on one screen; `item list` shows all.
	maxItemsShown = 8
	// running is shown in place of the last result of a gate that is under way.
	running = "running"
)

// Status answers "is it still going, and if not, why?" in its first lines.
func (sc Screen) Status(s Status, now time.Time) string {
	var out lines
	state := sc.Word(string(s.State), 0)
	if s.Proof == judged {
		state += " (judged, not proved)"
	}
	out.add("%s", sc.Hang(state+"  ", text.Line(s.Objective, 200)))
	for _, fact := range facts(s, now) {
		if fact.value != "" {
			out.add("%s", sc.Hang(fmt.Sprintf("  %-9s ", fact.label), text.Line(fact.value, 1500)))
		}
	}
	out.add("\n%s", sc.gates(s))
	if len(s.Items) > 0 {
		out.add("\n%d of %s passed", s.ItemsPassed(), text.Count(len(s.Items), "item"))
		left := slices.DeleteFunc(slices.Clone(s.Items), func(i goal.Item) bool { return i.Status == goal.ItemPassed })
		out.add("%s", sc.Items(left[:min(len(left), maxItemsShown)]))
		if len(left) > maxItemsShown {
			out.add("  and %d more; see `goalhost item list`", len(left)-maxItemsShown)
		}
	}
	return out.text()
}

type fact struct{ label, value string }

func facts(s Status, now time.Time) []fact {
	why := "why"
	if s.State == goal.Active && s.Iteration > 0 {
		why = "last stop" // The agent may have mended that since.
	}
	all := []fact{
		{why, s.Reason}, {"now", s.Activity}, {"trouble", s.Trouble}, {"error", s.HookError},
		{"to go on", s.WayOn}, {"rejoin", s.Rejoin},
		{"budget", fmt.Sprintf("turn %d of %d, %s left", s.Iteration, s.Limits.MaxIterations, s.timeLeft())},
		{"hook", lastHook(s, now)}, {"agent", agentNote(s)},
	}
	for _, warning := range s.Warnings {
		all = append(all, fact{"warning", warning})
	}
	for _, note := range s.Notes {
		all = append(all, fact{"note", note})
	}
	return append(all, fact{"goal", s.ID + ", " + owner(s)}, fact{"checkout", place(s.Checkout, s.Branch, s.Commit)})
}

func lastHook(s Status, now time.Time) string {
	if s.Driven {
		return "not needed: `goalhost run` drives the agent"
	}
	if s.LastHookAt.IsZero() {
		return "has not fired for this goal yet"
	}
	return fmt.Sprintf("last fired %s (%s)", Ago(s.LastHookAt, now), s.LastHook)
}

func owner(s Status) string {
	if s.Session == "" {
		return "no session"
	}
	return s.Agent + " session " + s.Session
}

func agentNote(s Status) string {
	parts := []string{"phase " + string(s.Phase)}
	for _, part := range []fact{{"now", s.Now}, {"next", s.Next}, {"blocker", s.Blocker}} {
		if part.value != "" {
			parts = append(parts, part.label+": "+text.Line(part.value, 200))
		}
	}
	if len(parts) == 1 && (s.Phase == "" || s.Phase == goal.PhaseOrient || s.Phase == goal.PhaseDone) {
		return ""
	}
	return strings.Join(parts, "; ")
}

// gates shows each gate's command, and under it the summary, unless that is only "exit code 0".
func (sc Screen) gates(s Status) string {
	var rows []row
	for _, gate := range s.Gates {
		status, summary := string(gate.Status), text.Line(gate.Summary, 300)
		if slices.Contains(s.Running, gate.Name) {
			status, summary = running, ""
		} else if gate.Status == goal.Pass && gate.Type == goal.DefaultGateType {
			summary = ""
		}
		about := strings.TrimSpace(text.Line(gate.Run, 120) + "\n" + summary)
		if !gate.Required {
			about += " (optional)"
		}
		rows = append(rows, row{status, text.Line(gate.Name, 80), about})
	}
	return sc.table(rows)
}
