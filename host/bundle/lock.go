package bundle

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/goalhost/goalhost/host/atomicfile"
	"github.com/goalhost/goalhost/host/config/strict"
)

const (
	lockVersion = 1
	lockHeader  = "# Written by `goalhost bundle`. `goalhost bundle install` restores exactly these bundles.\n"
)

// Lock is a bundles.lock: the bundles of a project, or of the user.
type Lock struct {
	Version int   `toml:"version"`
	Pins    []Pin `toml:"bundles,omitempty"`
}

// Pin says where a bundle came from and what it was.
type Pin struct {
	Name    Name    `toml:"name"`
	Version Version `toml:"version"`
	Source  string  `toml:"source"`
	// Commit is what a git ref stood for; Manifest is the same for an OCI tag.
	Commit   string `toml:"commit,omitempty"`
	Manifest Digest `toml:"manifest,omitempty"`
	Digest   Digest `toml:"digest"`
	// Key is the minisign public key that every version must be signed with.
	Key    string `toml:"key,omitempty"`
	Grants Grants `toml:"grants,omitempty"`
}

// Validate implements strict.Validator.
func (p Pin) Validate() error {
	if p.Name == "" || p.Source == "" || p.Digest == "" {
		return errors.New("an entry lacks its name, source or digest; restore the file from git, or delete the entry and install the bundle again")
	}
	if _, err := hex.DecodeString(p.Commit); err != nil || !slices.Contains([]int{0, 40, 64}, len(p.Commit)) {
		return fmt.Errorf("%s is not a commit; restore the file from git", strict.Show(p.Commit))
	}
	return nil
}

// Equal reports whether two pins say the same.
func (p Pin) Equal(other Pin) bool { return fmt.Sprintf("%q", p) == fmt.Sprintf("%q", other) }

// Digest is "sha256:" and 64 hexadecimal digits.
type Digest string

// Hex returns the digits.
func (d Digest) Hex() string { return strings.TrimPrefix(string(d), "sha256:") }

// Validate implements strict.Validator.
func (d Digest) Validate() error {
	if sum, err := hex.DecodeString(d.Hex()); err != nil || len(sum) != 32 || d.Hex() == string(d) {
		return fmt.Errorf("%s is not a SHA-256 digest; restore the file from git", strict.Show(string(d)))
	}
	return nil
}

// ReadLock reads a lock file, which need not exist.
func ReadLock(path string) (Lock, error) {
	doc, err := strict.Read(path, path)
	if errors.Is(err, fs.ErrNotExist) {
		return Lock{}, nil
	}
	if err != nil {
		return Lock{}, err
	}
	switch version, _ := doc.Values["version"].(int64); {
	case version > lockVersion:
		return Lock{}, fmt.Errorf("%s has format version %d and this goalhost reads %d; upgrade goalhost", path, version, lockVersion)
	case version < 1:
		return Lock{}, fmt.Errorf("%s has no format version, so it is damaged; restore it from git, or delete it and install the bundles again", path)
	}
	var lock Lock
	if err := doc.Decode(&lock); err != nil {
		return Lock{}, err
	}
	for i, pin := range lock.Pins {
		if _, twice := (Lock{Pins: lock.Pins[:i]}).Find(string(pin.Name)); twice {
			return Lock{}, doc.Errorf(strict.Path{"bundles", i}, "%q is pinned twice; delete one of the entries", pin.Name)
		}
	}
	return lock, nil
}

// Find returns the pin of a bundle.
func (l Lock) Find(name string) (Pin, bool) {
	i := slices.IndexFunc(l.Pins, func(p Pin) bool { return string(p.Name) == name })
	if i < 0 {
		return Pin{}, false
	}
	return l.Pins[i], true
}

// Without returns l less the pin of a bundle.
func (l Lock) Without(name Name) Lock {
	l.Pins = slices.DeleteFunc(slices.Clone(l.Pins), func(p Pin) bool { return p.Name == name })
	return l
}

// With returns l with pin in place of its namesake.
func (l Lock) With(pin Pin) Lock {
	l = l.Without(pin.Name)
	l.Pins = append(l.Pins, pin)
	slices.SortFunc(l.Pins, func(a, b Pin) int { return cmp.Compare(a.Name, b.Name) })
	return l
}

// Write replaces the file at path atomically.
func (l Lock) Write(path string) error {
	l.Version = lockVersion
	var content strings.Builder
	content.WriteString(lockHeader)
	if err := toml.NewEncoder(&content).SetArraysMultiline(true).Encode(l); err != nil {
		return err
	}
	if content.Len() > strict.MaxSize {
		return fmt.Errorf("%s would be over the limit of %d bytes; remove a bundle", path, strict.MaxSize)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(content.String()), 0o644)
}
