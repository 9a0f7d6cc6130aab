package gate

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/goalhost/goalhost/host/goal"
)

// volatile matches what differs between two runs of the same failure.
var volatile = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		// The folders of a temporary path. Its last part stays if it looks like a file's real name.
		`(?i:/tmp|/var/folders|\\Temp)[/\\](?:[^\s:'"]*[/\\])?(?:tmp[\w.-]*|[\w.-]*\d[\w.-]*|[\w-]+(?:[\s:'"]|$))?`,
		// Dates, times of day, and durations.
		`\d{4}[-/]\d\d[-/]\d\d(?:[T_ ][\d:._]+Z?)?|\b\d+:\d\d:\d\d(?:[.,]\d+)?`,
		`(?:, estimated )?\b(?:\d+[hm] ?)*\d+(?:[.,]\d+)? ?(?:[nµum]?s|secs?|(?:milli)?seconds?|minutes?)\b`,
		// Addresses in memory, and ports.
		`0x[0-9a-fA-F]{3,}|(?:localhost|127\.0\.0\.1|\[::1?\]):\d{2,5}`,
		// Numbers that a word before them declares to be arbitrary.
		`(?i:\b(?:pid|process|port|goroutine|thread|seed|shuffle|elapsed|took|time|duration(?:_ms)?))[ :="(]+[\d.]+|\(node:\d+\)|' \(\d+\) panicked`,
		// UUIDs, and times since 1970.
		`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b`,
	}, "|"))
})

// signature is the same for two runs of one failure. The order of lines does
// not count, since tests that run in parallel finish in any order.
func signature(status goal.Status, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		// Rules and padding stretch to fit, and a short time may be left out with its brackets.
		words := strings.Fields(withoutIDs(volatile().ReplaceAllString(line, "")))
		lines[i] = strings.Join(slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "=_()…") == "" }), " ")
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(string(status) + "\n" + strings.Join(lines, "\n")))
	return fmt.Sprintf("%x", sum[:8])
}

// withoutQuote cuts from a summary the line that it quotes from the detail: which failure comes first may be chance.
func withoutQuote(summary, detail string) string {
	own, quote, ok := strings.Cut(summary, ": ")
	if ok && strings.Contains(strings.Join(strings.Fields(detail), " "), strings.TrimSuffix(quote, "…")) {
		return own
	}
	return summary
}

// withoutIDs drops the long words of letters and digits that are hexadecimal, or change between the two often.
func withoutIDs(line string) string {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		changes := 0
		for i := 1; i < len(word); i++ {
			if unicode.IsDigit(rune(word[i])) != unicode.IsDigit(rune(word[i-1])) {
				changes++
			}
		}
		if len(word) >= 7 && (changes >= 5 || changes > 0 && strings.Trim(word, "0123456789abcdef") == "") {
			line = strings.Replace(line, word, "", 1)
		}
	}
	return line
}
