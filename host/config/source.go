package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
		return source{author: by}, findMisnamed(path, name, "write it as TOML and name it", ".toml", ".toml.txt", ".yaml", ".yml", ".json")
	}
	if err != nil {
		return source{}, err
	}
	// A newer file may have keys unknown here, so its age is the first thing said.
	if format, _ := doc.Values["format"].(int64); format > layer.Format {
		return source{}, fmt.Errorf("%s has format %d and this goalhost reads %d; upgrade goalhost", name, format, layer.Format)
	}
	return newSource(doc, by, dir)
}

// findMisnamed refuses what was meant for the missing file or folder at path, since its rules would silently not count.
func findMisnamed(path, name, advice string, endings ...string) error {
	if target, err := os.Readlink(path); err == nil {
		return fmt.Errorf("%s is a link to %s, which is missing; mend or remove the link", name, target)
	}
	stem := strings.TrimSuffix(filepath.Base(path), ".toml")
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		ending, isNamesake := strings.CutPrefix(strings.ToLower(entry.Name()), stem)
		if isNamesake && slices.Contains(endings, ending) {
			return fmt.Errorf("%s would not be read; %s %s", entry.Name(), advice, name)
		}
	}
	return nil
}

func readUserFile(dirs env.Dirs) (source, error) {
	path := filepath.Join(dirs.Config, "config.toml")
	return readFile(path, path, byUser, dirs.Config)
}

func userSource(dirs env.Dirs) (source, error) {
	s, err := readUserFile(dirs)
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
	s, err := readUserFile(dirs)
	if command, ok := s.Values["notify"].(string); ok {
		return command, nil
	}
	return "", err
}

func readRego(dir, name string) ([]goal.RegoFile, error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, findMisnamed(dir, name, "name it", "")
	}
	policies, _, err := layer.Rego(os.DirFS(dir), name)
	return policies, err
}
