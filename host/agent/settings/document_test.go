package settings

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func parse(t *testing.T, text string, syntax Syntax) *Document {
	t.Helper()
	doc, err := Parse(text, syntax)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestAppendFollowsTheLayoutAndPruneUndoesIt(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"empty":      {"{}\n", "{\n  \"a\": {\n    \"b\": [\n      1\n    ]\n  }\n}\n"},
		"one line":   {`{"z":0}`, `{"z":0,"a":{"b":[1]}}`},
		"tabs":       {"{\n\t\"z\": 0\n}", "{\n\t\"z\": 0,\n\t\"a\": {\n\t\t\"b\": [\n\t\t\t1\n\t\t]\n\t}\n}"},
		"BOM, CRLF":  {"\uFEFF{\r\n \"a\": {\r\n  \"z\": 0\r\n }\r\n}\r\n", "\uFEFF{\r\n \"a\": {\r\n  \"z\": 0,\r\n  \"b\": [\r\n   1\r\n  ]\r\n }\r\n}\r\n"},
		"short list": {"{\n  \"a\": {\"b\": [0]}\n}", "{\n  \"a\": {\"b\": [0,1]}\n}"},
		"comment":    {"{\"a\": {\"b\": [\n  0 // zero, }\n]}}", "{\"a\": {\"b\": [\n  0, // zero, }\n  1\n]}}"},
		"repeated":   {`{"a":{"b":[7]},"a":{"b":[0]}}`, `{"a":{"b":[7]},"a":{"b":[0,1]}}`},
	} {
		t.Run(name, func(t *testing.T) {
			doc := parse(t, c.before, JSONWithComments)
			if err := doc.Append(Key{"a", "b"}, 1); err != nil || doc.String() != c.after {
				t.Fatalf("got %q, %v; want %q", doc, err, c.after)
			}
			list := members(doc.Get("a", "b"))
			doc.Prune(Key{"a", "b", list[len(list)-1].name})
			if doc.String() != c.before {
				t.Errorf("pruning left %q, want %q", doc, c.before)
			}
		})
	}
}

func TestParseNamesTheLine(t *testing.T) {
	for text, line := range map[string]int{
		"{\n\"a\": 1,\n}":           3,
		"{\n\"a\": 1\n\"b\": 2\n}":  3,
		"\n[1]":                     2,
		"\xff\xfe{\x00}\x00":        1,
		"{\n\"a\": [1, /* x */\n]}": 3,
	} {
		_, err := Parse(text, JSONWithComments)
		if syntax, ok := errors.AsType[*SyntaxError](err); !ok || syntax.Line != line {
			t.Errorf("%q: got %v, want an error on line %d", text, err, line)
		}
	}
	if _, err := Parse("{} // note", JSON); err == nil {
		t.Error("plain JSON took a comment")
	}
}

// anyObject draws a document with space and comments wherever they may stand.
func anyObject(t *rapid.T, depth int) string {
	gap := func() string {
		return rapid.SampledFrom([]string{"", "", " ", "\n", "\r\n\t", "\n  ", " // c,]\n", "/* c,} */"}).Draw(t, "gap")
	}
	var entries []string
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 3, rapid.ID).Draw(t, "names") {
		value := rapid.SampledFrom([]string{"1", `"x,}//\""`, "null", "[]", "[1, 2]", "[ // c,]\n]", "{"}).Draw(t, "value")
		if value == "{" {
			if value = "true"; depth > 0 {
				value = anyObject(t, depth-1)
			}
		}
		entries = append(entries, gap()+`"`+name+`"`+gap()+":"+gap()+value+gap())
	}
	return "{" + strings.Join(entries, ",") + gap() + "}"
}

func TestEditsChangeOnlyTheirKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := anyObject(t, 2)
		doc, err := Parse(text, JSONWithComments)
		if err != nil {
			t.Fatal(err)
		}
		was := doc.meaning()
		name := rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "name")
		switch rapid.IntRange(0, 2).Draw(t, "edit") {
		case 0:
			err = doc.Set(Key{name, "new"}, []int{5})
		case 1:
			err = doc.Append(Key{name}, map[string]int{"new": 5})
		default:
			doc.Remove(Key{name})
		}
		if err != nil && doc.String() != text {
			t.Fatalf("a refused edit left %q", doc)
		}
		again, err := Parse(doc.String(), JSONWithComments)
		if err != nil {
			t.Fatalf("%q: %v", doc, err)
		}
		for key, value := range was {
			if now := again.meaning()[key]; now != value && !strings.HasPrefix(key, "\x00"+name) {
				t.Fatalf("%q: %q went from %s to %s", doc, key, value, now)
			}
		}
	})
}

func FuzzDocument(f *testing.F) {
	for _, seed := range []string{"", "{}", "\uFEFF{\"a\":[1]}", "{\"a\":{ // c\n}}", "{\"b\":1 /* x */}", `{"a":null}/*`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse(text, JSONWithComments)
		if err != nil || doc.Append(Key{"a", "b"}, "new") != nil {
			return
		}
		if !json.Valid([]byte(doc.plain)) || !strings.Contains(doc.Get("a", "b").Raw, `"new"`) {
			t.Fatalf("appending gave %q", doc)
		}
		if doc.Prune(Key{"a", "b", "0"}); !json.Valid([]byte(doc.plain)) {
			t.Fatalf("pruning gave %q", doc)
		}
	})
}
