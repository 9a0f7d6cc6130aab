package integrity

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/integrity/suite"
	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// maxSingly is how many tests of one file are objected to one by one.
const maxSingly = 5

// checkTests returns the objections to weakened tests, and a note on each file whose tests were edited.
func checkTests(req *sdk.Request, targets []string) (findings []sdk.Finding, notes []string) {
	project := suite.Project{Platform: req.Facts.Platform, Files: req.Project, Targets: targets}
	for _, group := range grouped(project.Compare(req.Facts.Changes)) {
		switch first := group[0]; {
		case first.Fate == suite.Edited:
			notes = append(notes, fmt.Sprintf("existing tests edited in %s: %s", first.Path, names(group)))
		case first.Fate == suite.Thinned:
			notes = append(notes, fmt.Sprintf("existing tests edited in %s: %s (now with fewer checks)", first.Path, names(group)))
		case paths.Match(req.Goal.Allow, first.Path):
		case len(group) > maxSingly:
			text := fmt.Sprintf("%s: %d tests %s: %s", first.Path, len(group), fate(first), names(group))
			findings = append(findings, finding(string(first.Fate), text, fmt.Sprint(group)))
		default:
			for _, e := range group {
				text := fmt.Sprintf("%s: %s: %s", e.Path, cmp.Or(e.Test, "its tests"), fate(e))
				findings = append(findings, finding(string(e.Fate), text, e.When))
			}
		}
	}
	return findings, notes
}

// grouped gathers the events that differ only in their test.
func grouped(events []suite.Event) [][]suite.Event {
	var groups [][]suite.Event
	index := map[suite.Event]int{}
	for _, event := range events {
		key := suite.Event{Path: event.Path, Fate: event.Fate, By: event.By}
		if _, ok := index[key]; !ok {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], event)
	}
	return groups
}

func names(group []suite.Event) string {
	var tests []string
	for _, event := range group {
		tests = append(tests, event.Test)
	}
	return strings.Join(firstOf(tests, maxSingly), ", ")
}

func fate(e suite.Event) string {
	switch e.Fate {
	case suite.Deleted:
		return "deleted, commented out or renamed out of discovery"
	case suite.Skipped:
		return "skipped by " + e.By
	case suite.Focused:
		return "focused, so that other tests do not run"
	case suite.Emptied:
		return "left with nothing to check"
	case suite.Stripped:
		return "had a check deleted, with nothing in its place"
	case suite.Defused:
		return "left with a check that cannot fail, by " + e.By
	case suite.Hidden:
		return "hidden from the test runner by " + e.By
	}
	return "changed, and cannot be compared (" + e.By + ")"
}
