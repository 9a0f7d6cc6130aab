package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/plugins/anyof"
)

// MaxPayload is the most bytes that a hook's payload may have.
const MaxPayload = 32 << 20

// Parse reads a hook's payload, from whichever agent sent it. Even beside an
// error, the event can encode a reply.
func Parse(hook Hook, payload []byte, environ env.Env) (Event, error) {
	ev := Event{Hook: hook, Session: Session{Agent: Claude.Name}}
	if len(payload) > MaxPayload {
		return ev, fmt.Errorf("the hook's payload is over the limit of %d bytes; send a shorter prompt", MaxPayload)
	}
	// PowerShell puts a byte order mark before what it pipes.
	payload = bytes.TrimPrefix(payload, []byte("\uFEFF"))
	p := gjson.ParseBytes(payload)
	if !json.Valid(payload) || !p.IsObject() {
		return ev, errors.New("the hook's payload is not a JSON object; let the agent run this command, as `goalhost install` sets up")
	}

	c := sender(p, environ)
	ev.Agent = c.Name
	ev.ID = firstString(p, "session_id", "sessionId")
	ev.Cwd = p.Get("cwd").Str
	ev.Transcript = firstString(p, "transcript_path", "transcriptPath")
	ev.PermissionMode = p.Get("permission_mode").Str
	ev.Cause = firstString(p, "source", "reason", "error", "notification_type")
	ev.Message = firstString(p, "last_assistant_message", "prompt_response", "message")
	ev.Subagent = firstString(p, "agent_id", "agentId") != "" || strings.EqualFold(p.Get("hook_event_name").Str, "SubagentStop")
	if ev.Cause == "elicitation_dialog" {
		ev.Cause = PermissionPrompt
	}
	ev.Failed = hook == StopFailure
	if hook == Prompt {
		ev.Prompt = p.Get("prompt").Str
	}
	if c.read != nil {
		c.read(&ev, p, environ)
	}
	// Claude Code says which process it is, and Cursor may not start hooks from its own.
	if c != &Claude && c != &Cursor {
		ev.PID = c.process()
	}
	ev.Automatic = hook == Prompt && (ev.Subagent || isMachineMade(ev.Prompt))
	ev.Prompt = normaliseCommand(ev.Prompt)
	return ev, nil
}

// sender goes by the payload first. The command's arguments prove nothing, since
// Copilot and Cursor also run Claude's hooks, and variables are inherited by nested agents.
func sender(p gjson.Result, environ env.Env) *Client {
	name, id, transcript := p.Get("hook_event_name").Str, p.Get("session_id").Str, p.Get("transcript_path")
	timed := p.Get("timestamp").Exists()
	switch {
	case hasAny(p, "cursor_version", "conversation_id"):
		return &Cursor
	case name == "AfterAgent" || name == "BeforeAgent",
		timed && (id != "" && id == environ.Get("GEMINI_SESSION_ID") || filepath.Base(filepath.Dir(transcript.Str)) == "chats"):
		return &Gemini
	case hasAny(p, "sessionId", "stop_reason"), timed && (environ.Get("COPILOT_CLI") != "" || !transcript.Exists()):
		return &Copilot
	case hasAny(p, "turn_id"), transcript.Raw == "null", strings.HasPrefix(filepath.Base(transcript.Str), "rollout-"):
		return &Codex
	}
	return &Claude
}

// isMachineMade knows goalhost's own follow-ups, and what agents send themselves when background work reports.
func isMachineMade(prompt string) bool {
	openings := []string{FollowUpMark, "<task-notification>", "<system_notification>", "<teammate-message", "<channel ", "<tick>", "[System: "}
	return anyof.HasPrefix(prompt, openings...)
}

// normaliseCommand gives each agent's spelling of the command as "/goalhost".
func normaliseCommand(prompt string) string {
	for _, spelling := range []string{"/goalhost:goalhost", "$goalhost"} {
		rest, ok := strings.CutPrefix(prompt, spelling)
		if ok && (rest == "" || strings.IndexFunc(rest, unicode.IsSpace) == 0) {
			return "/goalhost" + rest
		}
	}
	return prompt
}

func firstString(object gjson.Result, names ...string) string {
	for _, name := range names {
		if value := object.Get(name).Str; value != "" {
			return value
		}
	}
	return ""
}

func hasAny(object gjson.Result, names ...string) bool {
	for _, name := range names {
		if object.Get(name).Exists() {
			return true
		}
	}
	return false
}
