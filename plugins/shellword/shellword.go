// Package shellword gives the host and its plugins one reading of a word in a shell command.
package shellword

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Literal returns a word without its quotes and escapes, or "" if the shell would expand it.
func Literal(word *syntax.Word) string {
	for _, part := range word.Parts {
		if bare, ok := part.(*syntax.Lit); ok && strings.ContainsAny(bare.Value, "~*?") {
			return ""
		}
	}
	if text, known := Text(word, nil); known {
		return text
	}
	return ""
}

// Text returns a word without its quotes and escapes, and with the given variables
// filled in. Any other expansion is left out, and makes known false.
func Text(word *syntax.Word, variables map[string]string) (text string, known bool) {
	return join(word.Parts, variables, false)
}

func join(parts []syntax.WordPart, variables map[string]string, quoted bool) (string, bool) {
	var text strings.Builder
	allKnown := true
	for _, part := range parts {
		piece, known := "", false
		switch part := part.(type) {
		case *syntax.Lit:
			piece, known = unescape(part.Value, quoted), true
		case *syntax.SglQuoted:
			piece, known = part.Value, true
		case *syntax.DblQuoted:
			piece, known = join(part.Parts, variables, true)
		case *syntax.ParamExp:
			if part.Param != nil && part.Exp == nil {
				piece, known = variables[part.Param.Value]
			}
		}
		text.WriteString(piece)
		allKnown = allKnown && known
	}
	return text.String(), allKnown
}

// unescape drops each backslash that escapes: inside double quotes, few do.
func unescape(s string, quoted bool) string {
	var text strings.Builder
	for at := 0; at < len(s); at++ {
		if s[at] == '\\' && at+1 < len(s) && (!quoted || strings.IndexByte("$`\"\\", s[at+1]) >= 0) {
			at++
		}
		text.WriteByte(s[at])
	}
	return text.String()
}
