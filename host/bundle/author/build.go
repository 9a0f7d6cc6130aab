// Package author is the publisher's side of a bundle: starting one, and building it.
package author

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"aead.dev/minisign"

	"github.com/goalhost/goalhost/host/atomicfile"
	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/archive"
	"github.com/goalhost/goalhost/host/bundle/signing"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/plugin"
	"github.com/goalhost/goalhost/host/policy"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// Builder builds the bundle in one folder.
type Builder struct {
	Dir string
	Env env.Env
	// BuiltIn holds the types that goalhost itself offers.
	BuiltIn sdk.Module
	// Key signs the bundle, unless it is nil.
	Key *minisign.PrivateKey
	// Progress is told of each step.
	Progress io.Writer
}

// Build compiles the plugins into the bundle's folder, checks the types, runs the
// policies' tests, and signs the result.
// The folder can then be installed or committed as it is.
func (bd Builder) Build(ctx context.Context) (*bundle.Bundle, error) {
	manifest, err := bundle.ReadManifest(os.DirFS(bd.Dir))
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(manifest.Plugins)) {
		if err := bd.compile(ctx, manifest.Plugins[name]); err != nil {
			return nil, err
		}
	}
	b, err := bundle.Open(bd.Dir)
	if err != nil {
		return nil, err
	}
	if err := bd.checkTypes(ctx, b); err != nil {
		return nil, err
	}
	if err := bd.testPolicies(ctx, b); err != nil {
		return nil, err
	}
	if err := bd.sign(b); err != nil {
		return nil, fmt.Errorf("%w; make the bundle's folder writable", err)
	}
	return bundle.Open(bd.Dir)
}

// compile leaves alone a plugin with no source, which was built some other way.
func (bd Builder) compile(ctx context.Context, p bundle.Plugin) error {
	build := func(environ env.Env, runtime goal.Runtime, out bundle.Path) error {
		fmt.Fprintf(bd.Progress, "Compiling %s\n", out)
		return plugin.Build(ctx, environ, filepath.Join(bd.Dir, string(p.Source)), runtime, filepath.Join(bd.Dir, string(out)))
	}
	if p.Source == "" {
		return nil
	}
	if p.WASM != "" {
		return build(bd.Env, goal.WASM, p.WASM)
	}
	for _, platform := range slices.Sorted(maps.Keys(p.Exec)) {
		system, arch := platform.Split()
		if err := build(bd.Env.With("GOOS", system).With("GOARCH", arch), goal.Process, p.Exec[platform]); err != nil {
			return err
		}
	}
	return nil
}

func (bd Builder) testPolicies(ctx context.Context, b *bundle.Bundle) error {
	if len(b.Policies)+len(b.PolicyTests) == 0 {
		return nil
	}
	data, err := b.SampleData()
	if err != nil {
		return err
	}
	results, err := policy.Test(ctx, b.Policies, b.PolicyTests, data)
	if err != nil {
		return err
	}
	if err := policy.Failures(results); err != nil {
		return err
	}
	fmt.Fprintf(bd.Progress, "Ran %s\n", text.Count(len(results), "policy test"))
	return nil
}

func (bd Builder) sign(b *bundle.Bundle) error {
	path := filepath.Join(bd.Dir, bundle.SignatureFile)
	if bd.Key != nil {
		return atomicfile.Write(path, signing.Sign(b, *bd.Key), 0o644)
	}
	if signing.Stale(b) {
		fmt.Fprintln(bd.Progress, "Removing the signature of an earlier build; sign this one with --sign")
		return os.Remove(path)
	}
	return nil
}

// Pack writes b's archive to path, atomically.
func Pack(b *bundle.Bundle, path string) error {
	var packed bytes.Buffer
	if err := archive.Write(&packed, b); err != nil {
		return err
	}
	if err := atomicfile.Write(path, packed.Bytes(), 0o644); err != nil {
		return fmt.Errorf("cannot write %s (%w); name another file with --output", path, err)
	}
	return nil
}
