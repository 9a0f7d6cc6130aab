package plugin

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
)

// Consent puts a question to a person. Its error says why they did not agree.
type Consent func(ctx context.Context, question string) error

// NeedsConsent says that p, which has its digest, is a native program that the user has not agreed to run.
func NeedsConsent(dirs env.Dirs, p goal.Plugin) bool {
	if p.Runtime != goal.Process || p.Trusted {
		return false
	}
	_, err := os.Stat(consentPath(dirs, p))
	return err != nil
}

func question(name string, p goal.Plugin) string {
	grants := "none"
	if len(p.Env) > 0 {
		grants = strings.Join(p.Env, ", ")
	}
	return fmt.Sprintf("Plugin %s is a native program: it runs as you, outside any sandbox.\n  file     %s\n  sha256   %s\n  granted  %s\nRun it?",
		name, p.Source, p.Digest, grants)
}

func ensureConsent(ctx context.Context, dirs env.Dirs, name string, p goal.Plugin, consent Consent) error {
	if !NeedsConsent(dirs, p) {
		return nil
	}
	if err := consent(ctx, question(name, p)); err != nil {
		return fmt.Errorf("%s is a native program and has no consent: %w", p.Source, err)
	}
	return writePrivate(consentPath(dirs, p), []byte(p.Source+"\n"), 0o600)
}

// consentPath is a file whose presence records consent to one content with one set of grants.
func consentPath(dirs env.Dirs, p goal.Plugin) string {
	terms := fmt.Appendf(nil, "%s %q", p.Digest, slices.Sorted(slices.Values(p.Env)))
	return filepath.Join(dirs.State, "plugins", "consent-v1", digest(terms))
}
