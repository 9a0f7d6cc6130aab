package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// maxItemsShown keeps `status` on one screen; `item list` shows all.
const maxItemsShown = 8

// Screen words things for a terminal, or for a pipe if Colour is false.
type Screen struct{ Colour bool }

// Word returns a state or a status in its colour, padded to width.
func (sc Screen) Word(word string, width int) string {
	padding := strings.Repeat(" ", max(width-len(word), 0))
	if !sc.Colour {
		return word + padding
	}
	const red, green, yellow, cyan = 31, 32, 33, 36
	colour := yellow
	switch word {
	case string(goal.Met), string(goal.Pass), string(goal.ItemPassed):
		colour = green
	case string(goal.Active), string(goal.ItemInProgress):
		colour = cyan
	case string(goal.Fail), string(goal.TimedOut), string(goal.Errored), string(goal.Stalled), string(goal.Exhausted):
		colour = red
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m%s", colour, word, padding)
}

// Status answers "is it still going, and if not, why?" in its first lines.
func (sc Screen) Status(s Status, now time.Time) string {
	var out lines
	state := sc.Word(string(s.State), 0)
	if s.Proof == "judged" {
		state += " (judged, not proved)"
	}
	out.add("%s  %s", state, text.Line(s.Objective, 200))
	row := func(label, value string) {
		if value != "" {
			out.add("  %-9s %s", label, text.Line(value, 1500))
		}
	}
	row("why", s.Reason)
	row("now", s.Activity)
	row("trouble", s.Trouble)
	row("error", s.HookError)
	row("to go on", s.WayOn)
	row("rejoin", s.Rejoin)
	row("budget", fmt.Sprintf("turn %d of %d, %s left", s.Iteration, s.Limits.MaxIterations, Span(time.Duration(s.SecondsLeft)*time.Second)))
	row("hook", lastHook(s, now))
	row("agent", agentNote(s))
	for _, warning := range s.Warnings {
		row("warning", warning)
	}
	for _, note := range s.Notes {
		row("note", note)
	}
	row("goal", s.ID+", "+owner(s))
	row("checkout", place(s.Checkout, s.Branch, s.Commit))
	out.add("\n%s", sc.gates(s.Gates))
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

func lastHook(s Status, now time.Time) string {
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
	for _, part := range [][2]string{{"now", s.Now}, {"next", s.Next}, {"blocker", s.Blocker}} {
		if part[1] != "" {
			parts = append(parts, part[0]+": "+text.Line(part[1], 200))
		}
	}
	if len(parts) == 1 && (s.Phase == "" || s.Phase == goal.PhaseOrient || s.Phase == goal.PhaseDone) {
		return ""
	}
	return strings.Join(parts, "; ")
}

func (sc Screen) gates(gates []GateStatus) string {
	var rows [][3]string
	for _, gate := range gates {
		about := gate.Summary
		if gate.Run != "" {
			about = strings.TrimSuffix(text.Line(gate.Run, 60)+": "+about, ": ")
		}
		if !gate.Required {
			about += " (optional)"
		}
		rows = append(rows, [3]string{string(gate.Status), gate.Name, about})
	}
	return sc.table(rows)
}

// Items lists items, one a line.
func (sc Screen) Items(items []goal.Item) string {
	var rows [][3]string
	for _, item := range items {
		rows = append(rows, [3]string{string(item.Status), item.ID, text.Line(item.Title, 80) + ItemRemark(item)})
	}
	return sc.table(rows)
}

// ItemRemark says, in brackets, what an item's status leaves out.
func ItemRemark(item goal.Item) string {
	remark := ""
	switch {
	case item.Settled:
		remark = "settled by a person"
	case item.Status == goal.ItemPassed:
	case item.PassedOn != "":
		remark = "passes on the unmerged branch " + item.PassedOn + ", which is not proof"
	case item.Proposed != "":
		remark = fmt.Sprintf("its gate %q waits for `goalhost accept`", item.Proposed)
	case item.Claimed:
		remark = strings.TrimSuffix("called done, not proved: "+item.Blocker, ": ")
	case item.Verify == "":
		remark = cmp.Or(item.Blocker, "no gate")
	default:
		remark = item.Blocker
	}
	if remark == "" {
		return ""
	}
	return " (" + text.Line(remark, 300) + ")"
}

// table aligns rows of a status, a name and a text.
func (sc Screen) table(rows [][3]string) string {
	statusWidth, nameWidth := 0, 0
	for _, row := range rows {
		statusWidth, nameWidth = max(statusWidth, len(row[0])), max(nameWidth, min(len(row[1]), 24))
	}
	var out lines
	for _, row := range rows {
		line := fmt.Sprintf("  %s  %-*s  %s", sc.Word(row[0], statusWidth), nameWidth, text.Line(row[1], 80), text.Line(row[2], 400))
		out.add("%s", strings.TrimRight(line, " "))
	}
	return out.text()
}

// Summaries lists results, one a line.
func (sc Screen) Summaries(results []goal.Result) string {
	var rows [][3]string
	for _, r := range results {
		rows = append(rows, [3]string{string(r.Status), r.Name, r.Summary})
	}
	return sc.table(rows)
}

// Results lists results, with the detail of each that did not pass.
func (sc Screen) Results(results []goal.Result) string {
	var out lines
	for _, r := range results {
		out.add("  %s  %s: %s", sc.Word(string(r.Status), 7), text.Line(r.Name, 80), text.Line(r.Summary, 500))
		if r.Status == goal.Pass {
			continue
		}
		const margin = "           "
		if r.Detail != "" {
			out.add("%s", indent(margin, text.Clean(r.Detail)))
		}
		out.labelled(margin+"fix", text.Line(r.Fix, 800))
		out.labelled(margin+"log", text.Line(r.Log, 400))
	}
	return out.text()
}
