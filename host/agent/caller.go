package agent

import (
	"strconv"

	"github.com/goalhost/goalhost/host/env"
)

// Caller reports whether environ is an agent's shell, and whose. The session's
// ID is empty where the agent does not say, as Gemini never does; under
// `goalhost run --agent-cmd` its Agent is too.
func Caller(environ env.Env) (Session, bool) {
	// An agent started by another inherits its variables. Claude Code comes
	// last because it is usually the outer one.
	for _, c := range []*client{&codex, &copilot, &cursor, &gemini, &claude} {
		id := variable(environ, c.sessionVariable)
		if id == "" && variable(environ, c.shellVariable) == "" {
			continue
		}
		session := Session{Agent: c.name, ID: id}
		if c == &claude {
			session.PID = claudePID(environ)
		}
		return session, true
	}
	return Session{}, environ.Get("GOALHOST_RUN") != ""
}

func claudePID(environ env.Env) int {
	pid, _ := strconv.Atoi(environ.Get("CLAUDE_PID"))
	return max(pid, 0)
}

// variable is "" for no name, under which Windows keeps entries of its own.
func variable(environ env.Env, name string) string {
	if name == "" {
		return ""
	}
	return environ.Get(name)
}
