package agent

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

const (
	// maxOutputLine is the longest line that is read. A longer one is a tool's result, and is passed over.
	maxOutputLine = 16 << 20
	// maxKept is how much is kept of the end of a plain reply, and of standard error.
	maxKept = 16 << 10
)

// Exit codes that mean the same for any program.
const (
	exitTryAgain  = 75 // EX_TEMPFAIL
	exitCannotRun = 126
	exitNotFound  = 127
)

// Activity is one thing that a headless agent did.
type Activity struct {
	// Kind is "message", "tool", or "notice" for the client's own warnings.
	Kind string
	Text string
}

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

// Turn reads what an agent prints during one turn, in flat memory.
type Turn struct {
	// read is nil for a command that prints plain text.
	read lineReader
	show func(Activity)

	line    []byte
	tooLong bool
	// plain is the end of the output that was not events.
	plain, stderr []byte

	session, reply, failure string
	// pending holds the pieces of a message that is still arriving.
	pending strings.Builder
	// status is the HTTP status of a failure, where the agent gives one.
	status                       int
	printed, answered, loggedOut bool
}

// lineReader takes in one event of an agent's JSON output.
type lineReader func(*Turn, gjson.Result)

// NewPlainTurn is [Headless.NewTurn] for any other command: each line that it prints is a message.
func NewPlainTurn(show func(Activity)) *Turn { return &Turn{show: show} }

type writerFunc func([]byte)

func (write writerFunc) Write(p []byte) (int, error) {
	write(p)
	return len(p), nil
}

// Stderr takes the agent's standard error.
func (t *Turn) Stderr() io.Writer {
	return writerFunc(func(p []byte) { t.stderr = keepEnd(append(t.stderr, p...)) })
}

// Stdout takes the agent's standard output.
func (t *Turn) Stdout() io.Writer {
	return writerFunc(func(p []byte) {
		for piece := range bytes.Lines(p) {
			if t.tooLong = t.tooLong || len(t.line)+len(piece) > maxOutputLine; !t.tooLong {
				t.line = append(t.line, piece...)
			}
			if bytes.HasSuffix(piece, []byte("\n")) {
				t.endLine()
			}
		}
	})
}

func keepEnd(text []byte) []byte { return text[max(len(text)-maxKept, 0):] }

func (t *Turn) endLine() {
	line, skip := bytes.TrimRight(t.line, " \t\r\n"), t.tooLong
	t.line, t.tooLong = t.line[:0], false
	if skip || len(line) == 0 {
		return
	}
	t.printed = true
	if t.read != nil && line[0] == '{' {
		t.read(t, gjson.ParseBytes(line))
		return
	}
	t.plain = keepEnd(append(append(t.plain, line...), '\n'))
	t.show(Activity{"message", string(line)})
}

func (t *Turn) said(message string) {
	if strings.TrimSpace(message) != "" {
		t.reply, t.answered = message, true
		t.show(Activity{"message", message})
	}
}

// used shows a tool call by its most telling argument.
func (t *Turn) used(tool string, input gjson.Result) {
	t.answered = true
	subject := input.Get("[command,file_path,path,pattern,url,description].0").Str
	t.show(Activity{"tool", strings.TrimSpace(tool + " " + subject)})
}

func (t *Turn) notice(text string) { t.show(Activity{"notice", text}) }

// endMessage shows a message that arrived in pieces.
func (t *Turn) endMessage() {
	t.said(t.pending.String())
	t.pending.Reset()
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
