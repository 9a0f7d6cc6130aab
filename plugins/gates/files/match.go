package files

import (
	"bytes"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/plugins/paths"
)

// matcher spares most files the regular expression, which is slow under WASM.
type matcher struct {
	re *regexp.Regexp
	// needles, if there are any, are texts of which each match holds one.
	needles []*needle
}

// newMatcher takes an expression that is known to compile.
func newMatcher(expression string) matcher {
	expression = "(?m)" + expression
	parsed, _ := syntax.Parse(expression, syntax.Perl)
	return matcher{regexp.MustCompile(expression), needles(parsed)}
}

func (m matcher) mayMatch(text []byte) bool {
	return len(m.needles) == 0 || slices.ContainsFunc(m.needles, func(n *needle) bool { return n.isIn(text) })
}

// quote returns "name:line: text" for each match. The text of a file of keys is left out.
func quote(name string, text []byte, matches [][]int) []string {
	const lead, width = 40, 100
	var lines []string
	for _, match := range matches {
		at := match[0]
		place := fmt.Sprintf("%s:%d", name, bytes.Count(text[:at], []byte("\n"))+1)
		if !paths.HoldsKeys(name) {
			start := bytes.LastIndexByte(text[:at], '\n') + 1
			if at-start > width {
				start = at - lead
			}
			line, _, _ := bytes.Cut(text[start:], []byte("\n"))
			place += ": " + excerpt.Clip(strings.TrimSpace(strings.ToValidUTF8(string(line), "")), width+lead)
		}
		lines = append(lines, place)
	}
	return slices.Compact(lines)
}
