package views

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// Contract shows what done means, where each part came from, and the limits in force.
func Contract(g *goal.Goal) string {
	var out lines
	out.add("Objective: %s", text.Line(g.Objective, 300))
	parts := func(title string, gates []goal.Gate) {
		if len(gates) > 0 {
			out.add("%s:", title)
		}
		for _, gate := range gates {
			about := cmp.Or(gate.Run, "type "+gate.Type)
			if gate.Optional {
				about += " (optional)"
			}
			out.add("  %s: %s  [%s]", text.Line(gate.Name, 80), text.Line(about, 2000), text.Line(gate.Origin, 200))
		}
	}
	parts("Gates", g.Gates)
	parts("Checks", g.Checks)
	parts("Policy modules", g.PolicyModules)
	for _, file := range g.Rego {
		out.add("Policy: %s", text.Line(file.Name, 200))
	}
	if len(g.Items) > 0 {
		out.add("%s", worklist(g))
	}
	out.labelled("Protected", list(g.Protect, 300))
	out.labelled("Allowed to change", list(g.Allow, 300))
	out.labelled("Waived checks", list(g.SkippedChecks, 300))
	out.add("Limits: %s.", Limits(g.Limits))
	if onlyJudged(g) {
		out.add("The judge is the only gate, so the goal can be judged, not proved.")
	}
	return out.text()
}

func worklist(g *goal.Goal) string {
	var out lines
	var ungated, sources []string
	counts := map[string]int{}
	for _, item := range g.Items {
		if item.Verify == "" {
			ungated = append(ungated, item.ID+" ("+text.Line(item.Title, 60)+")")
		}
		if file, _, _ := strings.Cut(item.Source, ":"); file != "" {
			if counts[file]++; counts[file] == 1 {
				sources = append(sources, file)
			}
		}
	}
	for i, file := range sources {
		sources[i] = fmt.Sprintf("%s (%d)", file, counts[file])
	}
	out.add("Worklist: %s; on a blocked item, %s.", text.Count(len(g.Items), "item"), g.OnBlockedItem)
	out.labelled("  from", list(sources, 800))
	out.labelled("  without a gate, for the agent to attach one or the judge or a person to settle", list(ungated, 1500))
	return out.text()
}

// Ownership says which session a running goal holds, or will.
func Ownership(g *goal.Goal, agentTitle string) string {
	switch {
	case g.Owner.Gone:
		return "It holds the next session that begins in this project, or its own if that is resumed."
	case g.Owner.Session != "":
		return fmt.Sprintf("It holds session %s.", text.Line(g.Owner.Session, 80))
	case g.Owner.Agent != "":
		return "It holds this session from its next stop."
	}
	return fmt.Sprintf("It holds the next session that begins in this project: start %s and give it a prompt.\n"+
		"To use a session that is already open, tell it: work on goal %s", agentTitle, g.ID)
}
