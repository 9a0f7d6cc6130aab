package agent

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/env"
)

// tailSize is how much of either end of a transcript is read to see where it stands.
const tailSize = 512 << 10

// TurnEnd is how a conversation's last turn stands.
type TurnEnd struct {
	// Ended says that the model has had its last word, At that time. The stop hook may still be running.
	Ended bool
	At    time.Time
	// CutShort says that the person interrupted the turn.
	CutShort bool
	// Overridden says that the agent ignored a hold, at its block cap.
	Overridden bool
}

// LastTurn reads the end of a transcript. It is zero if the turn goes on, or the agent leaves no sign.
func LastTurn(name, transcript string) TurnEnd {
	c, err := clientNamed(name)
	if err != nil || c.turnEnd == nil {
		return TurnEnd{}
	}
	for line := range lastLines(transcript) {
		if end, decided := c.turnEnd(line); decided {
			if end.Ended {
				end.At = timeOf(line)
			}
			return end
		}
	}
	return TurnEnd{}
}

// Began returns the first time in a transcript, or zero. Every agent writes it alike.
func Began(transcript string) time.Time {
	if info, err := os.Stat(transcript); err != nil || !info.Mode().IsRegular() {
		return time.Time{}
	}
	file, err := os.Open(transcript)
	if err != nil {
		return time.Time{}
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, tailSize))
	return firstTime(head)
}

func firstTime(lines []byte) time.Time {
	for line := range bytes.Lines(lines) {
		if at := timeOf(gjson.ParseBytes(line)); !at.IsZero() {
			return at
		}
	}
	return time.Time{}
}

func timeOf(line gjson.Result) time.Time {
	at, _ := time.Parse(time.RFC3339, firstString(line, "timestamp", "startTime"))
	return at
}

// lastLines yields the lines of a transcript's tail, the last first.
func lastLines(transcript string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		data, _, _ := readLines(transcript, 0, tailSize)
		for _, line := range slices.Backward(bytes.Split(data, []byte("\n"))) {
			if !yield(gjson.ParseBytes(line)) {
				return
			}
		}
	}
}

// readLines returns the whole lines after an offset, or in the last limit bytes, and where they end.
func readLines(path string, offset, limit int64) ([]byte, int64, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, offset, nil
	}
	if err != nil || info.Size() <= offset {
		return nil, offset, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, offset, err
	}
	defer file.Close()

	start := max(offset, info.Size()-limit)
	data := make([]byte, info.Size()-start)
	n, err := file.ReadAt(data, start)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, offset, err
	}
	data = data[:bytes.LastIndexByte(data[:n], '\n')+1]
	end := start + int64(len(data))
	if start > offset {
		_, data, _ = bytes.Cut(data, []byte("\n"))
	}
	return data, end, nil
}

// FindTranscript returns a session's transcript for a caller that has no payload, or "".
func FindTranscript(session Session, environ env.Env) string {
	c, err := clientNamed(session.Agent)
	if err != nil || c.transcripts == "" || session.ID == "" || strings.ContainsAny(session.ID, `/\*?[{`) {
		return ""
	}
	folder := Setup{Env: environ}.folder(c, UserScope)
	matches, _ := doublestar.Glob(os.DirFS(folder), c.transcripts+session.ID+".jsonl")
	if len(matches) == 0 {
		return ""
	}
	return filepath.Join(folder, matches[0])
}

// liveMode returns the permission mode of the session whose shell this is, or "".
// A flag or a key may have changed it from the settings', and only the transcript says so.
func (c *client) liveMode(environ env.Env) string {
	caller, _ := Caller(environ)
	if c.mode == nil || caller.Agent != c.name {
		return ""
	}
	for line := range lastLines(FindTranscript(caller, environ)) {
		if mode := c.mode(line); mode != "" {
			return mode
		}
	}
	return ""
}
