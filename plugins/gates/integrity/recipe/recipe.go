// Package recipe works out what a gate's command runs: the scripts that it
// names, its make targets and its package scripts, and those that they call
// in turn. It stops at the source under test.
package recipe

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// Files is the project at one time.
type Files interface {
	// Read returns a file's text, and whether the file exists.
	Read(name string) (text string, exists bool)
	// Stat reports whether a file or folder exists, and whether it is empty.
	Stat(name string) (exists, empty bool)
	// Glob lists the files that may match a pattern.
	Glob(pattern string) []string
	// Changed lists the files that differ from those at arming.
	Changed() []string
}

// Part is one thing that a command runs.
type Part struct {
	// Name is how a message calls it, such as `the make target "test"`.
	Name string
	// Path is the file that defines it, or would.
	Path string
	// Text is its definition, without comments.
	Text string
	Kind Kind
	// Missing parts are called for, but not defined.
	Missing bool
}

// Kind sorts parts by how they may change.
type Kind uint8

// The kinds of a [Part].
const (
	// Script is a whole file.
	Script Kind = iota
	// Commands are a make target's or a package script's.
	Commands
	// Hook runs without being called, so defining one changes the command.
	Hook
	// List is a make variable or a target's prerequisites.
	List
)

// Recipe is all that a command runs.
type Recipe struct {
	// Parts is keyed so that the same part has the same key at another time.
	Parts map[string]Part
	// Targets are the paths that the commands take as arguments.
	Targets []string
	// StandIns describes each file that keeps a command from running, just by being there.
	StandIns []string

	files Files
	// managed holds the folders in which a package manager starts a command.
	managed   []string
	makefiles map[string]*makefile
	// depth counts the parts that led to the one being read.
	depth int
}

// maxParts bounds a recipe, and maxDepth a chain of calls in it.
const (
	maxParts = 2000
	maxDepth = 40
)

// Of returns the recipe of a shell command that runs in dir.
func Of(files Files, dir, command string) *Recipe {
	r := &Recipe{Parts: map[string]Part{}, files: files, makefiles: map[string]*makefile{}}
	r.shell(place{dir: path.Clean(dir), direct: true}, command)
	return r
}

// place is where a command runs.
type place struct {
	dir string
	// script is the file that holds the command, if one does.
	script string
	// direct says that the gate's own command line has it, and examined that
	// another command looks at its output.
	direct, examined bool
}

// add records a part and, the first time, calls follow to read what it runs.
func (r *Recipe) add(dir string, part Part, follow func()) {
	key := dir + "\x00" + part.Name
	if _, known := r.Parts[key]; known || len(r.Parts) >= maxParts || r.depth >= maxDepth {
		return
	}
	r.Parts[key] = part
	r.depth++
	follow()
	r.depth--
}

// Compare returns the parts of r that are different in now, as they are now.
// Those that were called for but missing are written, not rewritten.
func (r *Recipe) Compare(now *Recipe) (rewritten, written []Part) {
	for _, key := range slices.Sorted(maps.Keys(r.Parts)) {
		was := r.Parts[key]
		// A part that is no longer reached is the doing of the one that called it.
		is, reached := now.Parts[key]
		switch {
		case !reached, was.Text == is.Text && was.Missing == is.Missing:
		case was.Missing && was.Kind <= Commands:
			written = append(written, is)
		case was.Kind == List && !was.Missing && isUpkeep(was, is):
		default:
			is.Path = cmp.Or(is.Path, was.Path)
			rewritten = append(rewritten, is)
		}
	}
	return rewritten, written
}

// isUpkeep reports whether a list has only gained files or new version numbers, as a growing project's do.
func isUpkeep(was, is Part) bool {
	old, now := strings.Fields(was.Text), strings.Fields(is.Text)
	if name := strings.ToLower(was.Name); anyof.Contains(name, "skip", "ignore", "exclude", "omit") {
		return false
	} else if strings.Contains(name, "version") {
		return len(old) == len(now)
	}
	isFile := func(word string) bool {
		return strings.ContainsAny(word, "./") && !strings.ContainsAny(word, "=|;&$") && word[0] != '-'
	}
	return slices.ContainsFunc(old, isFile) &&
		!slices.ContainsFunc(old, func(word string) bool { return !slices.Contains(now, word) }) &&
		!slices.ContainsFunc(now, func(word string) bool { return !slices.Contains(old, word) && !isFile(word) })
}
