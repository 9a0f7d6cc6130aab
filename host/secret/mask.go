// Package secret keeps the keys, tokens and passwords of an environment out of
// what goalhost stores, shows or hands to a plugin.
package secret

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/text"
)

// Placeholder stands where a secret was.
const Placeholder = "[secret]"

// telltale is how much of its beginning or end gives a secret away, so that one
// that a program has shortened or split is masked too.
const telltale = 16

// Masker hides secrets. The zero value hides only passwords in URLs.
type Masker struct{ secrets []string }

// span is the bytes [start, end) of a text.
type span struct{ start, end int }

// From returns a masker for the given keys, and for the variables whose name or
// value looks secret, including those that a later entry overrides.
func From(environ env.Env, keys ...string) Masker {
	var secrets []string
	for _, key := range slices.Concat(keys, Values(environ)) {
		secrets = append(secrets, spellings(key)...)
	}
	slices.Sort(secrets)
	return Masker{slices.Compact(secrets)}
}

// Values returns the secrets of an environment.
func Values(environ env.Env) (values []string) {
	for _, entry := range environ {
		name, value, _ := strings.Cut(entry, "=")
		values = append(values, secretsIn(name, value)...)
	}
	return values
}

// Mask returns s with each secret, and each password in a URL, replaced.
func (m Masker) Mask(s string) string {
	spans := urlPasswords(s)
	for _, secret := range m.secrets {
		spans = appendMatches(spans, s, secret, 0)
		if len(secret) > telltale {
			spans = appendMatches(spans, s, secret, len(secret)-telltale)
		}
	}
	if len(spans) == 0 {
		return s
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var masked strings.Builder
	done := 0
	for _, hidden := range spans {
		if hidden.start >= done {
			masked.WriteString(s[done:hidden.start])
			masked.WriteString(Placeholder)
		}
		done = max(done, hidden.end)
	}
	masked.WriteString(s[done:])
	return masked.String()
}

// appendMatches finds secret[from:][:telltale] in s, with as much of the rest of secret as is around it.
func appendMatches(spans []span, s, secret string, from int) []span {
	part := secret[from:min(from+telltale, len(secret))]
	for at := 0; ; at++ {
		i := strings.Index(s[at:], part)
		if i < 0 {
			return spans
		}
		at += i
		origin, found := at-from, span{at, at + len(part)}
		for found.start > max(origin, 0) && s[found.start-1] == secret[found.start-1-origin] {
			found.start--
		}
		for found.end < min(origin+len(secret), len(s)) && s[found.end] == secret[found.end-origin] {
			found.end++
		}
		// Masking twice changes nothing, even if a password is "secret".
		if at == 0 || !strings.HasPrefix(s[at-1:], Placeholder) {
			spans = append(spans, found)
		}
	}
}

// Clean is [text.Clean] with secrets masked, even those that colour codes split.
func (m Masker) Clean(s string) string {
	s = m.Mask(s)
	if text.Plain(s) {
		return s
	}
	// By line, so that an escape sequence with no end swallows no more than one.
	var clean strings.Builder
	for line := range strings.Lines(s) {
		body, ended := strings.CutSuffix(line, "\n")
		clean.WriteString(text.Clean(strings.TrimRight(body, "\r")))
		if ended {
			clean.WriteByte('\n')
		}
	}
	return m.Mask(clean.String())
}

// Longest returns the length of the longest secret: how far from a cut in a
// text the remains of one may reach.
func (m Masker) Longest() int {
	longest := 0
	for _, secret := range m.secrets {
		longest = max(longest, len(secret))
	}
	return longest
}
