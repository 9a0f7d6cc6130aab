package plugin

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
)

// NeedsConsent says that p, which has its digest, is a native program that the user has not agreed to run.
func NeedsConsent(dirs env.Dirs, p goal.Plugin) bool {
	if p.Runtime != goal.Process || p.Trusted {
		return false
	}
	_, err := os.Stat(consentPath(dirs, p))
	return err != nil
}

// Question is what a person is asked before a native plugin is pinned.
func Question(name string, p goal.Plugin) string {
	grants := "none"
	if len(p.Env) > 0 {
		grants = strings.Join(p.Env, ", ")
	}
	return fmt.Sprintf("Plugin %s is a native program: it runs as you, outside any sandbox.\n  file     %s\n  sha256   %s\n  granted  %s\nRun it?",
		name, p.Source, p.Digest, grants)
}

func ensureConsent(dirs env.Dirs, p goal.Plugin, consent func(goal.Plugin) bool) error {
	if !NeedsConsent(dirs, p) {
		return nil
	}
	if !consent(p) {
		return fmt.Errorf("%s is a native program and has no consent; a person must run this in their own terminal, with --yes if it cannot ask", p.Source)
	}
	return writePrivate(consentPath(dirs, p), []byte(p.Source+"\n"), 0o600)
}

// consentPath is a file whose presence records consent to one content with one set of grants.
func consentPath(dirs env.Dirs, p goal.Plugin) string {
	terms := fmt.Appendf(nil, "%s %q", p.Digest, slices.Sorted(slices.Values(p.Env)))
	return filepath.Join(dirs.State, "plugins", "consent-v1", digest(terms))
}
