// Package transcript reads what agents record of a conversation and tell no
// hook: how its last turn ended, its tokens and its permission mode.
package transcript

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/env"
)

// format is how to read one agent's transcripts. A field is zero where the agent leaves no such sign.
type format struct {
	// glob finds a transcript in the user's folder, with %s for the session's id, which a precision shortens.
	glob string
	// call reads a model call from a line.
	call func(line gjson.Result) (modelCall, bool)
	// mode reads the permission mode from a line, or "".
	mode func(line gjson.Result) string
	// turnEnd says whether a line shows how its turn stands.
	turnEnd func(line gjson.Result) (end TurnEnd, decided bool)
}

func formatOf(name string) format {
	switch name {
	case agent.Claude.Name:
		return format{glob: "projects/*/%s.jsonl", call: claudeCall, mode: claudeMode, turnEnd: claudeTurnEnd}
	case agent.Codex.Name:
		return format{glob: "sessions/*/*/*/rollout-*%s.jsonl", call: codexCall, mode: codexMode, turnEnd: codexTurnEnd}
	case agent.Gemini.Name:
		return format{glob: "tmp/*/chats/session-*-%.8s.jsonl", call: geminiCall, turnEnd: geminiTurnEnd}
	case agent.Copilot.Name:
		return format{glob: "session-state/%s/events.jsonl", turnEnd: copilotTurnEnd}
	}
	return format{}
}

// Find returns a session's transcript for a caller that has no payload, or "".
func Find(session agent.Session, environ env.Env) string {
	c, err := agent.Named(session.Agent)
	glob := formatOf(session.Agent).glob
	if err != nil || glob == "" || session.ID == "" || strings.ContainsAny(session.ID, `/\*?[{`) {
		return ""
	}
	folder := c.UserFolder(environ)
	matches, _ := doublestar.Glob(os.DirFS(folder), fmt.Sprintf(glob, session.ID))
	if len(matches) == 0 {
		return ""
	}
	return filepath.Join(folder, matches[0])
}

// PermissionMode returns the mode that a session is in, or "". A flag or a key
// may have changed it from the settings', and only the transcript says so.
func PermissionMode(session agent.Session, environ env.Env) string {
	read := formatOf(session.Agent).mode
	if read == nil {
		return ""
	}
	for line := range lastLines(Find(session, environ)) {
		if mode := read(line); mode != "" {
			return mode
		}
	}
	return ""
}
