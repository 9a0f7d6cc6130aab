package views

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// maxLine fits an agent's status line.
const maxLine = 80

// Line is a goal's status in one short line.
func Line(s Status) string {
	parts := []string{"goal " + string(s.State), fmt.Sprintf("turn %d/%d", s.Iteration, s.Limits.MaxIterations)}
	if len(s.Items) > 0 {
		parts = append(parts, fmt.Sprintf("%d/%d items", s.ItemsPassed(), len(s.Items)))
	}
	if s.State.Running() {
		parts = append(parts, Span(time.Duration(s.SecondsLeft)*time.Second)+" left")
	}
	failing := slices.IndexFunc(s.Gates, func(g GateStatus) bool {
		return g.Required && g.Status != goal.Pass && g.Status != goal.Skipped && g.Status != pending
	})
	switch {
	case len(s.Running) > 0:
		parts = append(parts, "running "+s.Running[0])
	case s.Trouble != "":
		parts = append(parts, s.Trouble)
	case s.State == goal.Met && s.Proof == "judged":
		parts = append(parts, "judged, not proved")
	case s.State == goal.Active && failing >= 0:
		parts = append(parts, s.Gates[failing].Name+" "+Outcome(s.Gates[failing].Status))
	case s.State != goal.Active && s.State != goal.Met && s.Reason != "":
		parts = append(parts, s.Reason)
	}
	return text.Line(strings.Join(parts, " · "), maxLine)
}

// Overview lists goals under their projects, those that still run first.
func (sc Screen) Overview(statuses []Status, now time.Time) string {
	byProject := map[string][][3]string{}
	var projects []string
	for _, running := range []bool{true, false} {
		for _, s := range statuses {
			if s.State.Running() != running {
				continue
			}
			if byProject[s.Project] == nil {
				projects = append(projects, s.Project)
			}
			about := fmt.Sprintf("%s (turn %d of %d, %s)", text.Line(s.Objective, 50), s.Iteration, s.Limits.MaxIterations, Ago(s.Since, now))
			byProject[s.Project] = append(byProject[s.Project], [3]string{string(s.State), s.ID, about})
		}
	}
	var out lines
	for _, project := range projects {
		out.add("%s\n%s", text.Line(project, 300), sc.table(byProject[project]))
	}
	return out.text()
}
