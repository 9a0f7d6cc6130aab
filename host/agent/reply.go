package agent

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/goalhost/goalhost/host/text"
)

// maxContext is the most that Claude Code and Cursor put before the model whole.
const maxContext = 10_000

// FollowUpMark starts an instruction for the agents that send it on as a prompt,
// so that the prompt hook does not take it for the person speaking.
const FollowUpMark = "[goalhost] "

// Encode returns a reply in the form that the event's agent reads, leaving out
// what this hook cannot carry. It is empty when there is nothing to say.
func (e Event) Encode(r Reply) []byte {
	c, err := Named(e.Agent)
	if err != nil {
		c = &Claude
	}
	if e.Hook != Stop {
		r.Instruction = ""
	}
	if e.Hook != SessionStart && e.Hook != Prompt {
		r.Context = ""
	}
	r.Context = text.Clip(r.Context, maxContext)
	if r.Handled = r.Handled && e.Hook == Prompt; r.Handled {
		// Codex ignores a block that has no reason.
		r.Message, r.Context = cmp.Or(r.Message, "goalhost: done"), ""
	}
	return c.reply(c.nameOf(e.Hook), r)
}

// blockReply is the form that Claude Code, Codex and Gemini share. It must have
// no null and no other key: either one ends the turn.
func blockReply(hook HookName, r Reply) []byte {
	type specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	var out struct {
		Decision string    `json:"decision,omitempty"`
		Reason   string    `json:"reason,omitempty"`
		Message  string    `json:"systemMessage,omitempty"`
		Specific *specific `json:"hookSpecificOutput,omitempty"`
	}
	out.Reason, out.Message = r.Instruction, r.Message
	if r.Handled {
		out.Reason, out.Message = r.Message, ""
	}
	if out.Reason != "" {
		out.Decision = "block"
	}
	if r.Context != "" {
		out.Specific = &specific{hook.Name, r.Context}
	}
	return jsonLine(out)
}

func markFollowUp(instruction string) string {
	if instruction == "" {
		return ""
	}
	return FollowUpMark + instruction
}

// jsonLine encodes a struct of strings and booleans, which cannot fail. It is nil for an empty one.
func jsonLine(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil || out.String() == "{}\n" {
		return nil
	}
	return out.Bytes()
}
