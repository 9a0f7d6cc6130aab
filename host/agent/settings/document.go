// Package settings changes files that belong to people and to their agents:
// it edits JSON without disturbing a byte that it need not, shows the change
// without their secrets, writes it safely, and can take it back.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

const (
	byteOrderMark = "\uFEFF"
	space         = " \t\r\n"
)

// Syntax is what a file's reader accepts.
type Syntax int

// The syntaxes.
const (
	// Text is a file that is written whole.
	Text Syntax = iota
	JSON
	JSONWithComments
)

// Key leads from the top of a document to a value, by names and list indexes.
type Key []string

// Child returns the key of a value inside k.
func (k Key) Child(names ...string) Key { return append(k[:len(k):len(k)], names...) }

// String returns the key as people write it, such as "hooks.Stop".
func (k Key) String() string { return strings.Join(k, ".") }

// Document is a JSON object as its owner wrote it. The zero Document is empty and read-only.
type Document struct {
	text string
	// plain is text with spaces for its byte order mark and comments, so offsets agree.
	plain  string
	syntax Syntax
}

// SyntaxError says where a file stops making sense.
type SyntaxError struct {
	Line    int
	Problem string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Parse reads a JSON object. A blank file is an empty one, as it is to agents.
func Parse(text string, syntax Syntax) (*Document, error) {
	if strings.Trim(text, space+byteOrderMark) == "" {
		text = "{}\n"
	}
	d := &Document{syntax: syntax}
	d.setText(text)
	if !json.Valid([]byte(d.plain)) {
		return nil, d.syntaxError()
	}
	if root := d.Get(); !root.IsObject() {
		return nil, &SyntaxError{Line: d.Line(root), Problem: "the file is not a JSON object"}
	}
	return d, nil
}

func (d *Document) syntaxError() error {
	if strings.Contains(d.text, "\x00") {
		return &SyntaxError{Line: 1, Problem: "the file is not saved as UTF-8"}
	}
	err := json.Unmarshal([]byte(d.plain), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &SyntaxError{Line: d.lineAt(max(int(syntax.Offset)-1, 0)), Problem: syntax.Error()}
	}
	return err
}

func (d *Document) setText(text string) {
	d.text, d.plain = text, text
	if rest, ok := strings.CutPrefix(text, byteOrderMark); ok {
		d.plain = strings.Repeat(" ", len(byteOrderMark)) + rest
	}
	if d.syntax == JSONWithComments {
		d.plain = blankComments(d.plain)
	}
}

// blankComments hides the commas from pretty.Spec, which would also forgive a
// trailing one. No agent does.
func blankComments(text string) string {
	blanked := pretty.Spec([]byte(strings.ReplaceAll(text, ",", ";")))
	for i := range min(len(blanked), len(text)) {
		if blanked[i] == ';' {
			blanked[i] = text[i]
		}
	}
	return string(blanked[:min(len(blanked), len(text))])
}

// String returns the file's text.
func (d *Document) String() string { return d.text }

// Get returns the value at a key. Of a repeated name the last counts, as it does to agents.
func (d *Document) Get(key ...string) gjson.Result {
	value := gjson.Parse(strings.TrimRight(d.plain, space))
	for _, name := range key {
		list := members(value)
		i := lastNamed(list, name)
		if i < 0 {
			return gjson.Result{}
		}
		value = list[i].value
	}
	return value
}

// Line returns the line on which one of the document's values starts.
func (d *Document) Line(value gjson.Result) int { return d.lineAt(value.Index) }

func (d *Document) lineAt(offset int) int { return 1 + strings.Count(d.text[:offset], "\n") }

// member is one entry of an object or a list. It starts at its name, if it has one.
type member struct {
	name  string
	start int
	value gjson.Result
}

func end(value gjson.Result) int { return value.Index + len(value.Raw) }

func members(container gjson.Result) []member {
	if container.Type != gjson.JSON {
		return nil
	}
	var list []member
	container.ForEach(func(name, value gjson.Result) bool {
		if container.IsObject() {
			list = append(list, member{name.Str, name.Index, value})
		} else {
			list = append(list, member{strconv.Itoa(len(list)), value.Index, value})
		}
		return true
	})
	return list
}

func lastNamed(list []member, name string) int {
	i := len(list) - 1
	for i >= 0 && list[i].name != name {
		i--
	}
	return i
}
