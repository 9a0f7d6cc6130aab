package bundle

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/plugins/bundles"
)

// Scope says whose a bundle is.
type Scope string

// The scopes, of which an earlier hides a later.
const (
	Project Scope = "project"
	User    Scope = "user"
	BuiltIn Scope = "built-in"
)

// Library is the bundles that one project can use.
type Library struct {
	Store
	Root string
	Dirs env.Dirs
}

// Listing is a bundle that a library knows of. A built-in one has only a name.
type Listing struct {
	Pin
	Scope Scope
}

// NewLibrary returns the library of the project at root.
func NewLibrary(root string, dirs env.Dirs) Library { return Library{NewStore(dirs), root, dirs} }

// LockPath returns the lock file of the project or of the user.
func (l Library) LockPath(scope Scope) string {
	if scope == User {
		return filepath.Join(l.Dirs.Config, "bundles.lock")
	}
	return filepath.Join(l.Root, ".goalhost", "bundles.lock")
}

// List returns the project's bundles, then the user's, then the built-in ones.
func (l Library) List() ([]Listing, error) {
	var all []Listing
	for _, scope := range []Scope{Project, User} {
		lock, err := ReadLock(l.LockPath(scope))
		if err != nil {
			return nil, err
		}
		for _, pin := range lock.Pins {
			all = append(all, Listing{pin, scope})
		}
	}
	for _, name := range BuiltInNames() {
		all = append(all, Listing{Pin{Name: Name(name)}, BuiltIn})
	}
	return all, nil
}

// Find returns the listing that a name stands for.
func (l Library) Find(name string) (Listing, error) {
	all, err := l.List()
	if err != nil {
		return Listing{}, err
	}
	var names []string
	for _, listing := range all {
		if string(listing.Name) == name {
			return listing, nil
		}
		names = with(names, string(listing.Name))
	}
	if near := strict.Near(name, names); near != "" {
		return Listing{}, fmt.Errorf("unknown preset %s; did you mean %q?", strict.Show(name), near)
	}
	return Listing{}, fmt.Errorf("unknown preset %s; see `goalhost bundle list`, or add it with `goalhost bundle install SOURCE`", strict.Show(name))
}

// Pinned returns the installed bundles of these names, or with no names all.
// A scope that is not "" narrows them.
func (l Library) Pinned(scope Scope, names []string) ([]Listing, error) {
	all, err := l.List()
	all = slices.DeleteFunc(all, func(listing Listing) bool { return listing.Scope == BuiltIn || scope != "" && listing.Scope != scope })
	if err != nil || len(names) == 0 {
		return all, err
	}
	var named []Listing
	for _, name := range names {
		i := slices.IndexFunc(all, func(listing Listing) bool { return string(listing.Name) == name })
		if i < 0 {
			return nil, fmt.Errorf("no installed bundle is named %s; see `goalhost bundle list`", strict.Show(name))
		}
		named = append(named, all[i])
	}
	return named, nil
}

// Load returns a listing's bundle, checked against its digest.
func (l Library) Load(listing Listing) (*Bundle, error) {
	if listing.Scope == BuiltIn {
		return OpenBuiltIn(string(listing.Name))
	}
	return l.Open(listing.Pin)
}

// BuiltInNames lists the bundles that are part of goalhost.
func BuiltInNames() []string {
	var names []string
	entries, _ := bundles.FS.ReadDir(".")
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// OpenBuiltIn returns a bundle that is part of goalhost.
func OpenBuiltIn(name string) (*Bundle, error) {
	if !slices.Contains(BuiltInNames(), name) {
		return nil, fmt.Errorf("no bundle %s is built in; %s", strict.Show(name), strict.Suggest(name, BuiltInNames()))
	}
	folder, err := fs.Sub(bundles.FS, name)
	if err != nil {
		return nil, err
	}
	return open(folder)
}
