// Package install adds bundles to a project or to the user's own, and keeps
// them as their lock files say. It runs nothing that a bundle holds.
package install

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/signing"
	"github.com/goalhost/goalhost/host/bundle/source"
)

// Installer changes one library.
type Installer struct {
	Library bundle.Library
	Client  source.Client
	// Out gets what the person should read.
	Out io.Writer
	// Consent asks the person, and returns why not if they do not agree.
	Consent func(ctx context.Context, question string) error
}

// request is one bundle to take in.
type request struct {
	from  source.Source
	at    source.Revision
	scope bundle.Scope
	// pin vets what was fetched, and returns the pin to keep for it.
	pin func(*bundle.Bundle, bundle.Pin) (bundle.Pin, error)
}

// Install fetches a bundle and pins it. A key, given now or pinned earlier, must have signed it.
func (in Installer) Install(ctx context.Context, from source.Source, scope bundle.Scope, key string) error {
	lock, err := bundle.ReadLock(in.Library.LockPath(scope))
	if err != nil {
		return err
	}
	return in.take(ctx, request{from: from, scope: scope, pin: func(b *bundle.Bundle, fetched bundle.Pin) (bundle.Pin, error) {
		old, _ := lock.Find(string(b.Name))
		if key != "" && old.Key != "" && key != old.Key {
			return old, fmt.Errorf("%s is pinned to another key; if its author did change keys, run `goalhost bundle remove %[1]s` first", b.Name)
		}
		fetched.Key = cmp.Or(key, old.Key)
		return fetched, nil
	}})
}

// Update fetches what a bundle's source holds now.
func (in Installer) Update(ctx context.Context, old bundle.Listing) error {
	from, err := in.sourceOf(old)
	if err != nil {
		return err
	}
	return in.take(ctx, request{from: from, scope: old.Scope, pin: func(b *bundle.Bundle, fetched bundle.Pin) (bundle.Pin, error) {
		if b.Name != old.Name {
			return fetched, fmt.Errorf("%s now holds %q, not %q; install it as a new bundle if you want it", from, b.Name, old.Name)
		}
		// An old release keeps its valid signature, so a signature alone does not stop a roll-back.
		if old.Version.NewerThan(b.Version) {
			return fetched, fmt.Errorf("%s now holds version %s, which is older than %s; use `goalhost bundle install %[1]s` to go back on purpose", from, b.Version, old.Version)
		}
		fetched.Source, fetched.Key = old.Source, old.Key
		return fetched, nil
	}})
}

// Restore installs exactly what a lock file pins, and fetches nothing that is already here.
func (in Installer) Restore(ctx context.Context, want bundle.Listing) error {
	if _, err := in.Verify(want); err == nil {
		in.say("%s %s is already installed.", want.Name, want.Version)
		return in.Library.Share(want.Digest, in.Library.LockPath(want.Scope))
	}
	from, err := in.sourceOf(want)
	if err != nil {
		return err
	}
	at := source.Revision{Commit: want.Commit, Manifest: want.Manifest}
	return in.take(ctx, request{from: from, at: at, scope: want.Scope, pin: func(b *bundle.Bundle, _ bundle.Pin) (bundle.Pin, error) {
		if b.Digest != want.Digest && b.HasCRLF() {
			return want.Pin, fmt.Errorf("%s does not hold the content that the lock file pins for %s, perhaps because git gave it CRLF line ends; put `* -text` in a .gitattributes there and check it out again, or if you trust the change run `goalhost bundle update %[2]s`", from, want.Name)
		}
		if b.Digest != want.Digest {
			return want.Pin, fmt.Errorf("%s no longer holds the content that the lock file pins for %s; if you trust the change, run `goalhost bundle update %[2]s`", from, want.Name)
		}
		return want.Pin, describesTruly(want.Pin, b)
	}})
}

func (in Installer) sourceOf(listing bundle.Listing) (source.Source, error) {
	from, err := source.Parse(listing.Source, in.Library.Root)
	if err != nil {
		return from, fmt.Errorf("%s: %w", listing.Name, err)
	}
	return from, nil
}

func (in Installer) take(ctx context.Context, r request) error {
	return in.look(ctx, r.from, r.at, func(b *bundle.Bundle, at source.Revision) error {
		fetched := bundle.Pin{
			Name: b.Name, Version: b.Version, Source: r.from.String(),
			Commit: at.Commit, Manifest: at.Manifest, Digest: b.Digest, Grants: b.Grants(),
		}
		if r.scope == bundle.Project {
			fetched.Source = r.from.From(in.Library.Root)
		}
		pin, err := r.pin(b, fetched)
		if err = cmp.Or(err, signing.Verify(b, pin.Key)); err != nil {
			return err
		}
		return in.admit(ctx, b, pin, r)
	})
}

func (in Installer) admit(ctx context.Context, b *bundle.Bundle, pin bundle.Pin, r request) error {
	lockPath := in.Library.LockPath(r.scope)
	lock, err := bundle.ReadLock(lockPath)
	if err != nil {
		return err
	}
	old, _ := lock.Find(string(b.Name))
	if _, err := in.Verify(bundle.Listing{Pin: old, Scope: r.scope}); err == nil && old.Equal(pin) {
		in.say("%s %s is up to date.", b.Name, b.Version)
		return nil
	}
	Describe(in.Out, b, pin)
	if asked := in.Library.Unconsented(b, r.from.Origin()); !asked.Empty() && !r.from.BuiltIn() {
		describeGrants(in.Out, "It needs your consent to:", asked)
		if err := in.Consent(ctx, fmt.Sprintf("Install %s %s?", b.Name, b.Version)); err != nil {
			return fmt.Errorf("%s was not installed: %w", b.Name, err)
		}
	}
	if err := in.Library.Add(b, r.from.Origin(), lockPath, pin); err != nil {
		return err
	}
	in.say("\nInstalled %s %s for the %s. Use it with: goalhost arm \"OBJECTIVE\" --preset %[1]s", b.Name, b.Version, r.scope)
	return nil
}

// say prints text that holds only checked names and versions.
func (in Installer) say(format string, args ...any) { fmt.Fprintf(in.Out, format+"\n", args...) }
