package plugin

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
)

// Pin copies each plugin into the state folder by content, and returns the plugins with their digests.
func Pin(_ context.Context, dirs env.Dirs, plugins map[string]goal.Plugin, consent func(name string, p goal.Plugin) bool) (map[string]goal.Plugin, error) {
	pinned := map[string]goal.Plugin{}
	for _, name := range slices.Sorted(maps.Keys(plugins)) {
		p := plugins[name]
		data, err := os.ReadFile(p.Source)
		if err != nil {
			return nil, err
		}
		p.Digest = fmt.Sprintf("%x", sha256.Sum256(data))
		if p.Runtime == goal.Process && !p.Trusted && !consent(name, p) {
			return nil, fmt.Errorf("plugin %s needs your consent; run this from a terminal, or add --yes", name)
		}
		dir := filepath.Join(dirs.State, "plugins", p.Digest)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(dir, "module"), data, 0o700); err != nil {
			return nil, err
		}
		pinned[name] = p
	}
	return pinned, nil
}
