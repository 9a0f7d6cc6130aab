package gate

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/goalhost/goalhost/host/goal"
)

// volatile matches what differs between two runs of the same failure.
var volatile = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		// The folders of a temporary path. A last part with an extension is a real name.
		`(?i:/tmp|/var/folders|\\Temp)[/\\](?:[^\s:'"]*[/\\])?(?:\.?[\w-]+)?`,
		// Dates, times of day, and durations.
		`\d{4}[-/]\d\d[-/]\d\d(?:[T_ ][\d:._]+Z?)?|\b\d+:\d\d:\d\d(?:[.,]\d+)?`,
		`\b(?:\d+[hm] ?)*\d+(?:[.,]\d+)? ?(?:[nµum]?s|secs?|(?:milli)?seconds?|minutes?)\b`,
		// Addresses in memory, and ports.
		`0x[0-9a-fA-F]{5,}|(?:localhost|127\.0\.0\.1|\[::1?\]):\d{4,5}`,
		// Numbers that a word before them declares to be arbitrary.
		`(?i:\b(?:pid|process|port|goroutine|thread|seed|shuffle|elapsed|took|time|duration(?:_ms)?))[ :="(]+[\d.]+|\(node:\d+\)|' \(\d+\) panicked`,
		// UUIDs, hashes, and seconds or less since 1970.
		`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{12,}\b|\b1\d{9}(?:\.\d+)?\b`,
	}, "|"))
})

// signature is the same for two runs of one failure. The order of lines does
// not count, since tests that run in parallel finish in any order.
func signature(status goal.Status, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		// Rules and padding stretch to fit what is beside them.
		words := strings.Fields(volatile().ReplaceAllString(line, "~"))
		lines[i] = strings.Join(slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "=_") == "" }), " ")
	}
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(string(status) + "\n" + strings.Join(lines, "\n")))
	return fmt.Sprintf("%x", sum[:8])
}
