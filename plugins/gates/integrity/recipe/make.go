package recipe

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

func (r *Recipe) makeCommand(at place, args []string) {
	names := []string{"GNUmakefile", "makefile", "Makefile"}
	var goals []string
	for i := 0; i < len(args); i++ {
		flag, value, _ := strings.Cut(args[i], "=")
		if len(flag) > 2 && (flag[:2] == "-C" || flag[:2] == "-f") {
			flag, value = flag[:2], flag[2:]
		} else if slices.Contains([]string{"-C", "--directory", "-f", "--file"}, args[i]) && i+1 < len(args) {
			i++
			value = args[i]
		}
		switch {
		case flag == "-C" || flag == "--directory":
			at.dir = path.Join(at.dir, value)
		case flag == "-f" || flag == "--file":
			names = []string{value}
		case flag == args[i] && flag[0] != '-' && strings.Trim(flag, "0123456789") != "":
			goals = append(goals, flag)
		}
	}
	r.build(at.dir, names, goals, false)
}

func (r *Recipe) justCommand(at place, args []string) {
	goals := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg[0] == '-' })
	r.build(at.dir, []string{"justfile", "Justfile", ".justfile"}, goals, true)
}

// build follows goals in the first of the named files that exists.
func (r *Recipe) build(dir string, names, goals []string, just bool) {
	b := builder{recipe: r, makefile: r.makefile(dir, names, just), dir: dir}
	if len(goals) == 0 {
		goal := cmp.Or(b.value(".DEFAULT_GOAL"), b.first)
		goals = []string{goal}
		r.add(dir, Part{Name: "the default make target", Path: b.path, Text: goal, Kind: Commands, Missing: goal == ""}, func() {})
	}
	b.goals = goals
	for _, goal := range goals {
		b.target(goal)
	}
	if slices.ContainsFunc(goals, func(goal string) bool { return b.rules[goal] != nil }) {
		b.settings()
	}
}

func (r *Recipe) makefile(dir string, names []string, just bool) *makefile {
	key := dir + "\x00" + names[0]
	if r.makefiles[key] != nil {
		return r.makefiles[key]
	}
	m := &makefile{rules: map[string]*definition{}, variables: map[string]*definition{}, just: just}
	for _, name := range names {
		if name = path.Join(dir, name); m.read(r.files, dir, name, map[string]bool{}) {
			m.path = name
			break
		}
	}
	r.makefiles[key] = m
	return m
}

// builder adds a makefile's parts to a recipe.
type builder struct {
	recipe *Recipe
	*makefile
	dir   string
	goals []string
}

func (b builder) target(name string) {
	rule, defined := b.rules[name]
	if !defined {
		rule = &definition{path: b.path}
		for _, pattern := range b.patterns {
			if prefix, suffix, _ := strings.Cut(pattern, "%"); strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
				b.target(pattern)
			}
		}
	}
	title := fmt.Sprintf("the make target %q", name)
	if b.just {
		title = fmt.Sprintf("the just recipe %q", name)
	}
	text := strings.Join(slices.Concat(rule.conditions, rule.commands), "\n")
	b.recipe.add(b.dir, Part{Name: title, Path: rule.path, Text: text, Kind: Commands, Missing: !defined}, func() {
		if !defined {
			return
		}
		if !b.just && len(rule.commands) > 0 {
			b.upToDate(name)
		}
		prerequisites := oneLine(rule.words.String())
		b.recipe.add(b.dir, Part{Name: "the prerequisites of " + title, Path: rule.path, Text: prerequisites, Kind: List}, func() {})
		b.variablesIn(prerequisites + "\n" + text)
		for prerequisite := range strings.FieldsSeq(b.expand(prerequisites)) {
			b.target(prerequisite)
		}
		for _, command := range rule.commands {
			b.recipe.shell(place{dir: b.dir}, strings.TrimLeft(b.expand(command), "@-+ "))
		}
	})
}

// variablesIn follows the variables that text refers to.
func (b builder) variablesIn(text string) {
	for _, opening := range []string{"$(call ", "$(", "${", "{{ ", "{{", "ifdef ", "ifndef "} {
		for _, rest := range strings.Split(text, opening)[1:] {
			if end := strings.IndexAny(rest+"\n", " ,:)}$\n"); end > 0 {
				b.variable(rest[:end])
			}
		}
	}
}

func (b builder) variable(name string) {
	part := Part{Name: "the make variable " + name, Path: b.path, Kind: List, Missing: true}
	if v := b.variables[name]; v != nil {
		part.Path, part.Text, part.Missing = v.path, oneLine(strings.Join(v.conditions, " ")+v.words.String()), false
	}
	b.recipe.add(b.dir, part, func() { b.variablesIn(part.Text) })
}

// settings adds what changes every command without being named in one.
func (b builder) settings() {
	for _, name := range []string{"SHELL", ".SHELLFLAGS", "MAKEFLAGS", "GOFLAGS", "PYTEST_ADDOPTS"} {
		b.variable(name)
	}
	for _, name := range b.exported {
		b.variable(name)
	}
	for _, name := range []string{".IGNORE", ".ONESHELL"} {
		b.recipe.add(b.dir, Part{Name: "the special target " + name, Path: b.path, Kind: Hook, Missing: b.rules[name] == nil}, func() {})
	}
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
