package worklist

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// lazy puts off compiling a pattern, which every hook would otherwise pay for.
// In expr, `\s` also matches the wide and unbreakable spaces that editors insert.
func lazy(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(expr, `\s`, `[\t\n\p{Zs}]`))
	})
}

const bulletMark = `(?:[*+•◦▪‣\p{Pd}]|\d+(?:\.\d+)*[.)]|[a-zA-Z][.)])`

var (
	bulletPattern = lazy(`^` + bulletMark + `\s+`)
	// A box may hold any one mark, as in [~] for "begun". [x](url) is a link.
	boxPattern = lazy(`^(?:` + bulletMark + `\s*)*(?:\[\s*([xX✓✔]?|[^\pL\pN\]])\s*\]|[☐⬜]|([☑☒✅]))(?:\s+|$|([^(\[:]))`)
	// The label may be bold or italic, with the colon inside or outside.
	verifyPattern = lazy(`(?i)[*_]*(?:\b|_)verify[*_]*\s*[:：][*_]*\s*`)
	statusPattern = lazy(`(?i)^[*_]*(?:status|state)[*_]*\s*[:：][*_]*\s*(.+)`)
	idPattern     = lazy("^[*_`\\[(]*" + `((?:[A-Za-z]+-)+\d+(?:\.\d+)*[a-z]?|[A-Z]\d+(?:\.\d+)*)` + "[*_`\\]):.]*" + `(?:\s+(?:[\p{Pd}:]+\s+)?|$)`)
	boldPattern   = lazy(`(^| )\*\*([^* ][^*]*)\*\*`)
	// Titles begin with these, which only look like ids.
	notIDPattern     = lazy(`(?i)^(?:(?:utf|sha|iso|aes|rfc|http|gpt)-.*|p\d|s3|v\d.*)$`)
	delimiterPattern = lazy(`^\|?(?:\s*:?\p{Pd}+:?\s*\|)+(?:\s*:?\p{Pd}+:?\s*)?$`)
)

// cutBox returns what follows a line's check box.
func cutBox(line string) (rest string, ticked, ok bool) {
	m := boxPattern().FindStringSubmatch(line)
	if m == nil {
		return line, false, false
	}
	return m[3] + line[len(m[0]):], saysDone(m[1]) || m[2] != "", true
}

// cutBullet returns what follows a line's bullet or number.
func cutBullet(line string) (rest string, ok bool) {
	mark := bulletPattern().FindString(line)
	return line[len(mark):], mark != ""
}

// cutID splits the id, if there is one, from the start of a title, and drops bold marks.
func cutID(title string) (id, rest string) {
	title = boldPattern().ReplaceAllString(title, "$1$2")
	m := idPattern().FindStringSubmatch(title)
	if m == nil || notIDPattern().MatchString(m[1]) {
		return "", title
	}
	return m[1], title[len(m[0]):]
}

// saysDone reports whether a status, by its first word and with no reservation, leaves nothing to do.
func saysDone(status string) bool {
	words := words(status)
	if len(words) == 0 {
		return strings.ContainsAny(status, "✓✔✅☑☒")
	}
	if slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"except", "but", "apart", "partly", "partially", "pending", "mostly"}, word)
	}) {
		return false
	}
	return slices.Contains([]string{
		"x", "yes", "true", "done", "complete", "completed", "finished", "closed", "passed", "fixed", "resolved",
		"merged", "shipped", "implemented", "archived", "cancelled", "canceled", "superseded", "wontfix",
	}, words[0])
}

// words returns the words of s in lower case, without markup or punctuation.
func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) })
}

// isSeparator reports whether r is one of the marks that people put between a title and its `verify:`.
func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || strings.ContainsRune("−|,;:·→", r)
}
