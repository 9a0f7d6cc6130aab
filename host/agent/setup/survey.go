package setup

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

// Scopes that goalhost reads and never writes.
const (
	managedScope Scope = "managed"
	pluginScope  Scope = "plugin"
)

// The next steps where an administrator's setting stops goalhost's hooks.
const (
	askToAddHooks = "ask your administrator to add goalhost's hooks there, or use `goalhost run`"
	askToLift     = "ask your administrator to lift it, or use `goalhost run`"
)

// survey gathers what one agent would make of its settings.
type survey struct {
	Machine
	client  *client
	pending settings.Plan
	// insideSession says that the agent is running already, and so has asked its questions.
	insideSession bool

	facts sdk.AgentFacts
	// layers are the settings that the agent loads, the winning one first.
	layers     layers
	registered []registered
	// fixes are what --fix would do, and raiseCap is nil if no file of the person's can.
	fixes    []adjustment
	raiseCap func(blocks int) adjustment
}

// registered is a hook of goalhost's in a file that the agent loads.
type registered struct {
	ownEntry
	path    string
	scope   Scope
	timeout time.Duration
	// borrowed marks an entry that was written for another agent.
	borrowed bool
}

func (m Machine) newSurvey(c *client, pending []Edit) *survey {
	m.Dir = cmp.Or(m.Dir, m.Project)
	caller, _ := agent.Caller(m.Env)
	return &survey{
		Machine: m, client: c, pending: pending, insideSession: caller.Agent == c.Name,
		facts: sdk.AgentFacts{Name: c.Name, Title: c.Title, SkillPrefix: c.skillPrefix},
	}
}

// scan records goalhost's hooks in files that are written in one agent's form.
func (v *survey) scan(form *client, files ...layer) {
	for _, l := range files {
		for _, entry := range v.ownEntries(form, l.Document) {
			v.registered = append(v.registered, registered{entry, l.path, l.scope, form.timeoutIn(entry), form != v.client})
		}
	}
}

// borrow records the hooks in Claude Code's settings, which Copilot and Cursor run too.
func (v *survey) borrow(scopes ...Scope) {
	for _, scope := range scopes {
		path := v.hooksFile(&claude, scope)
		doc, _ := v.read(path, claude.syntax)
		v.scan(&claude, layer{doc, path, scope})
	}
}

// stopHooks returns the registrations of the stop hook.
func (v *survey) stopHooks() []registered {
	return slices.DeleteFunc(slices.Clone(v.registered), func(r registered) bool { return r.Hook != agent.Stop })
}

// onlyInProject reports whether the stop hook depends on the project's files being loaded.
func (v *survey) onlyInProject() bool {
	hooks := v.stopHooks()
	return len(hooks) > 0 && !slices.ContainsFunc(hooks, func(r registered) bool { return r.scope == UserScope })
}

// keepHooksAt is for a setting that lets only some scopes' hooks run. If goalhost
// has a stop hook among them it forgets the rest; otherwise it reports false.
func (v *survey) keepHooksAt(scopes ...Scope) bool {
	elsewhere := func(r registered) bool { return !slices.Contains(scopes, r.scope) }
	if len(slices.DeleteFunc(v.stopHooks(), elsewhere)) == 0 {
		return false
	}
	v.registered = slices.DeleteFunc(v.registered, elsewhere)
	return true
}

// disable records the first setting found to switch hooks off.
func (v *survey) disable(setting, source, fix string) {
	if v.facts.HooksDisabledBy == "" {
		v.facts.HooksDisabledBy, v.facts.HooksDisabledFix = fmt.Sprintf("%s in %s", setting, source), fix
	}
}

func (v *survey) distrust(u sdk.Untrusted) { v.facts.Untrusted = append(v.facts.Untrusted, u) }

// systemPath picks an administrator's path for this system.
func (m Machine) systemPath(linux, darwin, windows string) string {
	switch runtime.GOOS {
	case "darwin":
		return m.systemRoot + darwin
	case "windows":
		return m.systemRoot + windows
	}
	return m.systemRoot + linux
}
