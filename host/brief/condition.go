package brief

import (
	"fmt"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// MaxCondition is the length of the longest condition that every built-in /goal takes.
const MaxCondition = 4000

// Condition returns the text for an agent's built-in /goal, whose judge sees
// only the transcript. The objective is cut to fit; the brief has all of it.
func Condition(c goal.Contract, briefPath string) string {
	const opening = "Finish this goal: "
	terms := fmt.Sprintf(" The full brief is %s; read it first. "+
		"The condition holds when `goalhost status` shows goal %s as met, or as ended in another state, with the reason reported. "+
		"Stop after at most %s or %s. %s "+
		"End every turn with one line: GOAL-PROGRESS turn N/%d, items passed P/T, failing gate NAME or none.",
		text.Line(briefPath, MaxCondition/2), c.ID, text.Count(c.Limits.MaxIterations, "turn"), formatDuration(c.Limits.Deadline),
		blockedRule(c.OnBlockedItem), c.Limits.MaxIterations)
	// However a client counts characters, it finds no more of them than there are bytes.
	return opening + `"` + text.Line(c.Objective, MaxCondition-len(opening+`"".`+terms)) + `".` + terms
}
