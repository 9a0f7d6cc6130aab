package markdown

import (
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/host/text"
)

// quotedInfo marks a fenced block that holds a Go string literal, for text
// that an editor or a terminal would not leave alone.
const quotedInfo = "quoted"

// NoBreakSpace cannot be told from a space in a code span, so [Field] does not put it in one.
const NoBreakSpace = "\u00a0"

// CutCode returns the content of the code span that s starts with, and what follows it.
func CutCode(s string) (code, rest string, ok bool) {
	width := backticks(s)
	for at := width; width > 0 && at < len(s); {
		run := backticks(s[at:])
		if run == width {
			return unpad(strings.ReplaceAll(s[width:at], "\n", " ")), s[at+run:], true
		}
		at += max(run, 1)
	}
	return "", s, false
}

func backticks(s string) int { return len(s) - len(strings.TrimLeft(s, "`")) }

func unpad(code string) string {
	if strings.HasPrefix(code, " ") && strings.HasSuffix(code, " ") && strings.Trim(code, " ") != "" {
		return code[1 : len(code)-1]
	}
	return code
}

// MaskCode returns s with each byte of its code spans replaced by a backtick,
// so that a search of the result finds only prose, at the same offsets.
func MaskCode(s string) string {
	masked := []byte(s)
	for at := 0; at < len(s); {
		_, rest, ok := CutCode(s[at:])
		if !ok {
			at += max(backticks(s[at:]), 1)
			continue
		}
		for end := len(s) - len(rest); at < end; at++ {
			masked[at] = '`'
		}
	}
	return string(masked)
}

// Code returns one line of text as a code span.
func Code(s string) string {
	ticks := delimiter(s, "`")
	if strings.Trim(s, "` ") != s {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// Block returns s as a fenced block that [Scan] reads back byte for byte.
func Block(s, indent string) string {
	info := "text"
	if text.Clean(s) != s {
		s, info = strconv.Quote(s), quotedInfo
	}
	fence := delimiter(s, "```")
	return indent + strings.ReplaceAll(fence+info+"\n"+s+"\n"+fence, "\n", "\n"+indent) + "\n"
}

func delimiter(s, shortest string) string {
	for strings.Contains(s, shortest) {
		shortest += "`"
	}
	return shortest
}

// Field returns the bullet "- key: `value`", which [CutField] reads back byte
// for byte. An empty value has no bullet.
func Field(indent, key, value string) string {
	switch {
	case value == "":
		return ""
	case strings.ContainsAny(value, "\n"+NoBreakSpace) || text.Clean(value) != value || strings.TrimSpace(value) == "":
		return indent + "- " + key + ":\n" + Block(value, indent+"  ")
	}
	return indent + "- " + key + ": " + Code(value) + "\n"
}

// CutField reads the field that lines start with, and returns the lines after it.
func CutField(lines []Line) (key, value string, rest []Line, ok bool) {
	key, after, found := strings.Cut(strings.TrimLeft(lines[0].Text, "-*+ "), ":")
	if !found || lines[0].Fenced {
		return "", "", lines, false
	}
	key = strings.ToLower(key)
	if after == "" && len(lines) > 1 && lines[1].Fenced {
		return key, lines[1].Text, lines[2:], true
	}
	if value, tail, ok := CutCode(strings.TrimSpace(after)); ok && tail == "" {
		return key, value, lines[1:], true
	}
	return "", "", lines, false
}
