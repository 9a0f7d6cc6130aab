package files

import (
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// needle is ASCII text that is looked for in either letter case, by Horspool's
// method: it reads only a part of the bytes, and under WASM each one is dear.
type needle struct {
	lower string
	skip  [256]uint8
}

func newNeedle(text string) *needle {
	n := &needle{lower: strings.ToLower(text[:min(len(text), 64)])}
	for c := range n.skip {
		n.skip[c] = uint8(len(n.lower) - 1 - strings.LastIndexByte(n.lower[:len(n.lower)-1], lower(byte(c))))
	}
	return n
}

func (n *needle) isIn(text []byte) bool {
	last := len(n.lower) - 1
	for end := last; end < len(text); end += int(n.skip[text[end]]) {
		if lower(text[end]) != n.lower[last] {
			continue
		}
		i := 0
		for i < last && lower(text[end-last+i]) == n.lower[i] {
			i++
		}
		if i == last {
			return true
		}
	}
	return false
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// needles returns texts of which each match of re holds one, or none if it knows of none.
func needles(re *syntax.Regexp) []*needle {
	var found []*needle
	switch re.Op {
	case syntax.OpLiteral:
		if text := plainPart(re); text != "" {
			return []*needle{newNeedle(text)}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return needles(re.Sub[0])
	case syntax.OpConcat:
		for _, part := range re.Sub {
			if own := needles(part); len(own) > 0 && (found == nil || len(own[0].lower) > len(found[0].lower)) {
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

// plainPart returns the longest stretch of a literal that can match only ASCII.
// A line feed may be CRLF in the file, and K and S each have a third case.
func plainPart(literal *syntax.Regexp) string {
	longest := ""
	for part := range strings.FieldsFuncSeq(string(literal.Rune), func(r rune) bool {
		return r >= utf8.RuneSelf || r == '\n' || literal.Flags&syntax.FoldCase != 0 && strings.ContainsRune("KSks", r)
	}) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}
