package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/sdk"
)

const payloads = "../../../cmd/goalhost/testdata/payloads"

func TestLastTurn(t *testing.T) {
	cut := TurnEnd{Ended: true, CutShort: true}
	for name, want := range map[string]TurnEnd{
		"esc_hook": cut, "esc_reply": cut, "esc_tool": cut, "esc_first_reply": {}, "block_cap": {Ended: true, Overridden: true},
	} {
		path := filepath.Join(payloads, "claude", "transcript."+name+".jsonl")
		got := LastTurn(agent.Claude.Name, path)
		if want.Ended && !got.At.After(Began(path)) || Began(path).IsZero() {
			t.Errorf("%s began at %v and ended at %v", name, Began(path), got.At)
		}
		if got.At = (time.Time{}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestCopilotsTurn(t *testing.T) {
	const hold = `{"type":"hook.end","data":{"hookType":"agentStop","output":{"decision":"block"}}}` + "\n"
	for events, want := range map[string]TurnEnd{
		hold:                                     {Ended: true, Held: true},
		hold + `{"type":"user.message"}`:         {Working: true},
		`{"type":"session.error","agentId":"a"}`: {},
		`{"type":"abort","data":{"reason":"user_abort"}}`: {Ended: true, CutShort: true},
	} {
		path := filepath.Join(t.TempDir(), "events.jsonl")
		if err := os.WriteFile(path, []byte(events+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := LastTurn(agent.Copilot.Name, path); got != want {
			t.Errorf("%s\ngives %+v, want %+v", events, got, want)
		}
	}
}

func TestUsageCountsEachCallSinceArmingOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	armed := time.Date(2027, 1, 2, 12, 0, 0, 0, time.UTC)
	call := func(id string, minute, output int) string {
		return fmt.Sprintf(`{"timestamp":%q,"message":{"id":%q,"usage":{"input_tokens":10,"cache_read_input_tokens":90,"output_tokens":%d}}}`+"\n",
			armed.Add(time.Duration(minute)*time.Minute).Format(time.RFC3339), id, output)
	}
	long := `{"type":"user","text":"` + strings.Repeat("x", 2*tailSize) + "\"}\n"
	half := call("d", 3, 9)

	bookmark, transcript := Bookmark{After: armed}, ""
	for i, step := range []struct {
		added string
		want  sdk.Usage
	}{
		{long + call("a", -1, 5) + call("b", 1, 5) + long + call("c", 2, 1), sdk.Usage{ContextTokens: 100, InputTokens: 200, OutputTokens: 6}},
		{call("c", 2, 4) + half[:40], sdk.Usage{ContextTokens: 100, OutputTokens: 3}},
		{half[40:], sdk.Usage{ContextTokens: 100, InputTokens: 100, OutputTokens: 9}},
		{"", sdk.Usage{ContextTokens: 100}},
	} {
		transcript += step.added
		if err := os.WriteFile(path, []byte(transcript), 0o600); err != nil {
			t.Fatal(err)
		}
		got, next, err := ReadUsage(agent.Claude.Name, path, bookmark)
		if bookmark = next; err != nil || got != step.want {
			t.Errorf("reading %d: got %+v, %v; want %+v", i, got, err, step.want)
		}
	}
}
