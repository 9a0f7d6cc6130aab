package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/shell"
)

const programName = "goalhost"

// executable returns a path to this binary that survives an upgrade. Package
// managers keep each version in a folder of its own behind a link on PATH, so
// the link is better than its target.
func (m Machine) executable() string {
	if m.Executable != "" {
		return m.Executable
	}
	self, err := os.Executable()
	if err != nil {
		return programName
	}
	invoked, _ := filepath.Abs(os.Args[0])
	for _, path := range []string{shell.LookPath(m.Env, programName), invoked} {
		if sameFile(path, self) {
			return path
		}
	}
	return self
}

// program is bare in a committed file, where one person's path would fail for the others.
func (m Machine) program(scope Scope) string {
	if scope == ProjectScope {
		return programName
	}
	return m.executable()
}

// checkLasting refuses the binary of `go run`, which Go deletes.
func checkLasting(program string) error {
	if strings.Contains(filepath.ToSlash(program), "/go-build") {
		return fmt.Errorf("%s is a temporary build, so its hooks would stop working; run `go install ./cmd/goalhost` and use that binary", program)
	}
	return nil
}

// locate returns the file that a shell would start for a program, or "".
func locate(program string, environ env.Env) string {
	if filepath.Base(program) != program {
		program, _ = filepath.Abs(program)
	}
	return shell.LookPath(environ, program)
}
