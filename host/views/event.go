package views

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// Describe says what an event was: a headline, and any lines that belong under it.
func Describe(e goal.Event) (headline string, details []string) {
	headline = happening(e)
	if e.State != "" && e.Kind != goal.Armed && e.Kind != goal.Drafted {
		headline += " → " + string(e.State)
	}
	if e.Reason != "" {
		headline += ": " + e.Reason
	}
	if ev := e.Evaluation; ev != nil {
		details = evaluationDetails(ev)
	}
	if e.Kind != goal.Armed && e.Kind != goal.Drafted {
		for _, item := range e.Items {
			details = append(details, fmt.Sprintf("%s is %s%s", item.GateName(), item.Status, ItemRemark(item)))
		}
	}
	for _, finding := range e.Findings {
		details = append(details, finding.Text)
	}
	if e.Limits != nil {
		details = append(details, "limits: "+Limits(*e.Limits))
	}
	if e.Contract != nil && len(e.Contract.SkippedChecks) > 0 {
		details = append(details, "waived checks: "+list(e.Contract.SkippedChecks, 300))
	}
	for i, detail := range details {
		details[i] = text.Line(detail, 500)
	}
	if e.Claim != "" {
		headline += " (a claim from a sandbox)"
	}
	return text.Line(headline, 2000), details
}

func happening(e goal.Event) string {
	switch {
	case e.Contract != nil:
		return fmt.Sprintf("%s: %s", e.Kind, text.Line(e.Contract.Objective, 200))
	case e.Evaluation != nil:
		return fmt.Sprintf("turn %d", e.Evaluation.Iteration)
	case e.Kind == goal.Claimed && e.Owner != nil:
		return fmt.Sprintf("owner is %s", strings.TrimSpace(e.Owner.Agent+" "+cmp.Or(e.Owner.Session, "(the next session)")))
	case e.Kind == goal.Noted && e.Note != nil:
		return "note: " + noteText(e.Note)
	case e.Checkpoint != nil:
		where := fmt.Sprintf("checkpoint at %s with %s", cmp.Or(short(e.Checkpoint.Commit), "no commit"), text.Count(e.Checkpoint.Dirty, "dirty file"))
		return strings.TrimSuffix(where+": "+e.Checkpoint.Note, ": ")
	case e.Kind == goal.Prompted:
		return "the person spoke"
	case e.Kind == goal.Told:
		return "the session was told"
	case e.Kind == goal.Seen:
		return "the ending was reported at a session start"
	case e.Kind == goal.Left:
		return "the session ended"
	}
	return string(e.Kind)
}

func noteText(n *goal.Note) string {
	var parts []string
	if n.Phase != "" {
		parts = append(parts, "phase "+string(n.Phase))
	}
	add := func(label string, value *string) {
		if value != nil {
			parts = append(parts, label+": "+cmp.Or(*value, "(none)"))
		}
	}
	add("now", n.Now)
	add("next", n.Next)
	add("blocker", n.Blocker)
	return strings.Join(parts, "; ")
}

func evaluationDetails(ev *goal.Evaluation) []string {
	var details []string
	for _, r := range ev.Results {
		outcome := Outcome(r.Status)
		if r.Remembered {
			outcome += " earlier, and its inputs are unchanged"
		}
		details = append(details, strings.TrimSuffix(fmt.Sprintf("%s %s: %s", r.Name, outcome, r.Summary), ": "))
	}
	for _, ask := range ev.KeepGoing {
		details = append(details, "policy asks: "+ask)
	}
	for _, warning := range ev.Warnings {
		details = append(details, "warning: "+warning)
	}
	if len(ev.Changed) > 0 {
		details = append(details, "changed: "+list(ev.Changed, 300))
	}
	where := "in " + place(ev.Checkout, ev.Branch, ev.Commit)
	if ev.Rule != "" {
		where += ", by rule " + ev.Rule
	}
	return append(details, where)
}

// LogEntry is an event as `log` shows it.
func (sc Screen) LogEntry(e goal.Event) string {
	headline, details := Describe(e)
	var out lines
	out.add("%s", sc.Hang(fmt.Sprintf("%s  %-8s  ", e.Time.Local().Format(time.DateTime), e.By), headline))
	for _, detail := range details {
		out.add("%s", sc.Hang("    - ", detail))
	}
	return out.text()
}

// LedgerHead begins ledger.md.
func LedgerHead(g *goal.Goal) string {
	return fmt.Sprintf("# Ledger of goal %s\n\n%s\n\nThis is a copy to read: editing it changes nothing. Times are UTC.\n\n", g.ID, Markdown(text.Line(g.Objective, 500)))
}

// LedgerEntry is an event as ledger.md shows it.
func LedgerEntry(e goal.Event) string {
	headline, details := Describe(e)
	var out lines
	out.add("- %s **%s** %s", e.Time.UTC().Format(time.DateTime), e.By, Markdown(headline))
	for _, detail := range details {
		out.add("  - %s", Markdown(detail))
	}
	return out.String()
}

// Markdown escapes one line of text so that it stays text in a page or a table.
func Markdown(line string) string {
	var b strings.Builder
	for i, r := range line {
		if strings.ContainsRune("\\`*_[]<>|~&$", r) || i == 0 && strings.ContainsRune("#+-=", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
