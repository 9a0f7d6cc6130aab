package excerpt

import (
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// kind is how much a line says about a failure.
type kind int

const (
	// routine lines report progress or success.
	routine kind = iota
	plain
	// A hint has a word that failures often have.
	hint
	// A failure is how a known tool reports one.
	failure
)

var (
	routineStarts = []string{
		"ok ", "ok\t", "PASS", "--- PASS", "--- SKIP", "=== RUN", "=== PAUSE", "=== CONT", "=== NAME", "? ", "✓", "✔", "√",
		"Compiling ", "Downloading ", "Downloaded ", "go: downloading", "[goalhost: ", "npm notice",
	}
	routineMarks = []string{" PASSED", "... ok", "node_modules/", "(node:internal", "RUST_BACKTRACE", "at /rustc/", `"Action":"pass"`, `"Action":"run"`}

	failureStarts = []string{"E  ", "● ", "✕ ", "× ", "✗ ", "✖ ", "not ok", "panic:", "fatal", "error", "Error", "Traceback ", "Expected", "Received"}
	failureMarks  = []string{"FAIL", "Error:", "error:", "error[", "error TS", " error  ", "Exception:", " panicked at ", "DATA RACE", "FATAL", "Segmentation fault"}

	hintMarks = []string{"fail", "error", "exception", "assert", "expected", "cannot ", "undefined", "not found", "no such", "denied", "timed out", "mismatch", "missing"}
)

// classify returns the kind of a line, and the offset of what shows it.
func classify(text string) (kind, int) {
	trimmed := strings.TrimLeft(text, " \t")
	if anyof.HasPrefix(trimmed, failureStarts...) {
		return failure, 0
	}
	if len(text) <= maxWidth && (anyof.HasPrefix(trimmed, routineStarts...) || indexAny(text, routineMarks) >= 0) && !strings.Contains(text, "error TS") {
		return routine, 0
	}
	if at := indexAny(text, failureMarks); at >= 0 {
		return failure, at
	}
	located, warning := hasLocation(trimmed), strings.Contains(text, "arning")
	if located && !warning && trimmed == text {
		return failure, 0
	}
	if at := indexAny(strings.Map(lowerASCII, text), hintMarks); at >= 0 || located && !warning {
		return hint, min(max(at, 0), len(text))
	}
	return plain, 0
}

// hasLocation knows how compilers and linters begin a line: "file.ext:12:".
func hasLocation(text string) bool {
	file, rest, _ := strings.Cut(text, ":")
	number, _, closed := strings.Cut(rest, ":")
	return closed && number != "" && strings.Trim(number, "0123456789") == "" &&
		strings.Contains(file, ".") && !strings.Contains(file, " ") && !isDigit(file[len(file)-1])
}

func indexAny(text string, marks []string) int {
	for _, mark := range marks {
		if at := strings.Index(text, mark); at >= 0 {
			return at
		}
	}
	return -1
}

// lowerASCII keeps every offset in place, which strings.ToLower does not.
func lowerASCII(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + 'a' - 'A'
	}
	return r
}
