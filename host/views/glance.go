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
	// maxLine fits an agent's status line.
	maxLine = 80
	// maxOverview is how many met or cancelled goals are listed on a terminal.
	maxOverview = 20
)

// Line is a goal's status in one short line.
func Line(s Status) string {
	parts := []string{"goal " + string(s.State), fmt.Sprintf("turn %d/%d", s.Iteration, s.Limits.MaxIterations)}
	if len(s.Items) > 0 {
		parts = append(parts, fmt.Sprintf("%d/%d items", s.ItemsPassed(), len(s.Items)))
	}
	if s.State.Running() {
		parts = append(parts, s.timeLeft()+" left")
	}
	failing := slices.IndexFunc(s.Gates, func(g GateStatus) bool {
		return g.Required && g.Status != goal.Pass && g.Status != goal.Skipped && g.Status != pending
	})
	switch {
	case len(s.Running) > 0:
		parts = append(parts, "running "+s.Running[0])
	case s.Trouble != "":
		parts = append(parts, s.Trouble)
	case s.State == goal.Met && s.Proof == judged:
		parts = append(parts, "judged, not proved")
	case s.State == goal.Active && failing >= 0:
		parts = append(parts, s.Gates[failing].Name+" "+Outcome(s.Gates[failing].Status))
	case s.State != goal.Active && s.State != goal.Met && s.Reason != "":
		parts = append(parts, s.Reason)
	}
	return text.Line(strings.Join(parts, " · "), maxLine)
}

// Overview lists goals under their projects, those that still run first. On a
// terminal it leaves out the oldest of the closed ones, which would push those off the screen.
func (sc Screen) Overview(statuses []Status, now time.Time) string {
	byProject := map[string][]row{}
	var projects []string
	closed := 0
	for _, runs := range []bool{true, false} {
		for _, s := range statuses {
			if s.State.Running() != runs {
				continue
			}
			if s.State.Closed() && sc.Width > 0 {
				if closed++; closed > maxOverview {
					continue
				}
			}
			if byProject[s.Project] == nil {
				projects = append(projects, s.Project)
			}
			about := fmt.Sprintf("%s (turn %d of %d, %s)", text.Line(s.Objective, 50), s.Iteration, s.Limits.MaxIterations, Ago(s.Since, now))
			byProject[s.Project] = append(byProject[s.Project], row{string(s.State), s.ID, about})
		}
	}
	var out lines
	for _, project := range projects {
		out.add("%s\n%s", text.Line(project, 300), sc.table(byProject[project]))
	}
	if closed > maxOverview {
		out.add("and %d older, met or cancelled; see `goalhost status --all | less`", closed-maxOverview)
	}
	return out.text()
}
