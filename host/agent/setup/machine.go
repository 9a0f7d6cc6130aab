// Package setup reads and changes agents' settings: it installs goalhost's hooks
// and skill, makes the changes that a goal needs, and gathers the facts for preflight.
package setup

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/env"
)

// Edit is a planned change to one of an agent's files.
type Edit = settings.Edit

// Scope says whose settings hold goalhost's hooks.
type Scope string

// The scopes. Only Claude Code has all three.
const (
	// UserScope covers every project of one person's.
	UserScope Scope = "user"
	// ProjectScope is committed, and covers everyone in one project.
	ProjectScope Scope = "project"
	// LocalScope covers one person in one project.
	LocalScope Scope = "local"
)

// Machine is one person's home and project, with the agents' settings in them. Only [Machine.Apply] writes.
type Machine struct {
	Env  env.Env
	Dirs env.Dirs
	// Project is the checkout's root, and Dir the folder that the agent starts in.
	Project, Dir string
	// Executable is the goalhost to register. If empty, it is this binary, by
	// the path most likely to survive an upgrade.
	Executable string
	// PermissionMode is the live session's, if known. It overrides the settings'.
	PermissionMode string

	// systemRoot stands before the paths of an administrator's settings.
	systemRoot string
}

// Apply backs up and atomically replaces each file, and sets each edit's Backup.
func (m Machine) Apply(edits []Edit) error { return m.journal().Apply(edits) }

func (m Machine) journal() settings.Journal {
	return settings.Journal{Dir: filepath.Join(m.Dirs.State, "settings")}
}

// Found lists the agents that have a command on PATH, a folder in the home, or
// goalhost's hooks in the project; or else the default agent.
func (m Machine) Found() []string {
	var names []string
	for _, c := range clients() {
		if _, err := os.Stat(m.folder(c, UserScope)); err == nil || locate(c.Program, m.Env) != "" || m.hasHooks(c, ProjectScope) {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 {
		return []string{agent.Claude.Name}
	}
	return names
}

// HasScope reports whether an agent keeps settings at a scope.
func HasScope(name string, scope Scope) bool { return scope != LocalScope || name == agent.Claude.Name }

func clientAt(name string, scope Scope) (*client, error) {
	if scope != UserScope && scope != ProjectScope && scope != LocalScope {
		return nil, fmt.Errorf("unknown scope %q; choose user, project or local", scope)
	}
	c, err := clientNamed(name)
	if err == nil && !HasScope(name, scope) {
		return nil, fmt.Errorf("%s has no %s settings; choose --scope user or project", c.Title, scope)
	}
	return c, err
}

// folder returns the agent's own folder at a scope.
func (m Machine) folder(c *client, scope Scope) string {
	if scope != UserScope {
		return filepath.Join(m.Project, cmp.Or(c.projectFolder, c.Folder))
	}
	return c.UserFolder(m.Env)
}

func (m Machine) hooksFile(c *client, scope Scope) string {
	if scope == LocalScope {
		return filepath.Join(m.folder(c, scope), claudeLocalFile)
	}
	return filepath.Join(m.folder(c, scope), filepath.FromSlash(c.hooksFile))
}
