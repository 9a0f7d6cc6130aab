package recipe

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// upToDate notes the file, if there is one, that make would take for the
// product of a target that has none, and so run none of its commands.
func (b builder) upToDate(name string) {
	if b.alwaysRuns(name, map[string]bool{}) {
		return
	}
	file := path.Join(b.dir, name)
	// A file with content may be a product, unless the target's name says that it checks.
	checks := slices.Contains(b.goals, name) && isChecker(name) && !strings.ContainsAny(name, "./") ||
		slices.Contains([]string{"test", "tests", "check", "lint", "verify", "e2e"}, name)
	if _, empty := b.recipe.files.Stat(file); (empty || checks) && !b.writesItself(name) {
		b.recipe.StandIns = append(b.recipe.StandIns,
			fmt.Sprintf("%s: this makes the make target %q look up to date; remove it, or declare the target .PHONY", file, name))
	}
}

// alwaysRuns reports whether a target is phony or has no file, or depends on one that is so.
func (b builder) alwaysRuns(name string, seen map[string]bool) bool {
	if slices.Contains(b.prerequisites(".PHONY"), name) {
		return true
	}
	if seen[name] || b.rules[name] == nil {
		return false
	}
	seen[name] = true
	exists, _ := b.recipe.files.Stat(path.Join(b.dir, name))
	return !exists || slices.ContainsFunc(b.prerequisites(name), func(p string) bool { return b.alwaysRuns(p, seen) })
}

func (b builder) prerequisites(name string) []string {
	if b.rules[name] == nil {
		return nil
	}
	// What follows a bar only sets the order.
	words, _, _ := strings.Cut(b.expand(b.rules[name].words.String()), "|")
	return strings.Fields(words)
}

// writesItself reports whether a target's commands plainly make the file of its name.
func (b builder) writesItself(name string) bool {
	writes := regexp.MustCompile(`(?:\b(?:touch|mkdir|install|cp|mv|ln|tee)\b|-o\b|>)([^;&|>]*)`)
	isName := func(word string) bool { return path.Clean(strings.Trim(word, `"'`)) == path.Clean(name) }
	return slices.ContainsFunc(b.rules[name].commands, func(command string) bool {
		matches := writes.FindAllStringSubmatch(b.expand(strings.ReplaceAll(command, "$@", name)), -1)
		return slices.ContainsFunc(matches, func(match []string) bool { return slices.ContainsFunc(strings.Fields(match[1]), isName) })
	})
}
