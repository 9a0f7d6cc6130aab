package settings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"github.com/goalhost/goalhost/host/text"
)

const contextLines = 1

// Diff shows the edit for a terminal, or is "" if nothing changes. Settings
// hold keys and tokens, so a value that the edit leaves as it is reads "…".
func (e Edit) Diff() string {
	if !e.Changes() {
		return ""
	}
	if e.Syntax == Text {
		return text.Clean(e.summary())
	}
	before, after := e.document(e.Before), e.document(e.After)
	old, changed := before.hiding(after.leaves()), after.hiding(before.leaves())
	if strings.Count(old, "\n") == 1 || strings.Count(changed, "\n") == 1 {
		// A file of one line would otherwise be shown twice, whole.
		old, changed = string(pretty.Pretty([]byte(old))), string(pretty.Pretty([]byte(changed)))
	}
	diff, err := udiff.ToUnified(e.Path, e.Path, old, udiff.Lines(old, changed), contextLines)
	if err != nil {
		return text.Clean(e.summary())
	}
	return text.Clean(diff)
}

func (e Edit) summary() string {
	if !e.After.Exists {
		return fmt.Sprintf("--- %s (removed)\n", e.Path)
	}
	return fmt.Sprintf("+++ %s (%s)\n", e.Path, text.Count(strings.Count(e.After.Text, "\n"), "line"))
}

// document is empty for a file that is absent or does not parse.
func (e Edit) document(content Content) *Document {
	doc, err := Parse(content.Text, e.Syntax)
	if err != nil || !content.Exists {
		return &Document{}
	}
	return doc
}

// leaf is a string or a number, named without list indexes, which an edit can shift.
type leaf struct{ key, raw string }

func walk(value gjson.Result, key string, visit func(leaf, gjson.Result)) {
	if value.Type == gjson.String || value.Type == gjson.Number {
		visit(leaf{key, value.Raw}, value)
	}
	for _, m := range members(value) {
		if value.IsObject() {
			walk(m.value, key+"."+m.name, visit)
		} else {
			walk(m.value, key, visit)
		}
	}
}

func (d *Document) leaves() map[leaf]bool {
	all := map[leaf]bool{}
	walk(d.Get(), "", func(l leaf, _ gjson.Result) { all[l] = true })
	return all
}

// hiding returns the text without its comments and without the given values.
func (d *Document) hiding(unchanged map[leaf]bool) string {
	var out strings.Builder
	done := 0
	walk(d.Get(), "", func(l leaf, value gjson.Result) {
		if unchanged[l] && !l.describesHook() {
			out.WriteString(d.plain[done:value.Index] + `"…"`)
			done = end(value)
		}
	})
	out.WriteString(d.plain[done:])
	if out.Len() == 0 {
		return ""
	}
	return strings.Trim(out.String(), space) + "\n"
}

// describesHook picks the fields that goalhost's entries share with everyone's.
func (l leaf) describesHook() bool {
	name := l.key[strings.LastIndexByte(l.key, '.')+1:]
	return strings.HasPrefix(l.key, ".hooks.") && slices.Contains([]string{"type", "timeout", "timeoutSec"}, name)
}
