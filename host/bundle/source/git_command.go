package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/plugins/anyof"
)

// gitError is a git command's failure, with what it printed.
type gitError struct{ command, said string }

func (e gitError) Error() string {
	// The rest is the same whatever went wrong with SSH.
	cause, _, _ := strings.Cut(e.said, "\nfatal: Could not read from remote repository.")
	return fmt.Sprintf("git %s failed (%s); %s", e.command, text.Line(cause, 400), cmp.Or(e.accessAdvice(), "check the URL, the ref and your access"))
}

// accessAdvice returns the next step if git and the server did not trust each other, and else "".
func (e gitError) accessAdvice() string {
	switch {
	case anyof.Contains(e.said, "certificate verif", "SSL certificate"):
		return "if you trust the certificate's issuer, name its PEM file in GIT_SSL_CAINFO or git's http.sslCAInfo"
	case anyof.Contains(e.said, "Authentication failed", "could not read Username", "could not read Password"):
		return "give git's credential helper a valid password or token for this host"
	case anyof.Contains(e.said, "Host key verification failed"):
		return "connect once with ssh, and check the host's key"
	case anyof.Contains(e.said, "Permission denied ("):
		return "load a key that the server accepts with ssh-add, or name it in ~/.ssh/config"
	}
	return ""
}

func (f *fetch) runGit(ctx context.Context, args ...string) (string, error) {
	output, err := f.gitCommand(ctx, args...).Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not on PATH; install it, or get the bundle as an archive")
	}
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", gitError{args[0], string(failure.Stderr)}
	}
	return strings.TrimSpace(string(output)), err
}

func (f *fetch) gitCommand(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	// Inside a git hook these point at the user's own repository.
	cmd.Env = slices.DeleteFunc(slices.Clone(f.Env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}, name)
	})
	// The list leaves out the transports that run a command named in the URL.
	cmd.Env = append(cmd.Env, "GIT_DIR="+filepath.Join(f.scratch, "git"), "GIT_ALLOW_PROTOCOL=file:git:http:https:ssh")
	// gitError reads git's messages, so they must not be translated.
	cmd.Env = append(cmd.Env, "LANGUAGE=en")
	cmd.Dir, cmd.WaitDelay = f.scratch, 10*time.Second
	return cmd
}
