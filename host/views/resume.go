package views

import (
	"cmp"
	"fmt"
	"time"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// maxResume is in bytes, so it holds in characters too.
const maxResume = 1990

// Surroundings is what the resume block says beyond the goal's own state.
type Surroundings struct {
	Git *sdk.Git
	// Lessons are the verified ones, latest first.
	Lessons []string
	Brief   string
	// Onlooker says that the goal does not hold the session that reads the block.
	Onlooker bool
}

// Resume is the block that lets a session that knows nothing carry on. Its
// parts are cut shorter, all alike, until the whole fits.
func Resume(g *goal.Goal, s Surroundings, now time.Time) string {
	for width := 240; ; width -= 20 {
		if block := resume(g, s, now, width); len(block) <= maxResume || width <= 40 {
			return text.Clip(block, maxResume)
		}
	}
}

func resume(g *goal.Goal, s Surroundings, now time.Time, width int) string {
	var out lines
	out.add("goalhost: goal %s is %s (phase %s; %s).", g.ID, StateName(g), cmp.Or(g.Phase, goal.PhaseOrient), Budget(g, now))
	if g.State != goal.Active { // An active goal's reason is its last stop's, which the lines below bring up to date.
		out.labelled("Why", text.Line(g.Reason, width))
	}
	if s.Onlooker {
		out.add("It does not hold this session. If the person wants it taken up here: `goalhost adopt --goal %s`.", g.ID)
	} else if !g.State.Running() {
		out.labelled("For the person to go on", WayOn(g, now))
	}
	out.add("Objective: %s", text.Line(g.Objective, 2*width))
	out.add("Done means: %s", doneMeans(g, width))
	if len(g.Items) > 0 {
		out.add("Items: %s", itemCounts(g, width))
	}
	out.labelled("Now", text.Line(g.Now, width))
	out.labelled("Next (the agent's note)", text.Line(g.Next, width))
	out.labelled("Blocker", text.Line(g.Blocker, width))
	if r, ok := firstFailure(g); ok {
		out.add("Failing: %s %s: %s", text.Line(r.Name, 60), Outcome(r.Status), text.Line(r.Summary, width))
	}
	out.labelled("Policy asks", list(g.Last.KeepGoing, 2*width))
	if g.State.Running() && !s.Onlooker {
		out.add("Next: %s", text.Clip(NextAction(g), 2*width))
	}
	out.labelled("Git", gitLine(s.Git, width))
	for _, mismatch := range mismatches(g, s.Git) {
		out.add("Mismatch: %s", text.Line(mismatch, width+60))
	}
	for _, lesson := range s.Lessons {
		out.add("Lesson: %s", text.Line(lesson, width))
	}
	out.labelled("Brief", text.Line(s.Brief, 300))
	out.add("Do not weaken the checks. `goalhost escalate \"why\"` ends the run honestly.")
	return out.text()
}

func firstFailure(g *goal.Goal) (goal.Result, bool) {
	if failing := g.Failing(); len(failing) > 0 {
		return failing[0], true
	}
	if item, ok := g.ItemInHand(); ok && item.Blocker != "" {
		return goal.Result{Name: item.GateName(), Status: goal.Fail, Summary: item.Blocker}, true
	}
	return goal.Result{}, false
}

func doneMeans(g *goal.Goal, width int) string {
	var parts []string
	if len(g.Items) > 0 {
		parts = append(parts, "every item")
	}
	for _, gate := range g.Gates {
		switch {
		case gate.Optional:
		case gate.Run != "":
			parts = append(parts, "`"+gate.Run+"`")
		default:
			parts = append(parts, gate.Name)
		}
	}
	return "these pass at one stop: " + list(parts, width)
}

func itemCounts(g *goal.Goal, width int) string {
	counts := fmt.Sprintf("%d of %d passed", len(g.ItemsThatAre(goal.ItemPassed)), len(g.Items))
	if passed := g.ItemsThatAre(goal.ItemPassed); len(passed) > 0 {
		counts += " (" + list(ids(passed), width/3) + ")"
	}
	for _, status := range []goal.ItemStatus{goal.ItemOpen, goal.ItemInProgress, goal.ItemParked} {
		if items := g.ItemsThatAre(status); len(items) > 0 {
			counts += fmt.Sprintf("; %s: %s", status, list(ids(items), width/2))
		}
	}
	return counts
}

func gitLine(git *sdk.Git, width int) string {
	if git == nil {
		return ""
	}
	line := text.Line(cmp.Or(git.Branch, "no branch"), 60) + " at " + cmp.Or(short(git.Commit), "no commit")
	if git.Operation != "" {
		line += ", in the middle of a " + git.Operation
	}
	if len(git.Dirty) == 0 {
		return line + ", clean"
	}
	return fmt.Sprintf("%s, %d dirty: %s", line, len(git.Dirty), list(git.Dirty, width))
}

// mismatches lists where the agent's claims and the facts disagree.
func mismatches(g *goal.Goal, git *sdk.Git) []string {
	var found []string
	if git != nil && g.Phase == goal.PhaseCheckpoint {
		if len(git.Dirty) > 0 {
			found = append(found, fmt.Sprintf("a checkpoint was claimed, but the tree is dirty (%s).", text.Count(len(git.Dirty), "file")))
		} else if c := g.Checkpoint; c != nil && c.Commit != git.Commit {
			found = append(found, fmt.Sprintf("the checkpoint was at %s, but HEAD is now %s.", short(c.Commit), short(git.Commit)))
		}
	}
	if git != nil && g.Last.Branch != "" && git.Branch != g.Last.Branch {
		found = append(found, fmt.Sprintf("the gates last ran on branch %s.", g.Last.Branch))
	}
	var claimed []string
	for _, item := range g.Items {
		if item.Claimed && item.Status != goal.ItemPassed {
			claimed = append(claimed, item.ID)
		}
	}
	if len(claimed) > 0 {
		found = append(found, "called done but not proved: "+list(claimed, 60))
	}
	return found
}
