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

	"github.com/goalhost/goalhost/host/bundle/archive"
	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/text"
)

// parseGit reads URL#REF:SUBFOLDER, the form that Docker has for a build's context.
func parseGit(address, fragment, dir string) (Source, error) {
	ref, written, _ := strings.Cut(fragment, ":")
	var subfolder layer.Folder
	if subfolder.UnmarshalValue(written) != nil || strings.HasPrefix(ref, "-") || strings.ContainsAny(ref, " *") {
		return Source{}, fmt.Errorf("%s is not a ref and a subfolder; write URL#REF or URL#REF:SUBFOLDER", strict.Show(fragment))
	}
	s := Source{address: address}
	if strings.Contains(address, "://") {
		if err := checkURL(address); err != nil {
			return Source{}, err
		}
	} else if !isSCP(address) {
		s = localSource(address, dir)
	}
	s.kind, s.ref, s.subfolder = git, ref, string(subfolder)
	return s, nil
}

// isSCP knows USER@HOST:PATH.
func isSCP(address string) bool {
	login, _, hasPath := strings.Cut(address, ":")
	return hasPath && strings.Contains(login, "@") && !strings.Contains(login, "/")
}

// git never checks anything out: the bundle's folder comes through `git
// archive`, and so is held to the limits of any archive.
func (f *fetch) git(ctx context.Context, into string) (string, error) {
	if _, err := f.runGit(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return "", err
	}
	commit, err := f.fetchCommit(ctx, cmp.Or(f.at.Commit, f.ref, "HEAD"))
	if err != nil {
		return "", err
	}
	f.at.Commit = commit
	tree := commit + ":" + f.subfolder
	if objectType, _ := f.runGit(ctx, "cat-file", "-t", tree); objectType != "tree" {
		return "", fmt.Errorf("commit %.12s has no folder %s; check the part after the colon", commit, strict.Show(f.subfolder))
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pack := f.gitCommand(ctx, "-c", "core.autocrlf=false", "-c", "core.eol=lf", "archive", "--format=tar", tree)
	stream, err := pack.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := pack.Start(); err != nil {
		return "", err
	}
	if err = archive.ExtractTree(stream, into); err != nil {
		cancel()
	}
	if failure := pack.Wait(); err == nil && failure != nil {
		err = fmt.Errorf("git archive failed (%w); try again", failure)
	}
	return into, err
}

func (f *fetch) fetchCommit(ctx context.Context, ref string) (string, error) {
	revision := "FETCH_HEAD"
	_, err := f.runGit(ctx, "fetch", "--quiet", "--no-tags", "--depth=1", "--", f.address, ref)
	// No server gives a shortened commit by name, and some give no commit so.
	if err != nil && strings.Trim(ref, "0123456789abcdef") == "" {
		revision = ref
		_, err = f.runGit(ctx, "fetch", "--quiet", "--tags", "--", f.address, "+refs/heads/*:refs/remotes/origin/*")
	}
	if err != nil {
		return "", err
	}
	return f.runGit(ctx, "rev-parse", "--verify", revision+"^{commit}")
}

func (f *fetch) runGit(ctx context.Context, args ...string) (string, error) {
	output, err := f.gitCommand(ctx, args...).Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not on PATH; install it, or get the bundle as an archive")
	}
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s failed (%s); check the URL, the ref and your access", args[0], text.Line(string(failure.Stderr), 400))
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
	cmd.Dir, cmd.WaitDelay = f.scratch, 10*time.Second
	return cmd
}
