// Package source fetches bundles from wherever they are published, and pushes them to registries.
package source

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/config/strict"
)

type kind int

const (
	builtIn kind = iota
	local        // a folder or an archive
	download
	git
	oci
)

const (
	builtInPrefix = "builtin:"
	gitPrefix     = "git+"
	ociPrefix     = "oci://"
)

var errCredentials = errors.New("the URL holds credentials, which would be written to the lock file; leave them out, and let git's or Docker's credential helper supply them")

// Source is a place to get a bundle from.
type Source struct {
	kind kind
	// address is a name, an absolute path, a URL, or an OCI reference.
	address string
	// relative says that address is a path, and was written as a relative one.
	relative bool
	// ref and subfolder are for git.
	ref, subfolder string
}

// Parse reads a source as a person or a lock file writes it. A relative path starts from dir.
func Parse(written, dir string) (Source, error) {
	address, fragment, hasFragment := strings.Cut(written, "#")
	switch {
	case slices.Contains(bundle.BuiltInNames(), written), strings.HasPrefix(written, builtInPrefix):
		return Source{kind: builtIn, address: strings.TrimPrefix(written, builtInPrefix)}, nil
	case strings.HasPrefix(written, ociPrefix):
		return parseOCI(written)
	case strings.HasPrefix(written, "http") && strings.Contains(written, "://") && isArchive(strings.Split(address, "?")[0]):
		return Source{kind: download, address: address}, checkURL(address)
	case strings.HasPrefix(written, gitPrefix), strings.Contains(written, "://"):
		return parseGit(strings.TrimPrefix(address, gitPrefix), fragment, dir)
	}
	if s := localSource(written, dir); written != "" && exists(s.address) {
		return s, nil
	}
	host, _, _ := strings.Cut(address, "/")
	if hasFragment || isSCP(address) && (strings.Contains(host, "@") || strings.HasSuffix(address, ".git")) {
		return parseGit(address, fragment, dir)
	}
	if strings.ContainsAny(host, ".:") && strings.Contains(address[len(host):], ":") {
		return parseOCI(written)
	}
	if near := strict.Near(written, bundle.BuiltInNames()); near != "" {
		return Source{}, fmt.Errorf("there is no bundle at %s; did you mean %q?", strict.Show(written), near)
	}
	return Source{}, fmt.Errorf("there is no bundle at %s; give a built-in name, a folder, a .tar.gz, a git URL or oci://REGISTRY/NAME:TAG", strict.Show(written))
}

func localSource(path, dir string) Source {
	if filepath.IsAbs(path) {
		return Source{kind: local, address: filepath.Clean(path)}
	}
	return Source{kind: local, address: filepath.Join(dir, path), relative: true}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isArchive(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".tar.gz") || strings.HasSuffix(name, ".tgz")
}

// checkURL refuses a URL that would put a secret in the lock file, or that anyone on the way could answer.
func checkURL(address string) error {
	u, err := url.Parse(address)
	if err != nil {
		return errors.New("the source is not a valid URL; check it for stray characters")
	}
	if _, hasPassword := u.User.Password(); hasPassword || u.User != nil && u.Scheme != "ssh" {
		return errCredentials
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(u.Query())), namesCredential) {
		return errors.New("the URL's query holds a token or a signature, which would be written to the lock file; download the archive yourself, and install the file")
	}
	switch {
	case u.Scheme == "https", u.Scheme == "ssh", u.Scheme == "file":
		return nil
	case (u.Scheme == "http" || u.Scheme == "git") && isLoopback(u.Hostname()):
		return nil
	}
	return fmt.Errorf("%s:// is not a safe way to fetch a bundle from another machine; use https:// or ssh://", u.Scheme)
}

func namesCredential(key string) bool {
	return slices.ContainsFunc([]string{"token", "key", "sig", "secret", "pass", "auth", "credential"}, func(word string) bool {
		return strings.Contains(strings.ToLower(key), word)
	})
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// BuiltIn reports whether the bundle is part of goalhost.
func (s Source) BuiltIn() bool { return s.kind == builtIn }

// Offline reports whether fetching s needs no network.
func (s Source) Offline() bool { return s.kind == builtIn || s.kind == local }

// String returns s as [Parse] reads it from any folder.
func (s Source) String() string { return s.From("") }

// From returns s as a lock file holds it. A path that was relative is made
// relative to root, unless that is "", so that it holds in every clone.
func (s Source) From(root string) string {
	address := s.address
	if inside, err := filepath.Rel(root, address); err == nil && filepath.IsAbs(address) && (s.relative || filepath.IsLocal(inside)) {
		if address = filepath.ToSlash(inside); !strings.HasPrefix(address, "..") {
			address = "./" + address
		}
	}
	switch s.kind {
	case builtIn:
		return builtInPrefix + address
	case oci:
		return ociPrefix + address
	case git:
		return strings.TrimSuffix(gitPrefix+address+"#"+strings.TrimSuffix(s.ref+":"+s.subfolder, ":"), "#")
	default:
		return address
	}
}

// Origin returns s with no ref or tag: the publisher that consent is given to.
func (s Source) Origin() string {
	if s.ref = ""; s.kind == oci {
		s.address = repositoryOf(s.address)
	}
	return s.String()
}
