package settings

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// Set gives a key a value, making the objects on the way to it.
func (d *Document) Set(key Key, value any) error {
	if old := d.Get(key...); old.Exists() {
		encoded, err := d.encode(value, d.indentAt(old.Index), d.unit() != "")
		if err == nil {
			d.splice(old.Index, end(old), encoded)
		}
		return err
	}
	parent, name := key[:len(key)-1], key[len(key)-1]
	container := d.Get(parent...)
	if !container.Exists() || container.Type == gjson.Null {
		return d.Set(parent, map[string]any{name: value})
	}
	if !container.IsObject() {
		return &SyntaxError{Line: d.Line(container), Problem: fmt.Sprintf("%q is not an object", parent)}
	}
	return d.insert(container, string(gjson.AppendJSONString(nil, name))+":", value)
}

// Append adds a value to the list at a key, making the list if there is none.
func (d *Document) Append(key Key, value any) error {
	list := d.Get(key...)
	if !list.Exists() || list.Type == gjson.Null {
		return d.Set(key, []any{value})
	}
	if !list.IsArray() {
		return &SyntaxError{Line: d.Line(list), Problem: fmt.Sprintf("%q is not a list", key)}
	}
	return d.insert(list, "", value)
}

// Remove deletes the value at a key, with its comma and the space before it. Comments stay.
func (d *Document) Remove(key Key) {
	container := d.Get(key[:len(key)-1]...)
	list := members(container)
	i := lastNamed(list, key[len(key)-1])
	if i < 0 {
		return
	}
	from, to := d.spaceBefore(list[i].start), end(list[i].value)
	switch {
	case i > 0:
		comma := strings.LastIndexByte(d.plain[:from], ',')
		d.cut(from, to)
		d.splice(comma, comma+1, "")
	case len(list) > 1:
		comma := to + strings.IndexByte(d.plain[to:], ',')
		d.splice(comma, comma+1, "")
		d.cut(from, to)
	case from == container.Index+1 && d.spaceBefore(end(container)-1) == to:
		d.splice(from, end(container)-1, "")
	default:
		d.cut(from, to)
	}
}

// Prune removes the value at a key, then each container above it that this leaves empty.
func (d *Document) Prune(key Key) {
	d.Remove(key)
	if parent := key[:len(key)-1]; len(parent) > 0 && d.IsEmpty(parent) {
		d.Prune(parent)
	}
}

// IsEmpty reports whether a key holds an object or a list with nothing in it, not even a comment.
func (d *Document) IsEmpty(key Key) bool {
	value := d.Get(key...)
	return value.Type == gjson.JSON && d.spaceBefore(end(value)-1) == value.Index+1
}

// insert adds a last member, laid out like its siblings.
func (d *Document) insert(container gjson.Result, label string, value any) error {
	list := members(container)
	closer := end(container) - 1
	outer := d.indentAt(container.Index)
	indent, multiline := outer+d.unit(), d.unit() != ""
	if len(list) > 0 {
		indent, multiline = d.indentAt(list[len(list)-1].start), strings.Contains(container.Raw, "\n")
	}
	encoded, err := d.encode(value, indent, multiline)
	if err != nil {
		return err
	}
	at := d.spaceBefore(closer)
	if multiline || strings.Contains(d.text[at:closer], "\n") {
		if label != "" {
			label += " "
		}
		label = d.newline() + indent + label
	}
	if len(list) == 0 && multiline {
		d.splice(at, closer, label+encoded+d.newline()+outer)
		return nil
	}
	d.splice(at, at, label+encoded)
	if len(list) > 0 {
		last := end(list[len(list)-1].value)
		d.splice(last, last, ",")
	}
	return nil
}

func (d *Document) encode(value any, indent string, multiline bool) (string, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if multiline {
		encoder.SetIndent(indent, d.unit())
	}
	err := encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", d.newline()), err
}

func (d *Document) splice(from, to int, with string) { d.setText(d.text[:from] + with + d.text[to:]) }

// cut deletes a range, but not the line end that closes a comment before it.
func (d *Document) cut(from, to int) {
	rest := strings.TrimLeft(d.text[to:], " \t\r")
	if d.plain[from-1] == ' ' && !strings.HasPrefix(rest, "\n") {
		from = to - len(strings.TrimLeft(d.text[from:to], space))
	}
	d.splice(from, to, "")
}

// spaceBefore returns where the white space that ends at offset begins.
func (d *Document) spaceBefore(offset int) int { return len(strings.TrimRight(d.text[:offset], space)) }

func (d *Document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// unit is one level of the file's indentation: "" if it has none, two spaces if it is empty.
func (d *Document) unit() string {
	root := d.Get()
	list := members(root)
	if len(list) == 0 {
		return "  "
	}
	return strings.TrimPrefix(d.indentAt(list[0].start), d.indentAt(root.Index))
}

func (d *Document) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
