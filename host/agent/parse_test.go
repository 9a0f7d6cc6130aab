package agent

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/skill"
	"github.com/goalhost/goalhost/host/env"
)

const payloads = "../../cmd/goalhost/testdata/payloads"

func payload(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(payloads, name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustParse(t *testing.T, hook Hook, data []byte) Event {
	t.Helper()
	ev, err := Parse(hook, data, nil)
	if err != nil {
		t.Fatal(err)
	}
	return ev
}

// withField replaces a field, since of a repeated name gjson takes the first.
func withField(data []byte, name, value string) []byte {
	return append(gjson.AppendJSONString([]byte(`{"`+name+`":`), value), append([]byte(","), data[1:]...)...)
}

func TestEveryPayloadIsToldFromTheRest(t *testing.T) {
	// What an agent inherits when another one starts it.
	nested := env.Env{"CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=outer", "CLAUDE_PID=7", "COPILOT_CLI=1", "GEMINI_SESSION_ID=outer", "CURSOR_VERSION=3"}
	for _, name := range Names() {
		paths, _ := filepath.Glob(filepath.Join(payloads, name, "*.json"))
		for _, path := range paths {
			data, _ := os.ReadFile(path)
			if !gjson.GetBytes(data, "[cwd,workspace_roots].0").Exists() {
				continue
			}
			for _, environ := range []env.Env{nil, nested} {
				ev, err := Parse(Stop, data, environ)
				if err != nil || ev.Agent != name || len(ev.ID) < 30 || !strings.HasPrefix(ev.Cwd, "/home/dev/project") {
					t.Errorf("%s: got %+v, %v", path, ev, err)
				}
			}
		}
	}
}

func TestStopsThatMustRunNoGateAreMarked(t *testing.T) {
	for name, want := range map[string][3]bool{
		"claude/Stop": {}, "codex/Stop": {}, "gemini/AfterAgent": {}, "cursor/stop": {},
		"copilot/agentStop": {}, "copilot/Stop-via-claude-settings": {},
		"copilot/agentStop.subagent": {true, false, false},
		"claude/SubagentStop":        {true, false, false},
		"cursor/stop.aborted":        {false, true, false},
		"cursor/stop.error":          {false, false, true},
	} {
		if ev := mustParse(t, Stop, payload(t, name)); [3]bool{ev.Subagent, ev.Aborted, ev.Failed} != want {
			t.Errorf("%s: got %+v", name, ev)
		}
	}
	if ev := mustParse(t, Stop, withField(payload(t, "copilot/agentStop"), "sessionId", "a-subagent")); !ev.Subagent {
		t.Errorf("Copilot's subagent: got %+v", ev)
	}
}

func TestClaudeEvents(t *testing.T) {
	ev, _ := Parse(Stop, payload(t, "claude/Stop.background_agent"), env.Env{"CLAUDE_PID=41", "CLAUDE_CODE_SESSION_ATTENDED=1"})
	if ev.PID != 41 || !ev.Attended || ev.Message != "waiting" || ev.ContextWindow != 1_000_000 || ev.Background[0].Type != "subagent" {
		t.Errorf("got %+v", ev)
	}
	if ev := mustParse(t, Stop, payload(t, "claude/Stop.cron")); len(ev.Scheduled) != 1 || ev.Scheduled[0] != "later" {
		t.Errorf("got %+v", ev)
	}
	if ev := mustParse(t, StopFailure, payload(t, "claude/StopFailure.rate_limit")); !ev.Failed || ev.Cause != "rate_limit" {
		t.Errorf("got %+v", ev)
	}
}

func TestPromptsThatNoPersonTyped(t *testing.T) {
	for _, name := range []string{"claude/UserPromptSubmit.task_notification", "copilot/userPromptSubmitted.subagent", "copilot/userPromptSubmitted.notification"} {
		if ev := mustParse(t, Prompt, payload(t, name)); !ev.Automatic {
			t.Errorf("%s: got %+v", name, ev)
		}
	}
}

func TestPromptArrivesAsTyped(t *testing.T) {
	const words = " \"it\"  $(x)\n\nARGUMENTS: 完成 "
	for _, c := range []struct{ payload, sent, want string }{
		{"claude/UserPromptSubmit", "/goalhost:goalhost" + words, "/goalhost" + words},
		{"claude/UserPromptSubmit", "/goalhost:other x", "/goalhost:other x"},
		{"codex/UserPromptSubmit", "$goalhost" + words, "/goalhost" + words},
		{"codex/UserPromptSubmit", "$goalhosts x", "$goalhosts x"},
		{"gemini/BeforeAgent", "<hook_context>x</hook_context>\n\n" + skill.Body("goalhost") + "\n\n/goalhost" + words, "/goalhost" + words},
		{"gemini/BeforeAgent", skill.Body("goalhost"), "/goalhost"},
		{"copilot/userPromptSubmitted", strings.Replace(gjson.GetBytes(payload(t, "copilot/userPromptSubmitted.skill"), "prompt").Str, " status", words, 1), "/goalhost" + words},
	} {
		if ev := mustParse(t, Prompt, withField(payload(t, c.payload), "prompt", c.sent)); ev.Prompt != c.want || ev.Automatic {
			t.Errorf("%s: got %q, want %q", c.payload, ev.Prompt, c.want)
		}
	}
}

func TestOwnFollowUpIsNotThePersonSpeaking(t *testing.T) {
	for name, prompt := range map[string]string{"gemini": "BeforeAgent", "copilot": "userPromptSubmitted", "cursor": "beforeSubmitPrompt"} {
		reply := Event{Hook: Stop, Session: Session{Agent: name}}.Encode(Reply{Instruction: "Go on."})
		sent := firstString(gjson.ParseBytes(reply), "reason", "followup_message")
		if ev := mustParse(t, Prompt, withField(payload(t, name+"/"+prompt), "prompt", sent)); !ev.Automatic {
			t.Errorf("%s took %q for a person", name, sent)
		}
	}
}

func TestReplies(t *testing.T) {
	hold, handled, context := Reply{Instruction: "a<b", Message: "M"}, Reply{Handled: true, Message: "M", Context: "C"}, Reply{Context: "C"}
	for _, c := range []struct {
		agent string
		hook  Hook
		reply Reply
		want  string
	}{
		{"claude", Stop, Reply{}, ``},
		{"claude", Stop, hold, `{"decision":"block","reason":"a<b","systemMessage":"M"}`},
		{"claude", Stop, Reply{Message: "M", Context: "this would hold the stop"}, `{"systemMessage":"M"}`},
		{"claude", Prompt, handled, `{"decision":"block","reason":"M"}`},
		{"claude", Prompt, hold, `{"systemMessage":"M"}`},
		{"claude", SessionStart, context, `{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"C"}}`},
		{"codex", Stop, Reply{Instruction: "I", Context: "C"}, `{"decision":"block","reason":"I"}`},
		{"codex", Prompt, context, `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"C"}}`},
		{"gemini", Stop, Reply{Instruction: "I"}, `{"decision":"block","reason":"[goalhost] I"}`},
		{"gemini", Prompt, context, `{"hookSpecificOutput":{"hookEventName":"BeforeAgent","additionalContext":"C"}}`},
		{"copilot", Stop, hold, `{"message":"M","type":"progress"}` + "\n" + `{"decision":"block","reason":"[goalhost] a<b"}`},
		{"copilot", Prompt, handled, `{"handled":true,"responseContent":"~~~~\nM\n~~~~"}`},
		{"copilot", SessionStart, context, `{"additionalContext":"C"}`},
		{"cursor", Stop, Reply{Message: "M"}, `{}`},
		{"cursor", Stop, hold, `{"followup_message":"[goalhost] a<b"}`},
		{"cursor", Prompt, Reply{}, `{"continue":true}`},
		{"cursor", Prompt, handled, `{"continue":false,"user_message":"M"}`},
		{"cursor", SessionStart, context, `{"additional_context":"C"}`},
	} {
		if got := bytes.TrimSpace(Event{Hook: c.hook, Session: Session{Agent: c.agent}}.Encode(c.reply)); string(got) != c.want {
			t.Errorf("%s %s: got %s, want %s", c.agent, c.hook, got, c.want)
		}
	}
}

func TestCaller(t *testing.T) {
	for variables, want := range map[string]Session{
		"CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s CLAUDE_PID=9":              {"claude", "s", 9},
		"CLAUDE_CODE_SESSION_ID=outer CLAUDE_PID=9 CODEX_THREAD_ID=inner": {"codex", "inner", 0},
		"COPILOT_AGENT_SESSION_ID=s":                                      {"copilot", "s", 0},
		"CURSOR_CONVERSATION_ID=s":                                        {"cursor", "s", 0},
		"GEMINI_CLI=1":                                                    {"gemini", "", 0},
		"GOALHOST_RUN=g":                                                  {},
	} {
		if got, ok := Caller(strings.Fields(variables)); !ok || got != want {
			t.Errorf("%s: got %+v, %v", variables, got, ok)
		}
	}
	if got, ok := Caller(env.Env{"CLAUDE_CONFIG_DIR=/x", "=C:=C:\\"}); ok {
		t.Errorf("a person's shell: got %+v", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"claude/Stop.cron", "codex/Stop", "gemini/BeforeAgent", "copilot/userPromptSubmitted.skill", "cursor/stop"} {
		f.Add(payload(f, name), "text")
	}
	f.Add([]byte(`{"session_id":1,"background_tasks":{"a":[]},"prompt":null}`), "\xff\x00")
	f.Add(bytes.Repeat([]byte("["), 20_000), "")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		for _, hook := range []Hook{Stop, SessionStart, Prompt} {
			ev, _ := Parse(hook, data, nil)
			for line := range bytes.Lines(ev.Encode(Reply{Instruction: text, Message: text, Context: text})) {
				if !json.Valid(line) {
					t.Fatalf("%s got the reply %q", ev.Agent, line)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	data := payload(b, "claude/Stop")
	for b.Loop() {
		if _, err := Parse(Stop, data, nil); err != nil {
			b.Fatal(err)
		}
	}
}
