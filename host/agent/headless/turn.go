package headless

import (
	"bytes"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	// maxOutputLine is the longest line that is read. A longer one is a tool's result, and is passed over.
	maxOutputLine = 16 << 20
	// maxKept is how much is kept of the end of a plain reply, and of standard error.
	maxKept = 16 << 10
)

// Activity is one thing that a headless agent did.
type Activity struct {
	// Kind is "message", "tool", or "notice" for the client's own warnings.
	Kind string
	Text string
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

// NewPlainTurn is [Client.NewTurn] for any other command: each line that it prints is a message.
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
