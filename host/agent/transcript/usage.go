package transcript

import (
	"bytes"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/sdk"
)

// maxNewBytes is the most that one reading counts; anything before it is passed over.
const maxNewBytes = 64 << 20

// Bookmark marks how far a transcript has been read.
type Bookmark struct {
	// After is when counting starts, so that a goal is not charged for what its
	// session did before. With none, only the context in use is read.
	After time.Time `json:"after,omitzero"`
	// File is the transcript's name, which holds when it moves to a worktree's folder.
	File   string `json:"file,omitempty"`
	Offset int64  `json:"offset,omitempty"`
	// The last call may be written again, once for each part of its answer.
	CallID string `json:"call_id,omitempty"`
	Input  int    `json:"input,omitempty"`
	Output int    `json:"output,omitempty"`
	Window int    `json:"window,omitempty"`
}

// modelCall is one request's tokens. Its input is the context in use.
type modelCall struct {
	id                    string
	input, output, window int
}

// ReadUsage returns the context in use, and the tokens spent since a bookmark. It
// reads little more than what was added since, however long the transcript is.
// An agent that writes no usage, or no transcript yet, has used nothing.
func ReadUsage(name, transcript string, since Bookmark) (sdk.Usage, Bookmark, error) {
	f := formatOf(name)
	if f.call == nil || transcript == "" {
		return sdk.Usage{}, since, nil
	}
	next := since
	if file := filepath.Base(transcript); file != since.File {
		next = Bookmark{After: since.After, File: file}
	}
	data, err := next.advance(transcript)
	if err != nil {
		return sdk.Usage{}, since, err
	}
	var usage sdk.Usage
	for text := range bytes.Lines(data) {
		line := gjson.ParseBytes(text)
		if call, ok := f.call(line); ok {
			next.take(call, timeOf(line), &usage)
		}
	}
	usage.ContextTokens, usage.ContextWindow = next.Input, next.Window
	return usage, next, nil
}

// advance returns the unread lines, going back from the end only as far as After.
func (b *Bookmark) advance(transcript string) ([]byte, error) {
	for limit := int64(tailSize); ; limit *= 4 {
		data, end, err := readLines(transcript, b.Offset, limit)
		if err != nil {
			return nil, err
		}
		whole := end-int64(len(data)) == b.Offset
		if first := firstTime(data); whole || limit >= maxNewBytes || !first.IsZero() && !b.counts(first) {
			b.Offset = end
			return data, nil
		}
	}
}

func (b *Bookmark) counts(at time.Time) bool { return !b.After.IsZero() && !at.Before(b.After) }

func (b *Bookmark) take(call modelCall, at time.Time, usage *sdk.Usage) {
	if b.counts(at) {
		usage.InputTokens += call.input
		usage.OutputTokens += call.output
		if call.id != "" && call.id == b.CallID {
			usage.InputTokens -= b.Input
			usage.OutputTokens -= b.Output
		}
	}
	b.CallID, b.Input, b.Output, b.Window = call.id, call.input, call.output, call.window
}
