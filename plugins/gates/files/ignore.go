package files

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignorer applies .gitignore files, since a WASM module cannot ask git.
type ignorer struct {
	read  func(dir string) string
	rules map[string][]rule
}

// rule is a line of a .gitignore.
type rule struct {
	// ending is the plain text at the end of glob, which rules out most names at a glance.
	glob, ending                   string
	negated, foldersOnly, anchored bool
}

// ignores lets the last matching rule of the nearest .gitignore decide.
func (ig ignorer) ignores(name string, isFolder bool) bool {
	base := path.Base(name)
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		rules, ok := ig.rules[dir]
		if !ok {
			rules = parseRules(ig.read(dir))
			ig.rules[dir] = rules
		}
		for _, r := range slices.Backward(rules) {
			if r.foldersOnly && !isFolder || !strings.HasSuffix(name, r.ending) {
				continue
			}
			subject := base
			if r.anchored {
				subject = strings.TrimPrefix(name, dir+"/")
			}
			if doublestar.MatchUnvalidated(r.glob, subject) {
				return !r.negated
			}
		}
	}
	return false
}

func parseRules(text string) []rule {
	var rules []rule
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \n"); line == "" || line[0] == '#' {
			continue
		}
		var r rule
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.foldersOnly = strings.CutSuffix(line, "/")
		r.anchored = strings.Contains(line, "/")
		// To git, braces are plain text, and dir/** does not match dir.
		r.glob = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(line, "/"), "{", `\{`), "}", `\}`)
		if strings.HasSuffix(r.glob, "/**") {
			r.glob += "/*"
		}
		r.ending = r.glob[strings.LastIndexAny(r.glob, `*?]\/`)+1:]
		if doublestar.ValidatePattern(r.glob) {
			rules = append(rules, r)
		}
	}
	return rules
}
