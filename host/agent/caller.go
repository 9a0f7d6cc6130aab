package agent

import "github.com/goalhost/goalhost/host/env"

// Caller reports whether environ is an agent's shell, and whose. The session's
// ID is empty where the agent does not say, as Gemini never does; under
// `goalhost run --agent-cmd` its Agent is too.
func Caller(environ env.Env) (Session, bool) {
	// An agent started by another inherits its variables. Claude Code comes
	// last because it is usually the outer one.
	for _, c := range []*Client{&Codex, &Copilot, &Cursor, &Gemini, &Claude} {
		id := variable(environ, c.sessionVariable)
		if id == "" && variable(environ, c.shellVariable) == "" {
			continue
		}
		session := Session{Agent: c.Name, ID: id}
		if c == &Claude {
			session.PID = claudePID(environ)
		}
		return session, true
	}
	return Session{}, environ.Get("GOALHOST_RUN") != ""
}

// variable is "" for no name, under which Windows keeps entries of its own.
func variable(environ env.Env, name string) string {
	if name == "" {
		return ""
	}
	return environ.Get(name)
}
