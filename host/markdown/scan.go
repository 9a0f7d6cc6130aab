// Package markdown reads and writes the little of Markdown that worklists and
// briefs rest on: lines, code spans and fenced blocks. A full parser would add
// its start-up time to every hook.
package markdown

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Line is a line of a document without its comments, or a whole fenced block.
type Line struct {
	// Number counts from 1.
	Number int
	// Indent is the width of the leading space, after any quote marks.
	Indent int
	// Text is trimmed, except that a fenced block's is exact.
	Text   string
	Fenced bool
}

// Blank reports whether the line shows nothing.
func (l Line) Blank() bool { return l.Text == "" && !l.Fenced }

// Rule reports whether the line is a rule, or the underline of a heading.
func (l Line) Rule() bool {
	return !l.Fenced && len(l.Text) >= 3 && strings.Trim(l.Text, "-*_= ") == ""
}

// Heading returns the text of a `#` heading.
func (l Line) Heading() (string, bool) {
	title := strings.TrimLeft(l.Text, "#")
	if l.Fenced || title == l.Text || !strings.HasPrefix(title, " ") {
		return "", false
	}
	return strings.TrimSpace(title), true
}

// Error is a fault at a line of a document.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Errorf returns an [Error] at a line.
func Errorf(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// InFile words an [Error] as "name:line: message", and leaves any other as it is.
func InFile(name string, err error) error {
	if at, ok := errors.AsType[*Error](err); ok {
		return fmt.Errorf("%s:%d: %s", name, at.Line, at.Message)
	}
	return err
}

// Split returns a document's raw lines. In Markdown a carriage return alone ends one too.
func Split(document string) []string {
	return strings.Split(strings.ReplaceAll(document, "\r", "\n"), "\n")
}

// Scan splits a document into lines. A fence or a comment that is never closed
// is an error, since it would hide the rest.
func Scan(document string) ([]Line, error) {
	raw := Split(document)
	var lines []Line
	openComment := 0
	for i := 0; i < len(raw); i++ {
		indent, content, quoted := unindent(uncolour(raw[i]))
		line := Line{Number: i + 1, Indent: indent}
		if fence := opener(content); fence != "" && openComment == 0 {
			body, length, closed := fencedBody(raw[i+1:], fence, indent, quoted)
			if !closed {
				return nil, Errorf(line.Number, "this code fence is never closed; end it with %s", fence)
			}
			line.Text, line.Fenced = decodeBlock(content[len(fence):], body), true
			i += length + 1
		} else {
			line.Text, openComment = uncomment(content, line.Number, openComment)
		}
		lines = append(lines, line)
	}
	if openComment != 0 {
		return nil, Errorf(openComment, "this comment is never closed; end it with -->")
	}
	return lines, nil
}

// uncolour drops the colour codes of text that was copied from a terminal. In code they may be meant.
func uncolour(line string) string {
	if !strings.Contains(line, "\x1b[") {
		return line
	}
	var kept strings.Builder
	for masked := MaskCode(line); ; {
		before, after, found := strings.Cut(masked, "\x1b[")
		rest, isColour := strings.CutPrefix(strings.TrimLeft(after, "0123456789;"), "m")
		if !found || !isColour {
			return kept.String() + line
		}
		kept.WriteString(line[:len(before)])
		line, masked = line[len(line)-len(rest):], rest
	}
}

func unindent(line string) (indent int, content string, quoted bool) {
	for i, r := range line {
		switch {
		case r == '>':
			indent, quoted = 0, true
		case r == '\t':
			indent += 4
		case unicode.IsSpace(r):
			indent++
		default:
			return indent, strings.TrimSpace(line[i:]), quoted
		}
	}
	return 0, "", quoted
}

// opener returns the fence that content opens, or "".
func opener(content string) string {
	for _, mark := range []string{"`", "~"} {
		info := strings.TrimLeft(content, mark)
		if fence := content[:len(content)-len(info)]; len(fence) >= 3 && !strings.Contains(info, "`") {
			return fence
		}
	}
	return ""
}

func fencedBody(raw []string, fence string, indent int, quoted bool) (body string, length int, closed bool) {
	var lines []string
	for _, line := range raw {
		if quoted {
			line = strings.TrimPrefix(strings.TrimSpace(line), ">")
		}
		if end := strings.TrimSpace(line); strings.HasPrefix(end, fence) && strings.Trim(end, fence[:1]) == "" {
			return strings.Join(lines, "\n"), len(lines), true
		}
		margin := len(line) - len(strings.TrimLeft(line, " \t"))
		lines = append(lines, line[min(margin, indent):])
	}
	return "", 0, false
}

func decodeBlock(info, body string) string {
	if info == quotedInfo {
		if unquoted, err := strconv.Unquote(body); err == nil {
			return unquoted
		}
	}
	return body
}

// uncomment removes the comments from line number n. open is the line on which
// an unfinished comment began, or 0.
func uncomment(content string, n, open int) (visible string, stillOpen int) {
	var kept strings.Builder
	masked := MaskCode(content)
	for at := 0; ; {
		if open != 0 {
			end := strings.Index(content[at:], "-->")
			if end < 0 {
				break
			}
			at, open = at+end+len("-->"), 0
		}
		start := strings.Index(masked[at:], "<!--")
		if start < 0 {
			kept.WriteString(content[at:])
			break
		}
		kept.WriteString(content[at : at+start])
		at, open = at+start+len("<!--"), n
	}
	return strings.TrimSpace(kept.String()), open
}
