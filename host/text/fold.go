package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Columns returns how many columns of a terminal clean text takes.
func Columns(s string) int {
	columns := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		case !unicode.In(r, unicode.Mn, unicode.Cf):
			columns++
		}
	}
	return columns
}

// Fold breaks one line at spaces, into lines of at most the given columns. A
// long word stays whole, and so does a `command` that fits, so that both can be copied.
func Fold(line string, columns int) []string {
	var lines []string
	for Columns(line) > columns {
		at := breakPoint(line, columns)
		if at < 0 {
			break
		}
		lines, line = append(lines, strings.TrimRight(line[:at], " ")), strings.TrimLeft(line[at:], " ")
	}
	return append(lines, line)
}

// breakPoint returns the offset of the space at which to break line, or -1.
func breakPoint(line string, columns int) int {
	best, used := -1, 0
	codeEnd := 0
	for at, r := range line {
		switch {
		case r == '`' && at >= codeEnd:
			if length := strings.IndexByte(line[at+1:], '`') + 2; length > 1 && length <= columns {
				codeEnd = at + length
			}
		case r == ' ' && at >= codeEnd && at > 0:
			best = at
		}
		if used += Columns(string(r)); used > columns && best >= 0 {
			return best
		}
	}
	return -1
}
