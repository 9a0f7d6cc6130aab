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
	needles []string
}

// newMatcher takes an expression that is known to compile.
func newMatcher(expression string) matcher {
	expression = "(?m)" + expression
	parsed, _ := syntax.Parse(expression, syntax.Perl)
	return matcher{regexp.MustCompile(expression), needles(parsed)}
}

func needles(re *syntax.Regexp) []string {
	var found []string
	switch re.Op {
	case syntax.OpLiteral:
		// U+FFFD also matches bytes that are not UTF-8.
		if re.Flags&syntax.FoldCase == 0 && !slices.Contains(re.Rune, '\uFFFD') {
			return []string{string(re.Rune)}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return needles(re.Sub[0])
	case syntax.OpConcat:
		for _, part := range re.Sub {
			if own := needles(part); len(own) > 0 && (found == nil || len(own[0]) > len(found[0])) {
				found = own
			}
		}
	case syntax.OpAlternate:
		for _, branch := range re.Sub {
			own := needles(branch)
			if len(own) == 0 {
				return nil
			}
			found = append(found, own...)
		}
	}
	return found
}

// find returns the offset of each match.
func (m matcher) find(text []byte) []int {
	if len(m.needles) > 0 && !slices.ContainsFunc(m.needles, func(needle string) bool { return bytes.Contains(text, []byte(needle)) }) {
		return nil
	}
	var offsets []int
	for _, match := range m.re.FindAllIndex(text, -1) {
		offsets = append(offsets, match[0])
	}
	return offsets
}

// quote returns "name:line: text" for each offset. The text of a file of keys is left out.
func quote(name string, text []byte, offsets []int) []string {
	const lead, width = 40, 100
	var lines []string
	for _, at := range offsets {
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
