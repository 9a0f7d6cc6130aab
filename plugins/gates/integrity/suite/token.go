package suite

import (
	"iter"
	"slices"
	"strings"
)

// token is a word, a string or one mark of punctuation. Comments yield none,
// so a test that is commented out is a test that is gone.
type token struct {
	// text is a string's content without its quotes.
	text string
	kind kind
	// first is set for the first token of a line, and indent is that line's.
	first  bool
	indent int
	// span is how far ahead an opening bracket's partner is.
	span int
}

type kind uint8

const (
	none kind = iota
	word
	quoted
	punctuation
)

type tokens []token

// at is safe past either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// is reports whether t is one of these words or marks, and not a string that spells one.
func (t token) is(texts ...string) bool { return t.kind != quoted && slices.Contains(texts, t.text) }

// after returns the index that follows token i, or the whole group that it opens.
func (ts tokens) after(i int) int { return min(i+ts.at(i).span+1, len(ts)) }

// inside returns what lies between the bracket at i and its partner.
func (ts tokens) inside(i int) tokens {
	if ts.at(i).span == 0 {
		return nil
	}
	return ts[i+1 : min(i+ts[i].span, len(ts))]
}

// find returns the index of the first of texts from i on that no bracket encloses, or len(ts).
func (ts tokens) find(i int, texts ...string) int {
	for i < len(ts) && !ts[i].is(texts...) {
		i = ts.after(i)
	}
	return min(i, len(ts))
}

// reads reports whether these tokens start at i.
func (ts tokens) reads(i int, texts ...string) bool {
	for n, text := range texts {
		if !ts.at(i + n).is(text) {
			return false
		}
	}
	return true
}

// has reports whether these tokens occur in a row.
func (ts tokens) has(texts ...string) bool {
	for i := range ts {
		if ts.reads(i, texts...) {
			return true
		}
	}
	return false
}

// String leaves out the punctuation that formatters add and remove.
func (ts tokens) String() string {
	var b strings.Builder
	for _, t := range ts {
		if !t.is(",", ";", "(", ")") {
			b.WriteString(t.text)
			b.WriteByte(' ')
		}
	}
	return strings.TrimSpace(b.String())
}

// declarations splits Rust or Java into what precedes each pair of braces, and
// what they hold. One that ends in a semicolon has no body.
func declarations(ts tokens) iter.Seq2[tokens, tokens] {
	return func(yield func(head, body tokens) bool) {
		for start := 0; start < len(ts); {
			end := ts.find(start, "{", ";")
			if !yield(ts[start:end], ts.inside(end)) {
				return
			}
			start = ts.after(end)
		}
	}
}
