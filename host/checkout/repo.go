package checkout

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/plugins/anyof"
)

const (
	gitTimeout = 2 * time.Minute
	// emptyVariable lets --config-env clear a key whose name -c would split at an "=".
	emptyVariable = "GIT_GOALHOST_EMPTY"
)

// repo runs git in one working tree, such that git takes no lock, reaches no
// network, and starts no program that the repository's own config names.
type repo struct {
	root    string
	dirs    gitDirs
	format  objectFormat
	program string
	options []string
	environ env.Env
}

func openRepo(ctx context.Context, root string, dirs gitDirs, environ env.Env) (*repo, error) {
	program := shell.LookPath(environ, "git")
	if !filepath.IsAbs(program) {
		return nil, errors.New("the project is a git repository, but git is not on PATH; install git")
	}
	r := &repo{root: root, dirs: dirs, program: program, environ: gitEnv(root, environ), options: []string{
		"-c", "core.fsmonitor=", "-c", "log.showSignature=false", "-c", "protocol.allow=never",
	}}
	config, err := text.ReadFile(filepath.Join(dirs.common, "config"), 16<<20)
	config = strings.ToLower(config)
	r.format.SHA256 = strings.Contains(config, "objectformat = sha256")

	// Asking git costs a process, which a config that cannot name a filter is spared.
	if err != nil || anyof.Contains(config, "[filter", "[include", "worktreeconfig") {
		return r, r.switchOffFilters(ctx)
	}
	return r, nil
}

// switchOffFilters disables the repository's own filters, which `git status`
// would run on each file that it has to read.
func (r *repo) switchOffFilters(ctx context.Context) error {
	out, err := r.git(ctx, "", "config", "--list", "--name-only", "--show-scope", "-z")
	for fields := splitNUL(out); len(fields) >= 2; fields = fields[2:] {
		if scope, key := fields[0], fields[1]; (scope == "local" || scope == "worktree") && strings.HasPrefix(key, "filter.") {
			filter := key[:strings.LastIndexByte(key, '.')]
			for _, setting := range []string{".clean", ".process", ".required"} {
				r.options = append(r.options, "--config-env="+filter+setting+"="+emptyVariable)
			}
		}
	}
	return err
}

// alsoRead lets git find objects in another folder too.
func (r *repo) alsoRead(objects string) {
	// Unquoted, a colon in the path would separate two folders.
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(objects) + `"`
	r.environ = r.environ.With("GIT_ALTERNATE_OBJECT_DIRECTORIES", quoted)
}

// gitEnv drops the variables that would point git at another repository, as they do inside a git hook.
func gitEnv(root string, environ env.Env) env.Env {
	kept := slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_") && !anyof.HasPrefix(entry, "GIT_CONFIG_", "GIT_EXEC_PATH=")
	})
	return append(kept, "GIT_WORK_TREE="+root, "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1",
		"GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C", emptyVariable+"=")
}

// git returns the output of a git command that is given stdin.
func (r *repo) git(ctx context.Context, stdin string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, gitTimeout)
	defer cancel()
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, r.program, slices.Concat(r.options, args)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = r.root, r.environ, &stdout, &stderr
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("git %s failed in %s: %w: %s; mend the repository until `git status` works there",
			args[0], r.root, cmp.Or(ctx.Err(), err), text.Line(stderr.String(), 300))
	}
	return stdout.String(), nil
}

func splitNUL(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// lines returns items one a line, each after prefix.
func lines(prefix string, items ...string) string {
	var b strings.Builder
	for _, item := range items {
		b.WriteString(prefix + item + "\n")
	}
	return b.String()
}
