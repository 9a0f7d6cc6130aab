package manual

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/goalhost/goalhost/host/scratch"
)

// commands holds the flags of each of the binary's commands, by a path such as "goalhost item add".
type commands map[string][]string

func TestCommandsMatchTheBinary(t *testing.T) {
	space, err := scratch.New(t.TempDir())
	must(t, err)
	known := commands{}
	known.learn(t, space, "goalhost")
	allFlags := slices.Concat(slices.Collect(maps.Values(known))...)
	unnamed := maps.Clone(known)

	for _, p := range manualPages(t) {
		foreign := readFixture(t, p).foreign
		for _, words := range known.mentions(t, p) {
			path, rest := known.find(words)
			for name := range unnamed {
				if strings.HasPrefix(path+" ", name+" ") {
					delete(unnamed, name)
				}
			}
			if len(rest) > 0 && subcommandName.MatchString(rest[0]) && known.hasSubcommands(path) {
				t.Errorf("%s: `%s` has no command %s", p.name, path, rest[0])
			}
			for _, flag := range flagsIn(rest) {
				if !slices.Contains(known[path], flag) {
					t.Errorf("%s: `%s` has no flag %s", p.name, path, flag)
				}
			}
		}
		for _, span := range p.spans {
			for _, flag := range flagsIn(strings.Fields(span)) {
				if strings.HasPrefix(span, "--") && !slices.Contains(allFlags, flag) && !slices.Contains(foreign, flag) {
					t.Errorf("%s: no command has the flag %s; if another program does, list it as foreign in the fixture", p.name, flag)
				}
			}
		}
	}
	for path := range unnamed {
		t.Errorf("the manual never names `%s`", path)
	}
}

// learn asks the binary what it would offer a shell's completion, for a command and those under it.
func (c commands) learn(t *testing.T, space *scratch.Space, path string) {
	complete := func(begun string) (offers []string) {
		output, err := space.Run("goalhost", slices.Concat([]string{"__complete"}, strings.Fields(path)[1:], []string{begun})...)
		must(t, err)
		for line := range strings.Lines(output) {
			if offer, _, ok := strings.Cut(line, "\t"); ok {
				offers = append(offers, offer)
			}
		}
		return offers
	}
	c[path] = complete("-")
	if path == "goalhost completion" {
		return // Cobra's own, with a subcommand for each shell.
	}
	for _, name := range complete("") {
		if name != "help" {
			c.learn(t, space, path+" "+name)
		}
	}
}

// mentions returns the words after "goalhost" of each command on a page. Prose may leave that word out.
func (c commands) mentions(t *testing.T, p page) (found [][]string) {
	for _, span := range p.spans {
		rest, isNamed := strings.CutPrefix(span, "goalhost ")
		words := strings.Fields(quoted.ReplaceAllString(rest, "TEXT"))
		if path, _ := c.find(words); isNamed || path != "goalhost" {
			found = append(found, words)
		}
	}
	for _, s := range p.steps {
		if s.language != "sh" {
			continue
		}
		for node := range syntax.Preorder(parseShell(t, s.text)) {
			if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "goalhost" {
				var words []string
				for _, word := range call.Args[1:] {
					words = append(words, word.Lit())
				}
				found = append(found, words)
			}
		}
	}
	return found
}

// find returns the command that words begin with, and the words after it.
func (c commands) find(words []string) (path string, rest []string) {
	path = "goalhost"
	for len(words) > 0 && c[path+" "+words[0]] != nil {
		path, words = path+" "+words[0], words[1:]
	}
	return path, words
}

func (c commands) hasSubcommands(path string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c)), func(other string) bool { return strings.HasPrefix(other, path+" ") })
}

// flagsIn returns the flags among words, up to a "--", after which they are the agent's.
func flagsIn(words []string) (flags []string) {
	for _, word := range words {
		if word == "--" {
			break
		}
		if match := flagName.FindStringSubmatch(word); match != nil {
			flags = append(flags, match[1])
		}
	}
	return flags
}

var (
	quoted         = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	flagName       = regexp.MustCompile(`^\[?(--?[a-z][a-zA-Z-]*)`)
	subcommandName = regexp.MustCompile(`^[a-z][a-z-]*$`)
)
