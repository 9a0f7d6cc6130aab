package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/goalhost/goalhost/host/atomicfile"
	"github.com/gofrs/flock"
)

const scratchPattern = "scratch-*"

// Scratch makes a folder from which [Store.Add] can move content atomically. The caller removes it.
func (s Store) Scratch() (string, error) {
	if err := s.create(); err != nil {
		return "", err
	}
	return os.MkdirTemp(s.Dir, scratchPattern)
}

func (s Store) create() error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return fmt.Errorf("%w; make the state folder writable", err)
	}
	return nil
}

// Add takes b, whose folder is inside a scratch folder, into the store with
// the user's consent. Then it pins b in a lock file, unless that already does.
// Killed at any point, it leaves the lock naming a whole bundle, old or new.
func (s Store) Add(b *Bundle, origin, lockPath string, pin Pin) error {
	return s.change(lockPath, func(lock Lock) (Lock, error) {
		if err := s.place(b); err != nil {
			return lock, err
		}
		c, _ := s.consent(b.Digest)
		c.Name, c.Grants, c.Origins = b.Name, b.Grants(), with(c.Origins, origin)
		return lock.With(pin), s.remember(b.Digest, c, lockPath)
	})
}

// Share notes that another lock file pins content that is already installed.
func (s Store) Share(digest Digest, lockPath string) error {
	return s.change(lockPath, func(lock Lock) (Lock, error) {
		c, err := s.consent(digest)
		if err != nil {
			return lock, err
		}
		return lock, s.remember(digest, c, lockPath)
	})
}

// Remove unpins a bundle. An armed goal has its own copy of all that it uses.
func (s Store) Remove(name Name, lockPath string) error {
	return s.change(lockPath, func(lock Lock) (Lock, error) { return lock.Without(name), nil })
}

// change edits a lock file while no other goalhost changes any, and deletes the content that the edit orphans.
func (s Store) change(lockPath string, edit func(Lock) (Lock, error)) error {
	if err := s.create(); err != nil {
		return err
	}
	mutex := flock.New(filepath.Join(s.Dir, "lock"))
	if err := mutex.Lock(); err != nil {
		return err
	}
	defer mutex.Close()
	before, err := ReadLock(lockPath)
	if err != nil {
		return err
	}
	after, err := edit(before)
	if err == nil && !slices.EqualFunc(before.Pins, after.Pins, Pin.Equal) {
		err = after.Write(lockPath)
	}
	if err != nil {
		return fmt.Errorf("cannot change %s: %w; check the disk and its permissions, and try again", lockPath, err)
	}
	s.prune(before)
	return nil
}

func (s Store) place(b *Bundle) error {
	content := s.content(b.Digest)
	if there, err := Open(content); err == nil && there.Digest == b.Digest {
		if len(b.Signature) == 0 {
			return nil
		}
		return atomicfile.Write(filepath.Join(content, SignatureFile), b.Signature, 0o600)
	}
	if err := errors.Join(os.RemoveAll(content), os.MkdirAll(s.folder(b.Digest), 0o700)); err != nil {
		return err
	}
	return os.Rename(b.dir, content)
}

func (s Store) remember(digest Digest, c Consent, lockPath string) error {
	c.Version, c.Locks = consentVersion, with(c.Locks, lockPath)
	data, err := json.MarshalIndent(c, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(s.record(digest), data, 0o600)
}

// prune deletes what a lock used to pin if no lock does now, and what killed
// installs left. It only saves space, so its failures do not matter.
func (s Store) prune(before Lock) {
	for _, old := range before.Pins {
		c, err := s.consent(old.Digest)
		stillPins := func(lockPath string) bool {
			lock, err := ReadLock(lockPath)
			return err != nil || slices.ContainsFunc(lock.Pins, func(p Pin) bool { return p.Digest == old.Digest })
		}
		if err == nil && !slices.ContainsFunc(c.Locks, stillPins) {
			_ = os.RemoveAll(s.folder(old.Digest))
		}
	}
	leftovers, _ := fs.Glob(os.DirFS(s.Dir), scratchPattern)
	for _, name := range leftovers {
		if info, err := os.Stat(filepath.Join(s.Dir, name)); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(s.Dir, name))
		}
	}
}

func with(set []string, member string) []string {
	if slices.Contains(set, member) {
		return set
	}
	return append(set, member)
}
