package setup

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/transcript"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// startTimeout is how long a registered command gets to print its help.
const startTimeout = 10 * time.Second

// Facts returns an agent's effective settings as if pending were applied. It
// starts goalhost's registered stop command, and nothing else that a file names.
// For an unknown agent it has only the name.
func (m Machine) Facts(name string, pending []Edit) sdk.AgentFacts {
	c, err := clientNamed(name)
	if err != nil {
		return sdk.AgentFacts{Name: name}
	}
	if caller, _ := agent.Caller(m.Env); m.PermissionMode == "" && caller.Agent == name {
		m.PermissionMode = transcript.PermissionMode(caller, m.Env)
	}
	v := m.newSurvey(c, pending)
	c.surveyHooks(v)
	c.surveyRest(v)
	for _, r := range v.stopHooks() {
		registration := sdk.Registration{Source: r.path, Command: r.command, TimeoutSeconds: int(seconds(r.timeout)), Problem: v.flaw(r)}
		if registration.Problem == "" {
			v.facts.Registered = true
			registration.Problem = v.tryStart(r)
		}
		v.facts.Registrations = append(v.facts.Registrations, registration)
	}
	return v.facts
}

// HookFacts returns only Name, Registered and HooksDisabledBy. It starts no process.
func (m Machine) HookFacts(name string) sdk.AgentFacts {
	c, err := clientNamed(name)
	if err != nil {
		return sdk.AgentFacts{Name: name}
	}
	v := m.newSurvey(c, nil)
	c.surveyHooks(v)
	return sdk.AgentFacts{
		Name:            name,
		Registered:      slices.ContainsFunc(v.stopHooks(), func(r registered) bool { return v.flaw(r) == "" }),
		HooksDisabledBy: v.facts.HooksDisabledBy,
	}
}

// flaw says why an entry cannot work, as far as can be told without running it.
func (v *survey) flaw(r registered) string {
	program := r.argv[0]
	switch {
	case r.value.Get("async").Bool():
		return "it is marked async, so the agent does not wait for its answer"
	case locate(program, v.Env) != "":
		return ""
	case filepath.Base(program) == program:
		return program + " is not on PATH"
	}
	return program + " is missing or is not executable"
}

// tryStart runs the registered command for its help. A project's file may come
// from anyone, so from there it starts only this very binary, or the one on PATH.
func (v *survey) tryStart(r registered) string {
	program := locate(r.argv[0], v.Env)
	fromProject := r.scope == ProjectScope || r.scope == LocalScope || r.scope == pluginScope
	if fromProject && r.argv[0] != programName && !sameFile(program, v.executable()) {
		return program + " is not this goalhost, so it was not tried"
	}
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, append(slices.Clone(r.argv[1:]), "--help")...)
	cmd.Env = v.Env
	if err := cmd.Run(); err != nil {
		return text.Line(fmt.Sprintf("%s does not start: %v", program, err), 300)
	}
	return ""
}
