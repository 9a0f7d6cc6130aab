package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// maxOutput is how much is kept of the end of each of a client's streams.
const maxOutput = 1 << 20

// runClient runs an agent's CLI in dir, and returns its standard output even if it fails.
func runClient(ctx context.Context, dir, stdin, program string, args ...string) ([]byte, error) {
	var stdout, stderr tail
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, clientEnvironment()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	cmd.WaitDelay = time.Second
	if err := cmd.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		lines := strings.Split(strings.TrimSpace(string(stderr)), "\n")
		return stdout, clientFailure(program, fmt.Sprintf("%v: %s", err, lines[len(lines)-1]))
	}
	return stdout, nil
}

func clientFailure(program, cause string) error {
	return fmt.Errorf("the judge's %s failed: %s; check that `%[1]s` is up to date and logged in", program, oneLine(cause))
}

// clientEnvironment keeps the user's login, but not the identity of the session that is being judged.
func clientEnvironment() []string {
	session := []string{
		"CLAUDECODE=", "CLAUDE_PID=", "CLAUDE_PROJECT_DIR=", "CLAUDE_ENV_FILE=", "CLAUDE_PLUGIN_", "CLAUDE_CODE_ENTRYPOINT=",
		"CLAUDE_CODE_SESSION_", "CLAUDE_CODE_CHILD_SESSION=", "CLAUDE_CODE_MESSAGING_", "CODEX_THREAD_ID=", "CODEX_SESSION_ID=",
	}
	environ := slices.DeleteFunc(os.Environ(), func(entry string) bool { return anyof.HasPrefix(entry, session...) })
	// A hook that an administrator enforces cannot be switched off; this makes goalhost's inert.
	return append(environ, "GOALHOST_RUN=judge")
}

// tail is a writer that keeps at least the last maxOutput bytes.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	if *t = append(*t, p...); len(*t) > 2*maxOutput {
		*t = slices.Clone((*t)[len(*t)-maxOutput:])
	}
	return len(p), nil
}
