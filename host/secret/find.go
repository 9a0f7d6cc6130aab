package secret

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// In says whether a variable holds a secret.
func In(name, value string) bool { return len(secretsIn(name, value)) > 0 }

// secretsIn returns what is secret in one variable: all of its value, or the
// passwords inside it.
func secretsIn(name, value string) []string {
	var found []string
	if isSecretName(name) || hasTokenPrefix(value) {
		// Each line counts alone, since output may indent or cut a key that has several.
		for line := range strings.Lines(value) {
			line = strings.TrimSpace(line)
			found = append(found, line)
			if _, token, ok := strings.Cut(line, "Bearer "); ok {
				found = append(found, token)
			}
		}
	}
	for _, s := range urlPasswords(value) {
		decoded, _ := url.PathUnescape(value[s.start:s.end])
		found = append(found, value[s.start:s.end], decoded)
	}
	for setting := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(" ;&?,", r) }) {
		if key, inner, ok := strings.Cut(setting, "="); ok && isSecretName(key) {
			found = append(found, inner)
		}
	}
	return slices.DeleteFunc(found, isTooCommon)
}

func isSecretName(name string) bool {
	name = strings.ToUpper(name)
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || name == "PWD" || strings.HasPrefix(name, "GIT_CONFIG_KEY_") {
		return false
	}
	switch words[len(words)-1] {
	case "FILE", "PATH", "DIR", "SOCK", "ENV", "NAME", "USER", "TYPE", "MODE", "METHOD":
		return false // It says where or what kind the secret is.
	}
	return slices.ContainsFunc(words, func(word string) bool {
		switch word {
		case "KEYS", "PASS", "PWD", "PW", "PAT", "AUTH", "AUTHORIZATION", "COOKIE", "CREDS", "DSN", "HEADERS", "JWT", "BEARER", "SALT", "WEBHOOK":
			return true
		case "TOKENS":
			return !slices.Contains(words, "MAX")
		}
		return strings.HasSuffix(word, "KEY") || strings.HasSuffix(word, "TOKEN") ||
			anyof.Contains(word, "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "CREDENTIAL")
	})
}

// hasTokenPrefix knows the best-known kinds of token, whatever variable holds them.
func hasTokenPrefix(value string) bool {
	prefixes := []string{"sk-", "sk_live_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "AKIA", "AIza", "hf_", "eyJ", "-----BEGIN"}
	return len(value) >= 20 && anyof.HasPrefix(value, prefixes...)
}

// isTooCommon spares values like "1", "true" and "test", whose masking would garble every log.
func isTooCommon(value string) bool {
	mixed := strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter)
	return len(value) < 4 || len(value) < 6 && !mixed
}

// spellings returns a value as programs print it: plain, in JSON, in XML, in a URL and in base64.
func spellings(value string) []string {
	quoted, _ := json.Marshal(value) // A string always encodes.
	inXML := html.EscapeString(value)
	// Writers of XML differ in what they make of quotes.
	bareQuotes, namedQuotes := strings.NewReplacer("&#34;", `"`, "&#39;", "'"), strings.NewReplacer("&#34;", "&quot;", "&#39;", "'")
	return []string{value, string(quoted[1 : len(quoted)-1]), inXML, bareQuotes.Replace(inXML), namedQuotes.Replace(inXML),
		url.QueryEscape(value), base64.RawStdEncoding.EncodeToString([]byte(value))}
}

// urlPasswords finds the password of each scheme://user:password@host in s,
// and a user name that stands alone and is long enough to be a token.
func urlPasswords(s string) []span {
	var found []span
	for at := 0; ; {
		i := strings.Index(s[at:], "://")
		if i < 0 {
			return found
		}
		at += i + len("://")
		authority := s[at:]
		if end := strings.IndexAny(authority, "/ \t\r\n\"'<>\\"); end >= 0 {
			authority = authority[:end]
		}
		end := strings.LastIndexByte(authority, '@')
		if colon := strings.IndexByte(authority, ':'); colon >= 0 && colon+1 < end {
			found = append(found, span{at + colon + 1, at + end})
		} else if end >= 20 {
			found = append(found, span{at, at + end})
		}
	}
}
