package headless

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

// Exit codes that mean the same for any program.
const (
	exitTryAgain  = 75 // EX_TEMPFAIL
	exitCannotRun = 126
	exitNotFound  = 127
)

// Outcome is how a headless turn ended.
type Outcome struct {
	// Session continues the conversation. It is "" until the model has
	// answered, because Gemini keeps no conversation before that.
	Session string
	// Reply is the agent's last message.
	Reply string
	// Failure is why the turn did not end cleanly, or "".
	Failure string
	// Passing marks a failure that waiting may cure: a rate limit, a server's error, a lost connection.
	Passing bool
	// NeverStarted marks a failure before any work: a bad flag, no login, no such command.
	NeverStarted bool
}

// End says how the turn went, once the agent has exited and its output is read.
func (t *Turn) End(exitCode int) Outcome {
	t.endLine()
	t.endMessage()
	outcome := Outcome{Reply: strings.TrimSpace(cmp.Or(t.reply, string(t.plain)))}
	if t.answered || exitCode == 0 {
		outcome.Session = t.session
	}
	if exitCode == 0 && t.failure == "" {
		return outcome
	}
	outcome.Failure = cmp.Or(t.failure, t.lastWords(exitCode))
	outcome.Passing = exitCode == exitTryAgain || t.passing(outcome.Failure)
	cannotRun := exitCode == exitCannotRun || exitCode == exitNotFound
	outcome.NeverStarted = !outcome.Passing && (t.loggedOut || !t.printed && (t.read != nil || cannotRun))
	return outcome
}

// lastWords describes a failure that the agent did not report as an event.
func (t *Turn) lastWords(exitCode int) string {
	lines := linesOf(t.stderr)
	switch {
	case lines[0] == "":
		// Only the last line: the rest is work, which may well be about rate limits.
		lines = linesOf(t.plain)
		lines = lines[len(lines)-1:]
	case t.read != nil && !t.printed:
		// A refused command line comes first, and the usage after it.
		lines = lines[:min(len(lines), 3)]
	}
	words := strings.Join(lines[max(len(lines)-3, 0):], " ")
	return strings.TrimSuffix(fmt.Sprintf("exit code %d: %s", exitCode, words), ": ")
}

func linesOf(output []byte) []string { return strings.Split(string(bytes.TrimSpace(output)), "\n") }

// passing goes by the HTTP status where there is one, else by the words.
func (t *Turn) passing(failure string) bool {
	if t.status != 0 {
		return t.status == http.StatusTooManyRequests || t.status == http.StatusRequestTimeout || t.status >= http.StatusInternalServerError
	}
	return passingWords().MatchString(failure)
}

var passingWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)rate[ _-]?limit(s|ed|_?error|_exceeded)?\b|too many requests|usage limit|resource.exhausted` +
		`|(\bstatus|\bhttp|\berror|"code")\W{1,4}(408|429|50[0234]|529)\b|overloaded|high demand|at capacity|try again later` +
		`|service unavailable|bad gateway|internal server error|fetch failed|stream disconnected|request timed out` +
		`|connection (refused|reset|error|failed)|could not connect|\bE(CONNRESET|CONNREFUSED|TIMEDOUT|AI_AGAIN)\b`)
})
