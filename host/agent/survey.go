package agent

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

// Scopes that goalhost reads and never writes.
const (
	managedScope Scope = "managed"
	pluginScope  Scope = "plugin"
)

// survey gathers what one agent would make of its settings.
type survey struct {
	Setup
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

func (s Setup) newSurvey(c *client, pending []Edit) *survey {
	s.Dir = cmp.Or(s.Dir, s.Project)
	caller, _ := Caller(s.Env)
	return &survey{
		Setup: s, client: c, pending: pending, insideSession: caller.Agent == c.name,
		facts: sdk.AgentFacts{Name: c.name, Title: c.title, SkillPrefix: c.skillPrefix},
	}
}

// layer is one settings file. It is empty if the file is absent or dropped.
type layer struct {
	*settings.Document
	path  string
	scope Scope
}

type layers []layer

// lookup returns the winning value of a key, and the layer that it is in.
func (all layers) lookup(key ...string) (gjson.Result, layer) {
	for _, l := range all {
		if value := l.Get(key...); value.Exists() {
			return value, l
		}
	}
	return gjson.Result{}, layer{}
}

// read is for files whose faults are not goalhost's to report.
func (v *survey) read(path string, syntax settings.Syntax) (*settings.Document, error) {
	content, err := v.pending.Read(path)
	if err != nil || !content.Exists {
		return &settings.Document{}, err
	}
	doc, err := settings.Parse(content.Text, syntax)
	if err != nil {
		return &settings.Document{}, err
	}
	return doc, nil
}

// load reads one of the agent's settings files, and records it if the agent would drop it.
func (v *survey) load(path string, scope Scope) layer {
	doc, err := v.read(path, v.client.syntax)
	if err == nil && v.client.validate != nil {
		err = v.client.validate(doc)
	}
	if err != nil {
		v.drop(path, err)
		doc = &settings.Document{}
	}
	return layer{doc, path, scope}
}

func (v *survey) drop(path string, err error) {
	dropped := sdk.DroppedFile{Source: path, Problem: err.Error()}
	if syntax, ok := errors.AsType[*settings.SyntaxError](err); ok {
		dropped.Line, dropped.Problem = syntax.Line, syntax.Problem
	}
	v.facts.DroppedFiles = append(v.facts.DroppedFiles, dropped)
}

// addLayer loads a file below those so far. In the home folder, a project's file is the user's.
func (v *survey) addLayer(path string, scope Scope) {
	if scope == ProjectScope && path == v.hooksFile(v.client, UserScope) {
		return
	}
	if !slices.ContainsFunc(v.layers, func(l layer) bool { return l.path == path }) {
		v.layers = append(v.layers, v.load(path, scope))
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
	return slices.DeleteFunc(slices.Clone(v.registered), func(r registered) bool { return r.hook != Stop })
}

// onlyInProject reports whether the stop hook depends on the project's files being loaded.
func (v *survey) onlyInProject() bool {
	hooks := v.stopHooks()
	return len(hooks) > 0 && !slices.ContainsFunc(hooks, func(r registered) bool { return r.scope == UserScope })
}

// disable records the first setting found to switch hooks off.
func (v *survey) disable(setting, source, fix string) {
	if v.facts.HooksDisabledBy == "" {
		v.facts.HooksDisabledBy, v.facts.HooksDisabledFix = fmt.Sprintf("%s in %s", setting, source), fix
	}
}

func (v *survey) distrust(u sdk.Untrusted) { v.facts.Untrusted = append(v.facts.Untrusted, u) }

// systemPath picks an administrator's path for this system.
func (s Setup) systemPath(linux, darwin, windows string) string {
	switch runtime.GOOS {
	case "darwin":
		return s.systemRoot + darwin
	case "windows":
		return s.systemRoot + windows
	}
	return s.systemRoot + linux
}

// within reports whether path is dir or is inside it, wherever their links lead.
func within(path, dir string) bool {
	rel, err := filepath.Rel(realPath(dir), realPath(path))
	return err == nil && filepath.IsAbs(dir) && rel != ".." && !strings.HasPrefix(rel, ".."+string(filepath.Separator))
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
