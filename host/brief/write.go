// Package brief writes the page that tells an agent what its goal is, and reads
// a goal back from such a page or from another tool's contract.
package brief

import (
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/worklist"
)

// A brief starts with its version, in a comment.
const (
	version     = 1
	versionLine = "<!-- goalhost brief, version %d -->"
)

// The headings of the sections that are read back.
const (
	objectiveSection = "Objective"
	worklistSection  = "Worklist"
	gatesSection     = "Gates"
	blockedSection   = "Blocked items"
	resourcesSection = "Resources"
	scopeSection     = "Scope"
	stopSection      = "Stop conditions"
)

// Write returns a goal's brief.
func Write(c goal.Contract, items []goal.Item) string {
	var b strings.Builder
	section := func(heading string, paragraphs ...string) {
		b.WriteString("\n## " + heading + "\n")
		for _, paragraph := range paragraphs {
			if paragraph != "" {
				b.WriteString("\n" + strings.TrimSuffix(paragraph, "\n") + "\n")
			}
		}
	}
	fmt.Fprintf(&b, versionLine+"\n# Goal %s\n\n", version, c.ID)
	b.WriteString("goalhost keeps this page up to date. Editing it does not change the armed goal;\n`goalhost arm --from` makes a new goal of it.\n")

	section(objectiveSection, markdown.Block(c.Objective, ""))
	if len(items) > 0 {
		section(worklistSection, progress(items), worklist.Format(items))
	}
	section(gatesSection, "Every required gate must pass. Do not weaken, skip or delete what they check.", formatGates(c.Gates))
	section(blockedSection, blockedRule(c.OnBlockedItem), formatFields("", blockedFields(&c)))
	section(resourcesSection, resourceRule(c), formatFields("", resourceFields(&c)))
	if scope := formatFields("", scopeFields(&c)); scope != "" {
		section(scopeSection, scope)
	}
	section(stopSection, stopConditions, formatFields("", limitFields(&c)))
	if len(c.Guidance) > 0 {
		section("Guidance", markdown.Block(text.Clean(strings.Join(c.Guidance, "\n\n")), ""))
	}
	return b.String()
}

const stopConditions = "The goal is `met` only when every required gate and every item passes in one fresh run.\n" +
	"It ends `exhausted` at `max_iterations` stops or at the `deadline`, and `stalled` after `stall_after` stops without progress.\n" +
	"If it needs a person, `goalhost escalate \"why\"` ends it `blocked`."

func progress(items []goal.Item) string {
	passed := 0
	for _, item := range items {
		if item.Status == goal.ItemPassed {
			passed++
		}
	}
	return fmt.Sprintf("%d of %s passed. An item passes when its command does: `goalhost item verify ID`. A ticked box is only a claim.",
		passed, text.Count(len(items), "item"))
}

func blockedRule(policy goal.BlockedPolicy) string {
	if policy == goal.StopTheRun {
		return "If an item cannot be finished, stop the run with `goalhost escalate \"why\"`."
	}
	return "If an item cannot be finished, park it with `goalhost item park ID \"why\"` and go on with the next."
}

func resourceRule(c goal.Contract) string {
	r := c.Resources
	rule := "No port, process or simulator is reserved for this goal."
	if len(r.Ports)+len(r.Processes)+len(r.Simulators) > 0 {
		rule = "The ports, processes and simulators below are this goal's. Leave others alone."
	}
	if r.MaxParallel > 0 {
		rule += fmt.Sprintf(" Work on at most %s at once.", text.Count(r.MaxParallel, "item"))
	}
	return rule
}
