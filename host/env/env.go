// Package env is a process's environment as a value, and the folders that it names.
package env

import (
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Env holds KEY=value entries, as os.Environ returns them. The last of a name wins.
type Env []string

// Get returns a variable's value, or "".
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// With returns a copy of e in which name is set.
func (e Env) With(name, value string) Env { return append(slices.Clip(e), name+"="+value) }

// Home returns the user's home folder, or "".
func (e Env) Home() string {
	if runtime.GOOS == "windows" {
		return e.Get("USERPROFILE")
	}
	return e.Get("HOME")
}

// Dirs are goalhost's folders outside any project.
type Dirs struct {
	// State holds goals, consent and pinned plugins.
	State string
	// Config holds the user's config.toml, policies and bundles.lock.
	Config string
	// Cache holds what can be made again.
	Cache string
}

// Dirs follows the XDG convention on every system; GOALHOST_STATE_DIR overrides the state folder.
func (e Env) Dirs() (Dirs, error) {
	dirs := Dirs{
		State:  e.xdg("XDG_STATE_HOME", ".local/state"),
		Config: e.xdg("XDG_CONFIG_HOME", ".config"),
		Cache:  e.xdg("XDG_CACHE_HOME", ".cache"),
	}
	if state := e.Get("GOALHOST_STATE_DIR"); state != "" {
		if !filepath.IsAbs(state) {
			return Dirs{}, errors.New("GOALHOST_STATE_DIR is relative, so hooks would not find it; set it to an absolute path outside the project")
		}
		dirs.State = filepath.Clean(state)
	}
	if !filepath.IsAbs(dirs.State) || !filepath.IsAbs(dirs.Config) || !filepath.IsAbs(dirs.Cache) {
		return Dirs{}, errors.New("the home folder is unknown; set HOME to an absolute path")
	}
	return dirs, nil
}

func (e Env) xdg(variable, underHome string) string {
	base := e.Get(variable)
	if !filepath.IsAbs(base) {
		base = filepath.Join(e.Home(), underHome)
	}
	return filepath.Join(base, "goalhost")
}
