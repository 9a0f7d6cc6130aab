package text

import (
	"strconv"
	"strings"
)

// Visible returns s on one line with nothing hidden or dropped, for text that a
// person is to approve: if any of it is unprintable, it is quoted with escapes.
func Visible(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return s
}
