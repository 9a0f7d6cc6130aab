package views

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// Ending tells the person where a goal that holds nobody stands, why, and how to go on.
func Ending(g *goal.Goal, now time.Time) string {
	var out lines
	out.add("goalhost: goal %s is %s after %s: %s", g.ID, StateName(g), text.Count(g.Iteration(), "turn"), text.Line(g.Objective, 120))
	if g.Reason != "" {
		out.add("%s", text.Line(g.Reason, 1500))
	}
	if g.State == goal.Met {
		out.add("Checked in %s.", place(g.Last.Checkout, g.Last.Branch, g.Last.Commit))
		for _, remark := range Caveats(g) {
			out.add("Note: %s", text.Line(remark, 600))
		}
	}
	out.labelled("Warning", list(g.Last.Warnings, 600))
	out.labelled("To go on", WayOn(g, now))
	return out.text()
}

// StateName is the state, marked where it rests on an opinion.
func StateName(g *goal.Goal) string {
	if g.State == goal.Met && !g.Provable() {
		return "met (judged, not proved)"
	}
	return string(g.State)
}

// Caveats lists what a person should know before trusting a met goal.
func Caveats(g *goal.Goal) []string {
	caveats := slices.Clone(g.Remarks)
	for _, r := range g.Last.Results {
		caveats = append(caveats, r.Notes...)
		if r.Status != goal.Pass {
			caveats = append(caveats, fmt.Sprintf("the optional gate %s %s.", r.Name, Outcome(r.Status)))
		}
	}
	var accepted, settled, opinions []string
	for _, finding := range g.Accepted {
		accepted = append(accepted, strings.TrimSuffix(finding.Text, "."))
	}
	for _, item := range g.Items {
		if item.Settled {
			settled = append(settled, item.ID)
		} else if item.Verify == "" {
			opinions = append(opinions, item.ID)
		}
	}
	note := func(what string, which []string) {
		if len(which) > 0 {
			caveats = append(caveats, what+list(which, 400))
		}
	}
	note("a person accepted: ", accepted)
	note("settled by a person, with no gate: ", settled)
	note("judged, not proved: ", opinions)
	note("preflight checks that a person waived: ", g.SkippedChecks)
	return caveats
}

// WayOn is what a person can do to take the goal further, or "".
func WayOn(g *goal.Goal, now time.Time) string {
	switch {
	case g.State.Running() || g.State == goal.Met:
		return ""
	case g.Objective == "":
		return "arm the goal again with `goalhost arm`."
	case g.State == goal.Draft:
		return "start it with `goalhost resume`, or `/goalhost start` in the agent."
	}
	resume := ResumeCommand(g, now)
	hasUngated := slices.ContainsFunc(g.Items, func(i goal.Item) bool { return i.Verify == "" && i.Status != goal.ItemPassed })
	switch {
	case g.State == goal.Interrupted && !g.Owner.Driven:
		return "send a prompt in that session, or run `goalhost adopt` in another."
	case g.AwaitsAcceptance():
		return "if you agree with the agent's changes, `goalhost accept`; then " + resume + "."
	case hasUngated:
		return "`goalhost accept ITEM` for each item without a gate that you find done; then " + resume + "."
	}
	return resume + "."
}

// ResumeCommand is the command that sets the goal running again.
func ResumeCommand(g *goal.Goal, now time.Time) string {
	flags := strings.Join(append([]string{""}, BudgetFlags(g, now)...), " ")
	if g.Owner.Driven {
		return "`goalhost run --goal " + g.ID + flags + "`, with the agent's arguments as before"
	}
	return "`goalhost resume" + flags + "`"
}

// BudgetFlags suggests the flags without which a resumed goal would be exhausted at once.
func BudgetFlags(g *goal.Goal, now time.Time) []string {
	var flags []string
	if g.TurnsLeft() <= 0 {
		flags = append(flags, fmt.Sprintf("--max-iterations %d", g.Iteration()+10))
	}
	if g.TimeLeft(now) <= 0 {
		flags = append(flags, "--deadline 2h")
	}
	return flags
}

// Holding announces that a goal now holds this session.
func Holding(g *goal.Goal, now time.Time) string {
	return fmt.Sprintf("goalhost: goal %s now holds this session (%s): %s", g.ID, Budget(g, now), text.Line(g.Objective, 120))
}

// Proposal shows a person the commands that a draft would run.
func Proposal(g *goal.Goal) string {
	var out lines
	out.add("goalhost: the agent drafted goal %s: %s", g.ID, text.Line(g.Objective, 200))
	out.add("%s", Commands(g))
	out.add("Nothing runs until you type `/goalhost start`, or run `goalhost resume`.")
	return out.text()
}

// Commands lists, whole, every command that the goal runs.
func Commands(g *goal.Goal) string {
	var out lines
	for _, gate := range slices.Concat(g.Gates, g.Checks) {
		if gate.Run != "" {
			out.add("  %s runs %q", text.Clean(gate.Name), gate.Run)
		}
	}
	for _, item := range g.Items {
		if item.Verify != "" {
			out.add("  %s runs %q", text.Clean(item.GateName()), item.Verify)
		}
	}
	return out.text()
}
