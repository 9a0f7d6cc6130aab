package author

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/sdk"
)

// checkTypes asks of each entry what arming would, so that a misspelt type or
// `with` key reaches the author and not the team. It starts no native plugin.
func (bd Builder) checkTypes(ctx context.Context, b *bundle.Bundle) error {
	own := map[string]goal.Plugin{}
	for name, p := range b.Plugins {
		own[string(name)] = goal.Plugin{Runtime: goal.Process}
		if p.WASM != "" {
			own[string(name)] = goal.Plugin{Runtime: goal.WASM, Source: filepath.Join(bd.Dir, string(p.WASM))}
		}
	}
	host := plugin.NewHost(plugin.Options{Root: bd.Dir, Plugins: own, Linked: bd.BuiltIn, DryRun: true})
	defer host.Close()
	lists := [][]bundle.Entry{b.Gates, b.Preflight, b.PolicyModules}
	for i, op := range []sdk.Op{sdk.OpGate, sdk.OpPreflight, sdk.OpPolicy} {
		for _, entry := range lists[i] {
			if err := checkType(ctx, host, op, entry); err != nil {
				return fmt.Errorf("%s: %w", bundle.ManifestFile, err)
			}
		}
	}
	return nil
}

// checkType leaves to arming whatever depends on a parameter.
func checkType(ctx context.Context, host *plugin.Host, op sdk.Op, entry bundle.Entry) error {
	with, err := json.Marshal(entry.With)
	switch {
	case err != nil:
		return fmt.Errorf("the `with` of %q cannot be sent to a plugin: %w; give a finite number", entry.ID(), err)
	case entry.Type == "" || strings.Contains(entry.Type, "{{"):
		return nil
	case strings.Contains(string(with), "{{"):
		if _, err := host.Handlers(ctx, entry.Type); !errors.Is(err, plugin.ErrDryRun) {
			return err
		}
		return nil
	}
	_, err = host.Describe(ctx, op, goal.Gate{Name: entry.ID(), Type: entry.Type, Run: entry.Run, With: with})
	return err
}
