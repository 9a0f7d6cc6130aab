package author

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/goalhost/goalhost/host/bundle/signing"
	"github.com/goalhost/goalhost/host/env"
)

// NewKey is [signing.NewKey], but refuses a path at which `git add` would publish the secret.
func NewKey(ctx context.Context, environ env.Env, path string) (public string, err error) {
	const notIgnored = 1 // Outside a repository, git exits with 128.
	check := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=", "check-ignore", "--quiet", "--", filepath.Base(path))
	check.Dir, check.Env = filepath.Dir(path), environ
	if exit, ok := errors.AsType[*exec.ExitError](check.Run()); ok && exit.ExitCode() == notIgnored {
		return "", fmt.Errorf("%s is in a git repository, where the secret key could be committed; name a file outside it, or one that git ignores", path)
	}
	return signing.NewKey(path)
}
