// Package shell runs a command line as the user's shell would, except that a
// trailing tail, head, tee or cat does not hide a failure.
package shell

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/goalhost/goalhost/host/env"
)

// Default returns the shell for a goal's commands: $SHELL if it speaks the
// POSIX language, else bash, else sh. On Windows it is the bash of Git.
func Default(environ env.Env) string {
	own := environ.Get("SHELL")
	switch name(own) {
	case "bash", "zsh", "dash", "sh", "ash", "ksh", "mksh":
		if path := LookPath(environ, own); filepath.IsAbs(path) {
			return path
		}
	}
	if runtime.GOOS == "windows" {
		// The bash on PATH is often WSL's, which sees another file system.
		git := filepath.Dir(filepath.Dir(LookPath(environ, "git")))
		return cmp.Or(LookPath(environ, filepath.Join(git, "bin", "bash")), filepath.Join(environ.Get("ProgramFiles"), `Git\bin\bash.exe`))
	}
	return cmp.Or(LookPath(environ, "bash"), "/bin/sh")
}

// Command returns the command that runs script in the shell at path.
func Command(path, script string) *exec.Cmd {
	return exec.Command(path, "-c", exposeFailures(path, script))
}

// LookPath is [exec.LookPath] for the PATH of environ. It returns "" for a missing program.
func LookPath(environ env.Env, program string) string {
	dirs := filepath.SplitList(environ.Get("PATH"))
	if filepath.IsAbs(program) {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		if path := filepath.Join(dir, program); filepath.IsAbs(path) {
			if found, err := exec.LookPath(path); err == nil {
				return found
			}
		}
	}
	return ""
}

// name returns "bash" for /bin/bash and bash.exe.
func name(path string) string { return strings.TrimSuffix(filepath.Base(path), ".exe") }
