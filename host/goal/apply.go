package goal

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// minHistory is the fewest past stops that policies are shown.
const minHistory = 10

// Apply returns the goal after e. It leaves g, and all that g refers to, as it was.
func (g Goal) Apply(e Event) Goal {
	if e.Goal != nil {
		g = *e.Goal
	}
	g.Seq = e.Seq
	if e.Contract != nil {
		g.Contract, g.ArmedAt, g.ArmedBy, g.Phase = *e.Contract, e.Time, e.By, PhaseOrient
	}
	if e.Owner != nil {
		g.Owner = *e.Owner
		g.AgentNamed = g.AgentNamed && e.Contract != nil
	}
	if e.Limits != nil {
		g.Limits = *e.Limits
	}
	if e.Checkpoint != nil {
		g.Checkpoint, g.Phase = e.Checkpoint, PhaseCheckpoint
	}
	if len(e.Items) > 0 || e.Limits != nil || len(e.Findings) > 0 {
		g.Revision++
	}
	g.Accepted = slices.Concat(g.Accepted, e.Findings)
	g.Remarks = slices.Concat(g.Remarks, e.Remarks)
	g.LastClaim = cmp.Or(e.Claim, g.LastClaim)
	g.applyItems(e.Items)
	g.applyEvaluation(e.Evaluation)
	g.applyNote(e.Note)
	g.applyState(e)
	g.applyConversation(e)
	return g
}

func (g *Goal) applyItems(changed []Item) {
	if len(changed) == 0 {
		return
	}
	g.Items = slices.Clone(g.Items)
	place := make(map[string]int, len(g.Items))
	for at, item := range g.Items {
		place[item.ID] = at
	}
	for _, item := range changed {
		if at, known := place[item.ID]; known {
			g.Items[at] = item
		} else {
			g.Items = append(g.Items, item)
		}
	}
}

func (g *Goal) applyEvaluation(e *Evaluation) {
	if e == nil {
		return
	}
	g.Last = *e
	states := map[string]json.RawMessage{}
	maps.Copy(states, g.GateState)
	for _, r := range e.Results {
		if len(r.State) > 0 {
			states[r.Name] = r.State
		}
	}
	g.GateState = states
	if e.Iteration > 0 {
		g.History = append(slices.Clip(g.History), e.Past)
		g.History = g.History[max(len(g.History)-max(g.Limits.StallAfter, minHistory), 0):]
	}
}

func (g *Goal) applyNote(n *Note) {
	if n == nil {
		return
	}
	g.Phase = cmp.Or(n.Phase, g.Phase)
	g.Now = *cmp.Or(n.Now, &g.Now)
	g.Next = *cmp.Or(n.Next, &g.Next)
	g.Blocker = *cmp.Or(n.Blocker, &g.Blocker)
}

func (g *Goal) applyState(e Event) {
	if e.Kind == Resumed || e.Kind == Accepted {
		// A person who steps in wants another try, not the same verdict at once.
		g.History = nil
	}
	if e.State == "" {
		return
	}
	if g.State == NeedsPerson && e.State.Running() {
		g.Phase, g.Blocker = PhaseOrient, ""
	}
	g.Spent = Duration(g.Elapsed(e.Time))
	g.State, g.Reason, g.Since, g.ChangedBy = e.State, e.Reason, e.Time, e.By
	// The session of a replaced goal has its successor to hear of.
	halted := !e.State.Running() && e.State != Draft && e.Kind != Replaced
	g.Untold, g.Unseen = halted, halted && e.By != Person
	g.Spoke = g.Spoke && !halted
	switch e.State {
	case Met:
		g.Phase, g.Next, g.Blocker = PhaseDone, "", ""
	case NeedsPerson:
		g.Phase = PhaseBlocked
	}
}

// applyConversation tracks who has said and heard what.
func (g *Goal) applyConversation(e Event) {
	if e.Stop != nil {
		g.Scheduled = e.Stop.Scheduled
		g.Untold, g.Spoke = false, g.Spoke && e.Kind == Told
		g.Unseen = g.Unseen && !e.Stop.Attended
	}
	switch e.Kind {
	case Prompted:
		g.Spoke, g.AskedAt = true, time.Time{}
		g.Untold, g.Unseen = false, false
	case Asked:
		g.AskedAt = e.Time
	case Seen:
		g.Unseen = false
	}
}
