package preflight

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// process is a running program. Its arguments may hold secrets, so they never become facts.
type process struct {
	pid  int
	args []string
}

func (p process) busy() string { return fmt.Sprintf("is running as pid %d", p.pid) }

// is reports whether name, such as "postgres" or "next dev", is how the
// process's command line starts, directly or after an interpreter.
func (p process) is(name string) bool {
	words := strings.Fields(name)
	startsWith := func(args []string) bool {
		return len(words) > 0 && len(args) >= len(words) && program(args[0]) == program(words[0]) && slices.Equal(args[1:len(words)], words[1:])
	}
	return len(p.args) > 0 && (startsWith(strings.Fields(p.args[0])) || // a process may rewrite its title
		startsWith(p.args) || isInterpreter(program(p.args[0])) && startsWith(p.args[1:]))
}

func program(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe"), ":")
}

func isInterpreter(program string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "zsh", "node", "bun", "deno", "python", "ruby", "perl", "php"}, strings.TrimRight(program, "0123456789."))
}

func probeProcess(name string, processes func() ([]process, error)) (busy string, err error) {
	running, err := processes()
	for _, p := range running {
		if p.pid != os.Getpid() && p.is(name) {
			return p.busy(), nil
		}
	}
	return "", err
}
