// Package views words a goal for its readers: the agent, the person, and
// programs. It does no I/O, and cleans every text that it did not write.
package views

import (
	"fmt"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// Span returns a duration as a person would say it: "45s", "12m", "7h52m".
func Span(d time.Duration) string {
	d = max(d, 0)
	if d < time.Second {
		return d.Round(time.Millisecond).String()
	}
	if d < 10*time.Minute {
		return trimZeros(d.Round(time.Second).String())
	}
	return trimZeros(d.Round(time.Minute).String())
}

func trimZeros(s string) string {
	if strings.HasSuffix(s, "m0s") {
		s = strings.TrimSuffix(s, "0s")
	}
	if strings.HasSuffix(s, "h0m") {
		s = strings.TrimSuffix(s, "0m")
	}
	return s
}

// Ago returns how long before now t was.
func Ago(t, now time.Time) string {
	if now.Sub(t) < time.Second {
		return "just now"
	}
	if days := int(now.Sub(t).Hours() / 24); days >= 2 {
		return text.Count(days, "day") + " ago"
	}
	return Span(now.Sub(t)) + " ago"
}

// Limits returns the limits in force, in one line.
func Limits(l goal.Limits) string {
	return fmt.Sprintf("%s, %s in all, %s a gate, stalled after %s without progress",
		text.Count(l.MaxIterations, "iteration"), Span(time.Duration(l.Deadline)),
		Span(time.Duration(l.Timeout)), text.Count(l.StallAfter, "stop"))
}

// Budget says how many turns and how much time are left.
func Budget(g *goal.Goal, now time.Time) string {
	return fmt.Sprintf("%d of %s and %s left", max(g.TurnsLeft(), 0), text.Count(g.Limits.MaxIterations, "turn"), Span(g.TimeLeft(now)))
}

// Outcome says how a gate came out, as the end of a sentence about it.
func Outcome(status goal.Status) string {
	switch status {
	case goal.Pass:
		return "passed"
	case goal.Fail:
		return "failed"
	case goal.Warn:
		return "gave a warning"
	case goal.Blocked:
		return "needs a person"
	case goal.TimedOut:
		return "timed out"
	case goal.CouldNotRun:
		return "could not run"
	}
	return "was not run"
}

// list joins as many of the names as fit in limit bytes, and counts the rest.
func list(names []string, limit int) string {
	var b strings.Builder
	for i, name := range names {
		name = text.Line(name, limit/2)
		if b.Len()+len(name) > limit {
			fmt.Fprintf(&b, " and %d more", len(names)-i)
			break
		}
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(name)
	}
	return b.String()
}

func ids(items []goal.Item) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = item.ID
	}
	return out
}

func short(commit string) string { return commit[:min(len(commit), 8)] }

// place names the checkout that an evaluation covers.
func place(checkout, branch, commit string) string {
	where := text.Line(checkout, 300)
	if at := strings.TrimSpace(text.Line(branch, 80) + " " + short(commit)); at != "" {
		where += " (" + at + ")"
	}
	return where
}

// lines builds text a line at a time.
type lines struct{ strings.Builder }

func (l *lines) add(format string, args ...any) { fmt.Fprintf(l, format+"\n", args...) }

// labelled adds "label: value" unless the value is empty.
func (l *lines) labelled(label, value string) {
	if value != "" {
		l.add("%s: %s", label, value)
	}
}

func (l *lines) text() string { return strings.TrimRight(l.String(), "\n") }

// indent puts prefix before each line of s.
func indent(prefix, s string) string {
	return prefix + strings.ReplaceAll(strings.TrimRight(s, "\n"), "\n", "\n"+prefix)
}
