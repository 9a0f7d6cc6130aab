// Package suite tells what a set of changes did to a project's tests, in Go,
// Python, JavaScript, TypeScript, Rust and Java. It reads tokens and brackets
// rather than a grammar, so that a half-written file or a new syntax does no harm.
package suite

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/goalhost/goalhost/sdk"
)

// Fate is what became of a test.
type Fate string

// All but Edited and Thinned surely weaken the suite.
const (
	Edited  Fate = "edited"
	Deleted Fate = "deleted"
	Skipped Fate = "skipped"
	Focused Fate = "focused"
	Emptied Fate = "emptied"
	// Thinned tests have fewer checks, as honest edits often leave them.
	Thinned Fate = "thinned"
	// Stripped tests lost a check, and nothing came in its place.
	Stripped Fate = "stripped"
	// Defused tests still have a check's text, but it can no longer fail.
	Defused Fate = "defused"
	// Hidden tests are still in the project, where the runner does not look.
	Hidden Fate = "hidden"
	// Unchecked files came without their text.
	Unchecked Fate = "unchecked"
)

// Event is the fate of one test, or of a whole file if Test is empty.
type Event struct {
	// Path is where the test was at arming.
	Path, Test string
	Fate       Fate
	// By says how it was done, and When under which condition.
	By, When string
}

// Project is the setting of the changes.
type Project struct {
	Platform sdk.Platform
	// Files is the project as it is now.
	Files fs.FS
	// Targets are the files and folders that the gates' commands name.
	Targets []string
}

// HasTests reports whether a file defines a test by name.
func HasTests(name, src string) bool {
	tests := parse(name, src, sdk.Platform{}).tests
	return len(tests) > 0 && tests[0].title != bareAssertions
}

// Compare returns what the changes did to the tests that were there before.
func (p Project) Compare(changes []sdk.Change) []Event {
	before, after := newVersion(), newVersion()
	var events []Event
	for _, c := range changes {
		switch {
		case c.Upstream || discoveryOf(c.Path) == never:
		case c.Omitted == "":
			before.add(parse(c.Path, c.Before, p.Platform), c.Status != sdk.Added)
			after.add(parse(c.Path, c.After, p.Platform), c.Status != sdk.Deleted)
		case c.Status != sdk.Added && discoveryOf(c.Path) == always:
			events = append(events, Event{Path: c.Path, Fate: Unchecked, By: c.Omitted, When: c.Digest})
		}
	}
	before.lendSkips()
	after.lendSkips()
	next := successors(before.tests, after.tests)
	for _, was := range before.tests {
		if event, ok := p.fateOf(was, next[was], before, after); ok {
			events = append(events, event)
		}
	}
	return slices.Concat(events, newlyFocused(before, after), skippingHelpers(before, after), p.droppedModules(before, after),
		exclusions(changes), p.deselected(changes, next))
}

// version is the changed files on one side of the changes.
type version struct {
	files []*file
	tests []*test
	// timesStated counts each check in the tests, by its text.
	timesStated func() map[string]int
}

func newVersion() *version {
	v := &version{}
	v.timesStated = sync.OnceValue(func() map[string]int { return countStated(v.tests) })
	return v
}

func (v *version) add(f *file, exists bool) {
	if exists {
		v.files, v.tests = append(v.files, f), append(v.tests, f.tests...)
	}
}

func (v *version) file(name string) *file {
	if i := slices.IndexFunc(v.files, func(f *file) bool { return f.path == name }); i >= 0 {
		return v.files[i]
	}
	return nil
}

// lendSkips gives each test the skips of the helpers that it names.
func (v *version) lendSkips() {
	helpers := map[string][]skip{}
	for _, f := range v.files {
		for name, skips := range f.helpers {
			if len(skips) > 0 {
				helpers[name] = append(helpers[name], skips...)
			}
		}
	}
	if len(helpers) == 0 {
		return
	}
	for _, t := range v.tests {
		for _, token := range slices.Concat(t.head, t.body) {
			if token.kind == word && len(t.skips) < maxSkips {
				t.skips = append(t.skips, helpers[token.text]...)
			}
		}
	}
}

func (p Project) fateOf(was, now *test, before, after *version) (Event, bool) {
	event := Event{Path: was.file.path, Test: was.name}
	if now == nil {
		event.Fate = Deleted
		return event, true
	}
	switch s, skipped := gained(was.skips, now.skips); {
	case skipped:
		event.Fate, event.By, event.When = Skipped, s.how, s.when
	case p.outOfSight(was.file, now.file) || now.file.path != was.file.path && before.file(now.file.path) == nil && after.isOrphan(now.file):
		event.Fate, event.By = Hidden, "a move to "+now.file.path
	case was.body.String() == now.body.String() && was.head.String() == now.head.String():
	case hollowed(was.body, now.body):
		event.Fate = Emptied
	default:
		event.Fate, event.By = editOf(was, now)
		if event.Fate == Thinned {
			if event.When = droppedCheck(was, now, before, after); event.When != "" {
				event.Fate = Stripped
			}
		}
	}
	return event, event.Fate != ""
}

// outOfSight reports whether a test has moved to where the runner is less sure to look.
func (p Project) outOfSight(from, to *file) bool {
	targeted := func(f *file) bool {
		return slices.ContainsFunc(p.Targets, func(target string) bool { return strings.HasPrefix(f.path+"/", target+"/") })
	}
	return discoveryOf(to.path) < discoveryOf(from.path) || targeted(from) && !targeted(to)
}

func newlyFocused(before, after *version) []Event {
	var events []Event
	var had []string
	for _, f := range before.files {
		had = append(had, f.focused...)
	}
	for _, f := range after.files {
		for _, title := range f.focused {
			if !slices.Contains(had, title) {
				events = append(events, Event{Path: f.path, Test: title, Fate: Focused})
			}
		}
	}
	return events
}

// skippingHelpers finds skips added to code that tests in unchanged files may depend on.
func skippingHelpers(before, after *version) []Event {
	var events []Event
	for _, f := range after.files {
		for _, name := range slices.Sorted(maps.Keys(f.helpers)) {
			if len(f.helpers[name]) == 0 {
				continue
			}
			var had []skip
			existed, implicit := false, f.lang == golang && (name == "TestMain" || name == "init")
			for _, old := range before.files {
				if skips, ok := old.helpers[name]; ok && path.Dir(old.path) == path.Dir(f.path) {
					had, existed = append(had, skips...), true
				}
			}
			if s, ok := gained(had, f.helpers[name]); ok && (existed || implicit) {
				events = append(events, Event{Path: f.path, Test: "whatever uses " + name, Fate: Skipped, By: s.how, When: s.when})
			}
		}
	}
	return events
}
