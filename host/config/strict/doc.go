// Package strict reads TOML into Go structs and forgives nothing: an unknown
// key or a value of the wrong kind is an error that names its file and line.
package strict

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/goalhost/goalhost/host/text"
)

// MaxSize is the most bytes that a document may have.
const MaxSize = 1 << 20

// maxBrackets keeps a document's nesting, which the parser recurses on, far from the stack's limit.
const maxBrackets = 50_000

// Table is a TOML table as parsed.
type Table = map[string]any

// Doc is a tree of values, and where they were written.
type Doc struct {
	// Name is shown in messages.
	Name   string
	Values Table
	source string
	// top is the struct that the whole document is being decoded into.
	top reflect.Type
}

// Read parses the file at path, which messages call name.
func Read(path, name string) (Doc, error) {
	source, err := text.ReadFile(path, MaxSize)
	if err != nil {
		return Doc{}, err
	}
	return Parse(name, source)
}

// Parse parses TOML source.
func Parse(name, source string) (Doc, error) {
	if strings.Count(source, "[")+strings.Count(source, "{") > maxBrackets {
		return Doc{}, fmt.Errorf("%s has over %d lists and tables; make it smaller", name, maxBrackets)
	}
	doc := Doc{Name: name, Values: Table{}, source: source}
	if err := toml.Unmarshal([]byte(source), &doc.Values); err != nil {
		return Doc{}, doc.syntaxError(err)
	}
	return doc, nil
}

func (d Doc) syntaxError(err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s is not valid TOML: %s; mend the file", d.Name, cause)
	}
	line, _ := located.Position()
	next := "mend that line"
	if lines := strings.Split(d.source, "\n"); line <= len(lines) {
		switch written := lines[line-1]; {
		case strings.ContainsAny(written, "“”‘’"):
			next = "use straight quotes"
		case strings.Contains(written, "\u00a0"):
			next = "replace the no-break space with a plain one"
		case strings.HasPrefix(written, "```"):
			next = "remove the Markdown fence"
		case strings.Contains(written, "\r"):
			next = "save the file with LF or CRLF line ends"
		case strings.Contains(written, `\`):
			next = "put text that has backslashes in 'single quotes'"
		case !strings.ContainsAny(written, `"'[`):
			next = `write key = value, with text and durations in "quotes"`
		}
	}
	return fmt.Errorf("%s:%d: not valid TOML: %s; %s", d.Name, line, cause, next)
}

// Path leads to a value, through keys (strings) and list indexes (ints).
type Path []any

// Add returns p with more steps.
func (p Path) Add(steps ...any) Path { return append(slices.Clip(p), steps...) }

// String joins the keys with dots.
func (p Path) String() string {
	var keys []string
	for _, step := range p {
		if key, ok := step.(string); ok {
			keys = append(keys, key)
		}
	}
	return strings.Join(keys, ".")
}

// Errorf returns an error that begins with the file, and the line of path if it has one.
func (d Doc) Errorf(path Path, format string, args ...any) error {
	where := d.Name
	if line := lineOf(d.source, path); line > 0 {
		where = fmt.Sprintf("%s:%d", d.Name, line)
	}
	return fmt.Errorf("%s: %w", where, fmt.Errorf(format, args...))
}
