// Package scratch runs the real goalhost binary in a throw-away home and
// project, with an environment built from nothing. Tests, benchmarks and
// examples use it so that they can never reach the user's own agent, settings
// or keys.
package scratch

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/goalhost/goalhost/host/env"
)

// Space is a scratch home and, beside it, a project that is an empty git repository.
type Space struct {
	Home, Project string
	// Binary is goalhost, which is also first on PATH.
	Binary string
	// Env is every command's whole environment.
	Env env.Env
}

// New lays out a Space in dir, which the caller removes afterwards.
func New(dir string) (*Space, error) {
	binary, err := Binary()
	if err != nil {
		return nil, err
	}
	// git reports real paths, and the temporary folder is a symlink on macOS.
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	s := &Space{Home: filepath.Join(dir, "home"), Project: filepath.Join(dir, "project"), Binary: binary}
	temp := filepath.Join(dir, "tmp")
	for _, folder := range []string{s.Home, s.Project, temp} {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			return nil, err
		}
	}
	if s.Env, err = s.environment(temp); err != nil {
		return nil, err
	}
	// Go's telemetry starts a process that would outlive the folder.
	if err := s.Write(filepath.Join(s.Home, ".config", "go", "telemetry", "mode"), "off"); err != nil {
		return nil, err
	}
	_, err = s.Run("git", "init", "--quiet", "--initial-branch=main")
	return s, err
}

// environment shares only Go's caches with the user, so that gates need not build the standard library.
func (s *Space) environment(temp string) (env.Env, error) {
	tools, err := findToolchain()
	if err != nil {
		return nil, err
	}
	path := []string{filepath.Dir(s.Binary), filepath.Join(tools.GOROOT, "bin")}
	for _, program := range []string{"git", "sh", "node", "tmux"} {
		if found, err := exec.LookPath(program); err == nil {
			path = append(path, filepath.Dir(found))
		}
	}
	environ := env.Env{
		"HOME=" + s.Home, "TMPDIR=" + temp, "LANG=C.UTF-8",
		"GOCACHE=" + tools.GOCACHE, "GOMODCACHE=" + tools.GOMODCACHE, "CGO_ENABLED=" + tools.Cgo,
		"GOTOOLCHAIN=local", "GOPROXY=off",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.com",
		"GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.com",
	}
	if runtime.GOOS == "windows" {
		path = append(path, filepath.Join(os.Getenv("SystemRoot"), "System32"))
		environ = append(environ, "USERPROFILE="+s.Home, "TMP="+temp, "SystemRoot="+os.Getenv("SystemRoot"))
	} else {
		path = append(path, "/usr/bin", "/bin")
	}
	return environ.With("PATH", strings.Join(path, string(filepath.ListSeparator))), nil
}

// Command prepares a program to run in the project. The name "goalhost" stands for s.Binary.
func (s *Space) Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	if name == "goalhost" {
		name = s.Binary
	}
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = s.Project, s.Env
	return cmd
}

// Run runs a program in the project and returns all that it printed. An error holds that output too.
func (s *Space) Run(name string, args ...string) (string, error) {
	output, err := s.Command(context.Background(), name, args...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, output)
	}
	return string(output), err
}

// Path resolves a slash-separated name against the project, unless it is absolute.
func (s *Space) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Project, filepath.FromSlash(name))
}

// Write creates the file at s.Path(name), and its folders.
func (s *Space) Write(name, content string) error {
	path := s.Path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}

// Commit commits everything in the project.
func (s *Space) Commit(message string) error {
	if _, err := s.Run("git", "add", "--all"); err != nil {
		return err
	}
	_, err := s.Run("git", "commit", "--quiet", "--allow-empty", "--message", message)
	return err
}
