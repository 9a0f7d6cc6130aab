package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
)

// The project's files, relative to its root.
const (
	ProjectFile = ".goalhost/config.toml"
	LocalFile   = ".goalhost/config.local.toml"
	PolicyDir   = ".goalhost/policies"
)

// author is who wrote a layer, which decides what it may say.
type author int

const (
	byGoalhost author = iota
	byUser
	byPreset
	byProject
	byCaller // the environment and the flags
)

// source is one layer, checked.
type source struct {
	strict.Doc
	file   layer.File
	author author
	// dir is what its plugins' paths are relative to.
	dir      string
	rego     []goal.RegoFile
	guidance string
}

func newSource(doc strict.Doc, by author, dir string) (source, error) {
	s := source{Doc: doc, author: by, dir: dir}
	for _, key := range []string{"notify", "judge"} {
		if _, set := doc.Values[key]; set && by != byUser {
			return s, doc.Errorf(strict.Path{key}, "`%s` is taken only from your own file; move it to %s", key, userFileHint)
		}
	}
	return s, doc.Decode(&s.file)
}

const userFileHint = "~/.config/goalhost/config.toml"

func defaults() (source, error) {
	return newSource(strict.Doc{Name: "defaults", Values: strict.Table{
		"concurrency":     1,
		"on_blocked_item": string(goal.ParkAndGoOn),
		"limits":          strict.Table{"deadline": "8h", "timeout": "10m", "stall_after": 3},
		"gates":           []any{strict.Table{"type": layer.IntegrityGate}},
	}}, byGoalhost, "")
}

// readFile reads a config file, which need not exist.
func readFile(path, name string, by author, dir string) (source, error) {
	doc, err := strict.Read(path, name)
	if errors.Is(err, fs.ErrNotExist) {
		return source{author: by}, nil
	}
	if err != nil {
		return source{}, err
	}
	return newSource(doc, by, dir)
}

func userSource(dirs env.Dirs) (source, error) {
	path := filepath.Join(dirs.Config, "config.toml")
	s, err := readFile(path, path, byUser, dirs.Config)
	if err != nil {
		return s, err
	}
	policies := filepath.Join(dirs.Config, "policies")
	s.rego, err = readRego(policies, policies)
	return s, err
}

func projectSource(root string) (source, error) {
	s, err := readFile(filepath.Join(root, ProjectFile), ProjectFile, byProject, root)
	if err != nil {
		return s, err
	}
	s.rego, err = readRego(filepath.Join(root, PolicyDir), PolicyDir)
	return s, err
}

func localSource(root string) (source, error) {
	return readFile(filepath.Join(root, LocalFile), LocalFile, byProject, root)
}

// Notify returns the command to run when a goal ends or needs a person, or "".
// It reads the user's own file and nothing else, and a mistake in another key
// does not silence it.
func Notify(environ env.Env) (string, error) {
	dirs, err := environ.Dirs()
	if err != nil {
		return "", err
	}
	path := filepath.Join(dirs.Config, "config.toml")
	s, err := readFile(path, path, byUser, dirs.Config)
	if command, ok := s.Values["notify"].(string); ok {
		return command, nil
	}
	return "", err
}

func readRego(dir, name string) ([]goal.RegoFile, error) {
	policies, _, err := layer.Rego(os.DirFS(dir), name)
	return policies, err
}
