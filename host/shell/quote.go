package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Quote makes one word for a POSIX shell.
func Quote(word string) string {
	if quoted, err := syntax.Quote(word, syntax.LangPOSIX); err == nil && quoted == word {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
