package headless

import (
	"bytes"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/goalhost/goalhost/host/agent"
)

// replayTurn reads a real client's output, a byte at a time.
func replayTurn(t *testing.T, name, recording string) (Outcome, []Activity) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+"-"+recording+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	exit, stdout, stderr := archive.Files[0].Data, archive.Files[1].Data, archive.Files[2].Data
	var shown []Activity
	turn := Client{dialect: dialectOf(name)}.NewTurn(func(a Activity) { shown = append(shown, a) })
	_, _ = io.Copy(turn.Stdout(), iotest.OneByteReader(bytes.NewReader(stdout)))
	_, _ = turn.Stderr().Write(stderr)
	code, err := strconv.Atoi(string(bytes.TrimSpace(exit)))
	if err != nil {
		t.Fatal(err)
	}
	return turn.End(code), shown
}

func TestCleanTurn(t *testing.T) {
	for _, name := range agent.Names() {
		outcome, shown := replayTurn(t, name, "clean")
		if outcome.Failure != "" || outcome.Reply != "second" || len(outcome.Session) != 36 {
			t.Errorf("%s: got %+v, want a session and the last message", name, outcome)
		}
		shown = slices.DeleteFunc(shown, func(a Activity) bool { return a.Kind == "notice" })
		if len(shown) != 3 || shown[0] != (Activity{"message", "first"}) || shown[1].Kind != "tool" || !strings.HasSuffix(shown[1].Text, " true") {
			t.Errorf("%s: showed %q, want a message, a command and a message", name, shown)
		}
	}
}

func TestFailures(t *testing.T) {
	all := []string{agent.Claude.Name, agent.Codex.Name, agent.Gemini.Name, agent.Copilot.Name}
	for _, c := range []struct {
		recording, cause      string
		clients               []string
		passing, neverStarted bool
	}{
		{recording: "429", clients: all, passing: true},
		{recording: "500", clients: all, passing: true},
		// Codex waits for the network by itself.
		{recording: "no-connection", clients: []string{agent.Claude.Name, agent.Gemini.Name, agent.Copilot.Name}, passing: true},
		{recording: "401", cause: "401", clients: all},
		{recording: "bad-flag", cause: "nope", clients: all, neverStarted: true},
		{recording: "no-key", clients: all, neverStarted: true},
	} {
		for _, name := range c.clients {
			got, _ := replayTurn(t, name, c.recording)
			if got.Failure == "" || !strings.Contains(got.Failure, c.cause) || got.Session != "" ||
				got.Passing != c.passing || got.NeverStarted != c.neverStarted {
				t.Errorf("%s, %s: got %+v", name, c.recording, got)
			}
		}
	}
}

func TestPlainCommandFailures(t *testing.T) {
	for output, passing := range map[string]bool{
		"Error: 429 Too Many Requests":                 true,
		"litellm.RateLimitError: slow down":            true,
		"HTTP 503":                                     true,
		"panic at line 429":                            false,
		"cannot open the rate limiter's test":          false,
		"Adding a rate limit\nTraceback: no such file": false,
		"Error: 401 Unauthorized":                      false,
	} {
		turn := NewPlainTurn(func(Activity) {})
		_, _ = io.WriteString(turn.Stdout(), output)
		if got := turn.End(1); got.Passing != passing || got.NeverStarted {
			t.Errorf("%q: got %+v, want passing %v", output, got, passing)
		}
	}
}

func TestPassesOverAHugeLine(t *testing.T) {
	turn := Client{dialect: dialectOf(agent.Codex.Name)}.NewTurn(func(Activity) {})
	for range 3 {
		_, _ = turn.Stdout().Write(make([]byte, maxOutputLine/2))
	}
	_, _ = io.WriteString(turn.Stdout(), "\n"+`{"type":"item.completed","item":{"type":"agent_message","text":"Done."}}`)
	if got := turn.End(0); got != (Outcome{Reply: "Done."}) {
		t.Errorf("got %+v, want only the reply", got)
	}
}

func FuzzOutput(f *testing.F) {
	f.Add(`{"type":"result","is_error":true}`, "", 0)
	f.Add("{\"role\":\"assistant\",\"content\":\"a\"}\n{", "HTTP 429", 1)
	f.Add(`{"type":"tool_call","subtype":"started","tool_call":[1]}`, "\n", 127)
	f.Fuzz(func(t *testing.T, stdout, stderr string, code int) {
		for _, name := range agent.Names() {
			turn := Client{dialect: dialectOf(name)}.NewTurn(func(Activity) {})
			_, _ = io.WriteString(turn.Stdout(), stdout)
			_, _ = io.WriteString(turn.Stderr(), stderr)
			if got := turn.End(code); code != 0 && got.Failure == "" {
				t.Errorf("%s: exit code %d was taken for a clean turn", name, code)
			}
		}
	})
}
