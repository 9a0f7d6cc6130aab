package agent

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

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

// Setup reads and changes agents' settings. Only [Setup.Apply] writes.
type Setup struct {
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
func (s Setup) Apply(edits []Edit) error { return s.journal().Apply(edits) }

func (s Setup) journal() settings.Journal {
	return settings.Journal{Dir: filepath.Join(s.Dirs.State, "settings")}
}

// Found lists the agents that have a command on PATH, a folder in the home, or
// goalhost's hooks in the project; or else the default agent.
func (s Setup) Found() []string {
	var names []string
	for _, c := range clients() {
		if _, err := os.Stat(s.folder(c, UserScope)); err == nil || locate(c.program, s.Env) != "" || s.hasHooks(c, ProjectScope) {
			names = append(names, c.name)
		}
	}
	if len(names) == 0 {
		return []string{claudeName}
	}
	return names
}

// HasScope reports whether an agent keeps settings at a scope.
func HasScope(name string, scope Scope) bool { return scope != LocalScope || name == claudeName }

func clientAt(name string, scope Scope) (*client, error) {
	if scope != UserScope && scope != ProjectScope && scope != LocalScope {
		return nil, fmt.Errorf("unknown scope %q; choose user, project or local", scope)
	}
	c, err := clientNamed(name)
	if err == nil && !HasScope(name, scope) {
		return nil, fmt.Errorf("%s has no %s settings; choose --scope user or project", c.title, scope)
	}
	return c, err
}

// folder returns the agent's own folder at a scope.
func (s Setup) folder(c *client, scope Scope) string {
	if scope != UserScope {
		return filepath.Join(s.Project, cmp.Or(c.projectFolder, c.folder))
	}
	if c.name == geminiName {
		// Gemini's variable stands for the home, not for its folder there.
		return filepath.Join(cmp.Or(s.Env.Get(c.folderVariable), s.Env.Home()), c.folder)
	}
	return cmp.Or(variable(s.Env, c.folderVariable), filepath.Join(s.Env.Home(), c.folder))
}

func (s Setup) hooksFile(c *client, scope Scope) string {
	if scope == LocalScope {
		return filepath.Join(s.folder(c, scope), claudeLocalFile)
	}
	return filepath.Join(s.folder(c, scope), filepath.FromSlash(c.hooksFile))
}

// program is bare in a committed file, where one person's path would fail for the others.
func (s Setup) program(scope Scope) string {
	if scope == ProjectScope {
		return programName
	}
	return s.executable()
}
