package install

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/goalhost/goalhost/host/bundle"
	"github.com/goalhost/goalhost/host/bundle/signing"
	"github.com/goalhost/goalhost/host/bundle/source"
)

// Row is one line of `bundle list`.
type Row struct {
	Name        bundle.Name    `json:"name"`
	Version     bundle.Version `json:"version"`
	Scope       bundle.Scope   `json:"scope"`
	Source      string         `json:"source,omitempty"`
	Description string         `json:"description,omitempty"`
	// Problem says why the bundle is not used.
	Problem string `json:"problem,omitempty"`
}

// Survey says how each bundle of the library stands.
func (in Installer) Survey() ([]Row, error) {
	listings, err := in.Library.List()
	var rows []Row
	first := map[bundle.Name]bundle.Scope{}
	for _, listing := range listings {
		row := Row{Name: listing.Name, Version: listing.Version, Scope: listing.Scope, Source: listing.Source}
		if b, err := in.Verify(listing); err != nil {
			row.Problem = err.Error()
		} else {
			row.Version, row.Description = b.Version, b.Description
		}
		if scope, hidden := first[row.Name]; hidden {
			row.Problem = fmt.Sprintf("hidden by the %s's bundle of this name", scope)
		} else {
			first[row.Name] = row.Scope
		}
		rows = append(rows, row)
	}
	return rows, err
}

// Verify checks an installed bundle against all that its pin says.
func (in Installer) Verify(listing bundle.Listing) (*bundle.Bundle, error) {
	b, err := in.Library.Load(listing)
	if err != nil || listing.Scope == bundle.BuiltIn {
		return b, err
	}
	return b, cmp.Or(describesTruly(listing.Pin, b), signing.Verify(b, listing.Key))
}

// describesTruly refuses a lock file that would mislead whoever reviews it.
func describesTruly(pin bundle.Pin, b *bundle.Bundle) error {
	if pin.Name != b.Name || pin.Version != b.Version || !b.Grants().Without(pin.Grants).Empty() {
		return fmt.Errorf("the lock file's entry for %s does not give the bundle's true name, version and grants; restore the file from git, or run `goalhost bundle update %[1]s`", pin.Name)
	}
	return nil
}

// Inspect hands see the verified bundle of a name, or else the one at a path that starts from dir.
func (in Installer) Inspect(ctx context.Context, nameOrPath, dir string, see func(*bundle.Bundle, bundle.Pin) error) error {
	listing, err := in.Library.Find(nameOrPath)
	if err == nil {
		b, err := in.Verify(listing)
		if err != nil {
			return err
		}
		return see(b, listing.Pin)
	}
	if _, errPath := os.Stat(filepath.Join(dir, nameOrPath)); errPath != nil && bundle.Name(nameOrPath).Validate() == nil {
		return err
	}
	return in.LookAt(ctx, nameOrPath, dir, func(b *bundle.Bundle) error { return see(b, bundle.Pin{}) })
}

// LookAt hands see the bundle in a folder or an archive, without installing it.
func (in Installer) LookAt(ctx context.Context, path, dir string, see func(*bundle.Bundle) error) error {
	from, err := source.Parse(path, dir)
	if err != nil {
		return err
	}
	if !from.Offline() {
		return fmt.Errorf("%s is not on this machine; `goalhost bundle install` fetches it, and shows it before asking", from)
	}
	return in.look(ctx, from, source.Revision{}, func(b *bundle.Bundle, _ source.Revision) error { return see(b) })
}

func (in Installer) look(ctx context.Context, from source.Source, at source.Revision, see func(*bundle.Bundle, source.Revision) error) error {
	scratch, err := in.Library.Scratch()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b, at, err := in.Client.Fetch(ctx, from, at, scratch)
	if err != nil {
		return err
	}
	return see(b, at)
}
