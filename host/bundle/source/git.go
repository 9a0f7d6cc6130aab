package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/goalhost/goalhost/host/bundle/archive"
	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

// parseGit reads URL#REF:SUBFOLDER, the form that Docker has for a build's context.
func parseGit(address, fragment, dir string) (Source, error) {
	ref, written, _ := strings.Cut(fragment, ":")
	var subfolder layer.Folder
	if subfolder.UnmarshalValue(written) != nil || strings.HasPrefix(ref, "-") || strings.ContainsAny(ref, " *") {
		return Source{}, fmt.Errorf("%s is not a ref and a subfolder; write URL#REF or URL#REF:SUBFOLDER", strict.Show(fragment))
	}
	if hasPassword(address) {
		return Source{}, errCredentials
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

// isSCP knows [USER@]HOST:PATH as git does. One letter is a drive.
func isSCP(address string) bool {
	login, _, hasPath := strings.Cut(address, ":")
	return hasPath && len(login) > 1 && !strings.Contains(login, "/")
}

// hasPassword knows USER:PASSWORD@HOST with no scheme before it.
func hasPassword(address string) bool {
	login, _, hasHost := strings.Cut(address, "@")
	return hasHost && isSCP(login) && !strings.Contains(login, "/")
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
	switch failure, failed := errors.AsType[gitError](err); {
	case !failed || failure.accessAdvice() != "":
		// Another try would only ask for the password again.
	case strings.Trim(ref, "0123456789abcdef") == "":
		// No server gives a shortened commit by name, and some give no commit so.
		revision = ref
		_, err = f.runGit(ctx, "fetch", "--quiet", "--tags", "--", f.address, "+refs/heads/*:refs/remotes/origin/*")
	case strings.Contains(failure.said, "does not support shallow"):
		_, err = f.runGit(ctx, "fetch", "--quiet", "--no-tags", "--", f.address, ref)
	}
	if err != nil {
		return "", err
	}
	return f.runGit(ctx, "rev-parse", "--verify", revision+"^{commit}")
}

// underWay reports whether a transfer is past its login. Until its first object
// arrives, git may be waiting at a prompt, which progress must not write over.
func (f *fetch) underWay() bool {
	if f.kind != git {
		return true
	}
	objects, _ := fs.Glob(os.DirFS(f.scratch), "git/objects/*/*")
	return len(objects) > 0
}
