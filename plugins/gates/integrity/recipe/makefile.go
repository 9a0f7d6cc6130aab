package recipe

import (
	"path"
	"slices"
	"strings"
)

// makefile is a makefile with those that it includes. Every branch of a
// conditional counts, along with the condition that it stands under.
type makefile struct {
	path      string
	rules     map[string]*definition
	variables map[string]*definition
	// exported names the variables that every command sees.
	exported []string
	// patterns names the rules that hold a %.
	patterns []string
	// first is the default goal.
	first string
	// just says that this is a justfile, whose form is near enough.
	just bool
}

// definition is all that a makefile says about one target or variable.
type definition struct {
	path string
	// words are a target's prerequisites or a variable's value.
	words strings.Builder
	// conditions are the `ifeq` lines over it, and a variable's operators.
	conditions []string
	commands   []string
}

func define(table map[string]*definition, name, file string, conditions []string) *definition {
	if table[name] == nil {
		table[name] = &definition{path: file}
	}
	d := table[name]
	for _, condition := range conditions {
		if !slices.Contains(d.conditions, condition) {
			d.conditions = append(d.conditions, condition)
		}
	}
	return d
}

// parser reads one file into a makefile.
type parser struct {
	*makefile
	file       string
	conditions []string
	// current holds the rules that commands are added to, and macro the open `define`.
	current []*definition
	macro   *definition
}

// read adds a file, and returns whether it exists. Included files are relative to dir.
func (m *makefile) read(files Files, dir, name string, seen map[string]bool) bool {
	text, exists := files.Read(name)
	if !exists || seen[name] {
		return exists
	}
	seen[name] = true
	p := parser{makefile: m, file: name}
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\\\n", " "), "\n") {
		for _, pattern := range p.line(line) {
			for _, included := range files.Glob(path.Join(dir, pattern)) {
				m.read(files, dir, included, seen)
			}
		}
	}
	return true
}

// line takes in one line, and returns the files that it includes.
func (p *parser) line(line string) (includes []string) {
	code := strings.Join(strings.Fields(line), " ")
	switch {
	case code == "" || code[0] == '#' || strings.HasPrefix(code, "@#"):
	case p.macro != nil && code == "endef":
		p.macro = nil
	case p.macro != nil:
		p.macro.words.WriteString(code + "\n")
	case p.current != nil && (line[0] == '\t' || p.just && line[0] == ' '):
		for _, rule := range p.current {
			rule.commands = append(rule.commands, code)
			rule.conditions = append(rule.conditions, p.conditions...)
		}
	default:
		code, _, _ = strings.Cut(code, "#")
		return p.directive(strings.TrimSpace(code))
	}
	return nil
}

func (p *parser) directive(code string) (includes []string) {
	switch keyword, rest, _ := strings.Cut(code, " "); keyword {
	case "ifeq", "ifneq", "ifdef", "ifndef":
		p.conditions = append(p.conditions, code)
	case "else":
		if last := len(p.conditions) - 1; last >= 0 {
			p.conditions[last] += " " + code
		}
	case "endif":
		p.conditions = p.conditions[:max(len(p.conditions)-1, 0)]
	case "include", "-include", "sinclude":
		return strings.Fields(p.expand(rest))
	case "define":
		p.macro = define(p.variables, strings.TrimRight(rest, " :?+="), p.file, p.conditions)
	case "export", "override":
		if name := strings.TrimSpace(rest[:indexOutside(rest, ":?+!=")]); keyword == "export" {
			p.exported = append(p.exported, strings.Fields(name)...)
		}
		p.statement(rest)
	default:
		p.statement(code)
	}
	return nil
}

// statement reads an assignment or a rule.
func (p *parser) statement(code string) {
	at := indexOutside(code, ":=")
	if at == len(code) {
		return
	}
	p.current = nil
	if value, assigns := strings.CutPrefix(strings.TrimLeft(code[at:], ":"), "="); assigns {
		variable := define(p.variables, strings.TrimRight(code[:at], " ?+!"), p.file, p.conditions)
		// Unlike +=, a second assignment drops the first, so it must not pass for a longer list.
		if variable.words.Len() > 0 && !strings.HasSuffix(code[:at], "+") {
			variable.words.WriteString(" =")
		}
		variable.words.WriteString(" " + value)
		return
	}
	targets := strings.Fields(p.expand(code[:at]))
	if p.just {
		targets = []string{strings.TrimPrefix(strings.SplitN(code[:at], " ", 2)[0], "@")}
	}
	prerequisites, command, inline := strings.Cut(strings.TrimLeft(code[at:], ":"), ";")
	for _, target := range targets {
		if strings.Contains(target, "%") {
			p.patterns = append(p.patterns, target)
		} else if p.first == "" && !strings.HasPrefix(target, ".") {
			p.first = target
		}
		rule := define(p.rules, target, p.file, p.conditions)
		if rule.words.WriteString(" " + prerequisites); inline {
			rule.commands = append(rule.commands, strings.TrimSpace(command))
		}
		p.current = append(p.current, rule)
	}
}

// indexOutside returns the index of the first of chars that no brackets enclose, or len(s).
func indexOutside(s, chars string) int {
	depth := 0
	for i, c := range s {
		switch {
		case depth == 0 && strings.ContainsRune(chars, c):
			return i
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		}
	}
	return len(s)
}

// maxExpansions bounds the variables replaced in one line, since one may refer to itself.
const maxExpansions = 200

// expand replaces each variable by its value, and each function call by nothing.
func (m *makefile) expand(s string) string {
	var out strings.Builder
	for range maxExpansions {
		before, rest, found := strings.Cut(s, "$")
		out.WriteString(before)
		if !found || rest == "" || len(rest) > maxShell {
			break
		}
		if rest[0] != '(' && rest[0] != '{' {
			if s = rest[1:]; rest[0] == '$' {
				out.WriteByte('$')
			}
			continue
		}
		end := 1 + indexOutside(rest[1:], ")}")
		s = m.value(rest[1:end]) + rest[min(end+1, len(rest)):]
	}
	return out.String()
}

func (m *makefile) value(reference string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(reference, "call "), ",")
	if variable := m.variables[name]; variable != nil {
		assignments := strings.Split(variable.words.String(), " = ")
		return strings.TrimSpace(assignments[len(assignments)-1])
	}
	switch name {
	case "MAKE":
		return "make"
	case "CURDIR", "PWD":
		return "."
	}
	return ""
}
