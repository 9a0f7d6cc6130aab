package views

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/sdk"
)

// drawGoal makes a running goal of any size, whose every text may be long and hostile.
func drawGoal(t *rapid.T) (*goal.Goal, func() string) {
	anyText := func() string {
		unit := rapid.SampledFrom([]string{"word ", "修复", "line\n", "\x1b[31m\x00\xff"}).Draw(t, "unit")
		return strings.Repeat(unit, rapid.SampledFrom([]int{1, 30, 3000}).Draw(t, "length"))
	}
	g := &goal.Goal{State: goal.Active, Reason: anyText(), Now: anyText(), Next: anyText(), Blocker: anyText(), Phase: goal.PhaseCheckpoint}
	g.ID, g.Objective, g.OnBlockedItem = "g-1kbb5e6ol7e7", anyText(), goal.ParkAndGoOn
	g.Last = goal.Evaluation{Iteration: 3, KeepGoing: []string{anyText(), anyText()}, Warnings: []string{anyText()}, Changed: []string{anyText(), anyText()}}
	for i := range rapid.IntRange(1, 8).Draw(t, "gates") {
		name := fmt.Sprint("gate-", i)
		g.Gates = append(g.Gates, goal.Gate{Name: name, Run: anyText()})
		g.Last.Results = append(g.Last.Results, goal.Result{Name: name, Status: goal.Fail, Summary: anyText(), Detail: anyText(), Fix: anyText(), Log: "/logs/" + name})
	}
	title := anyText()
	for i := range rapid.SampledFrom([]int{0, 5, goal.MaxItems}).Draw(t, "items") {
		status := []goal.ItemStatus{goal.ItemOpen, goal.ItemPassed, goal.ItemParked, goal.ItemInProgress}[i%4]
		g.Items = append(g.Items, goal.Item{ID: fmt.Sprint("W-", i), Title: title, Source: title, Status: status, Claimed: true})
	}
	return g, anyText
}

func checkText(t *rapid.T, got string, limit int, parts ...string) {
	if len(got) >= limit || !utf8.ValidString(got) || strings.ContainsAny(got, "\x1b\x00") {
		t.Fatalf("%d bytes, or not clean:\n%q", len(got), got)
	}
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("%q is missing from:\n%s", part, got)
		}
	}
}

func TestTextsForTheAgentFitAndKeepTheirEssentials(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	const brief = "/home/dev/project/.goalhost/goals/g-1kbb5e6ol7e7/brief.md"
	rapid.Check(t, func(t *rapid.T) {
		g, anyText := drawGoal(t)
		hold := Hold{Brief: brief, Firm: true, LastTurns: true, Flaky: []string{"gate-0"}, Parked: []string{"W-2"}}
		checkText(t, Instruction(g, hold, time.Now()), 4000, "gate-0", "/logs/gate-0", "\nNext: ", "Do not weaken", "goalhost escalate", brief)
		around := Surroundings{Brief: brief, Lessons: []string{anyText(), anyText(), anyText()}, Git: &sdk.Git{Branch: anyText(), Dirty: []string{anyText(), anyText()}}}
		checkText(t, Resume(g, around, time.Now()), 2000, "Objective: ", "Failing: gate-0", "Git: ", "Mismatch: ", "goalhost escalate", brief)
	})
}
