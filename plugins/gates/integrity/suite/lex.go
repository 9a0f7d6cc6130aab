package suite

import "strings"

// lex splits source into tokens. It accepts anything, since a file is often half written.
func lex(lang language, src string) tokens {
	var ts tokens
	var open []int
	first, indent := true, 0
	for src != "" {
		t, size := lang.scan(src, ts.at(len(ts)-1))
		switch {
		case src[0] == '\n':
			first, indent = true, 0
		case t.kind == none && first && size == 1:
			indent++
		case t.kind != none:
			t.first, t.indent, first = first, indent, false
			ts = append(ts, t)
			open = ts.pair(open)
		}
		src = src[size:]
	}
	return ts
}

// pair links the last token to its partner among the open brackets, and
// returns those that stay open. A stray bracket does not unsettle the rest.
func (ts tokens) pair(open []int) []int {
	last := len(ts) - 1
	if ts[last].is("(", "[", "{") {
		return append(open, last)
	}
	if ts[last].is(")", "]", "}") {
		at := strings.Index(")]}", ts[last].text)
		for i := len(open) - 1; i >= max(len(open)-3, 0); i-- {
			if ts[open[i]].text == "([{"[at:at+1] {
				ts[open[i]].span = last - open[i]
				return open[:i]
			}
		}
	}
	return open
}

// scan returns the token at the start of src, of kind none for space and comments.
func (lang language) scan(src string, previous token) (t token, size int) {
	switch c := src[0]; {
	case c <= ' ':
		return token{}, 1
	case lang == javascript && strings.HasPrefix(src, "://"): // an address in JSX text
		return token{text: "://", kind: punctuation}, 3
	case lang == python && c == '#', lang != python && strings.HasPrefix(src, "//"):
		line, _, _ := strings.Cut(src, "\n")
		return token{}, max(len(line), 1)
	case lang == python && strings.HasPrefix(src, "\\\n"):
		return token{}, 2
	case lang != python && strings.HasPrefix(src, "/*"):
		return token{}, lang.blockComment(src)
	}
	if text, size := lang.literal(src, previous); size > 0 {
		return token{text: text, kind: quoted}, size
	}
	for size < len(src) && isWordByte(src[size]) {
		size++
	}
	if size > 0 {
		return token{text: src[:size], kind: word}, size
	}
	return token{text: src[:1], kind: punctuation}, 1
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (lang language) blockComment(src string) int {
	for i, depth := 2, 1; i+1 < len(src); i++ {
		switch pair := src[i : i+2]; {
		case pair == "*/" && depth == 1:
			return i + 2
		case pair == "*/":
			depth, i = depth-1, i+1
		case pair == "/*" && lang == rust:
			depth, i = depth+1, i+1
		}
	}
	return len(src)
}

// literal returns the string or regular expression at the start of src; size is 0 if there is none.
func (lang language) literal(src string, previous token) (text string, size int) {
	switch c := src[0]; {
	case (lang == python || lang == java) && (strings.HasPrefix(src, `"""`) || strings.HasPrefix(src, "'''")):
		return delimited(src, 3, src[:3], multiline)
	case lang == rust && (c == 'r' || strings.HasPrefix(src, "br")):
		prefix := strings.IndexByte(src, 'r') + 1
		if rest := strings.TrimLeft(src[prefix:], "#"); strings.HasPrefix(rest, `"`) {
			quote := len(src) - len(rest)
			return delimited(src, quote+1, `"`+src[prefix:quote], raw)
		}
	case lang == rust && c == '"':
		return delimited(src, 1, `"`, multiline)
	case lang == rust && c == '\'' && len(src) > 2 && isWordByte(src[1]) && src[1] < 0x80 && src[2] != '\'':
		// A lifetime.
	case c == '"' || c == '\'':
		if !previous.is(`\`) { // or the quotes of an unclosed string would each search its line
			return delimited(src, 1, src[:1], oneLine)
		}
	case lang == golang && c == '`':
		return delimited(src, 1, "`", raw)
	case lang == javascript && c == '`':
		return template(src)
	case lang == javascript && c == '/' && previous.is("(", ",", "=", ":", "[", "!", "&", "|", "?", ";", "{", "return"):
		return delimited(src, 1, "/", pattern)
	}
	return "", 0
}

// quoting is how a literal's end is found.
type quoting uint8

const (
	oneLine quoting = iota
	pattern
	multiline
	raw
)

// maxPattern bounds the search for the end of a regular expression.
const maxPattern = 2000

func delimited(src string, start int, end string, how quoting) (text string, size int) {
	inClass := false
	for i := start; i < len(src); i++ {
		switch c := src[i]; {
		case how <= pattern && c == '\n':
			return "", 0 // an apostrophe in JSX, or a division
		case how == pattern && i > maxPattern:
			return src[start:i], i
		case c == '\\' && how != raw:
			i++
		case how == pattern && (c == '[' || c == ']'):
			inClass = c == '['
		case !inClass && strings.HasPrefix(src[i:], end):
			return src[start:i], i + len(end)
		}
	}
	return src[start:], len(src)
}

// template finds the end of a JavaScript template, which may hold others inside ${ }.
func template(src string) (text string, size int) {
	open := []byte{'`'}
	for i := 1; i < len(src); i++ {
		switch c, top := src[i], open[len(open)-1]; {
		case c == '\\':
			i++
		case top == '{' && (c == '"' || c == '\''):
			_, size := delimited(src[i:], 1, src[i:i+1], oneLine)
			i += max(size-1, 0)
		case c == '`' && top == '`', c == '}' && top == '{':
			if open = open[:len(open)-1]; len(open) == 0 {
				return src[1:i], i + 1
			}
		case c == '`', c == '{' && (top == '{' || src[i-1] == '$'):
			open = append(open, c)
		}
	}
	return src[1:], len(src)
}
