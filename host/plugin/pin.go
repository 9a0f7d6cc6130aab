package plugin

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/atomicfile"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
)

// maxSize is the largest plugin that is pinned, in bytes.
const maxSize = 256 << 20

var errAltered = errors.New("its pinned copy is missing or was altered; pin the same build again with `goalhost preflight`, or arm a new goal")

// Pin copies each plugin into the state folder by content, compiles those that
// are WASM, and returns the plugins with their digests. It asks for consent to a
// native plugin unless that content was trusted or consented to with the same grants.
func Pin(ctx context.Context, dirs env.Dirs, plugins map[string]goal.Plugin, consent Consent) (map[string]goal.Plugin, error) {
	pinned := map[string]goal.Plugin{}
	for _, name := range slices.Sorted(maps.Keys(plugins)) {
		p, err := pin(ctx, dirs, name, plugins[name], consent)
		if err != nil {
			return nil, fmt.Errorf("plugin %s: %w", name, err)
		}
		pinned[name] = p
	}
	return pinned, nil
}

func pin(ctx context.Context, dirs env.Dirs, name string, p goal.Plugin, consent Consent) (goal.Plugin, error) {
	code, err := readSource(p)
	if err != nil {
		return p, err
	}
	p.Digest = digest(code)
	if err := ensureConsent(ctx, dirs, name, p, consent); err != nil {
		return p, err
	}
	if err := writePrivate(pinnedPath(dirs, p), code, 0o700); err != nil {
		return p, err
	}
	if p.Runtime == goal.Process {
		return p, writePrivate(checkpointsPath(pinnedPath(dirs, p)), checkpoints(code), 0o600)
	}
	module, err := compileCached(ctx, code, compiledDir(dirs, p))
	if err != nil {
		return p, err
	}
	module.close()
	return p, nil
}

// Digest returns the digest that [Pin] would give p now.
func Digest(p goal.Plugin) (string, error) {
	code, err := readSource(p)
	if err != nil {
		return "", err
	}
	return digest(code), nil
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func readSource(p goal.Plugin) ([]byte, error) {
	info, err := os.Stat(p.Source)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist; build it (`goalhost plugin build DIR` for Go), or correct the path", p.Source)
	case err != nil:
		return nil, fmt.Errorf("%w; make the file readable", err)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; name the built plugin, not its folder", p.Source)
	case info.Size() > maxSize:
		return nil, fmt.Errorf("%s is over the limit of %d MiB; build it without debug information", p.Source, maxSize>>20)
	}
	return os.ReadFile(p.Source)
}

// pinnedDir holds a plugin's copy and its machine code. It is in the state
// folder, which is private and never inside a project.
func pinnedDir(dirs env.Dirs, p goal.Plugin) string {
	return filepath.Join(dirs.State, "plugins", p.Digest)
}

func pinnedPath(dirs env.Dirs, p goal.Plugin) string {
	return filepath.Join(pinnedDir(dirs, p), FileName("module", p.Runtime))
}

func compiledDir(dirs env.Dirs, p goal.Plugin) string {
	return filepath.Join(pinnedDir(dirs, p), "compiled")
}

// readPinned returns the pinned copy, checked against its digest.
func readPinned(dirs env.Dirs, p goal.Plugin) ([]byte, error) {
	code, err := os.ReadFile(pinnedPath(dirs, p))
	if err != nil || digest(code) != p.Digest {
		return nil, errAltered
	}
	return code, nil
}

func writePrivate(path string, data []byte, perm fs.FileMode) error {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = atomicfile.Write(path, data, perm)
	}
	if err != nil {
		return fmt.Errorf("%w; make room in the state folder, or make it writable", err)
	}
	return nil
}
