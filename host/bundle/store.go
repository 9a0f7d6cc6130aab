package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/env"
)

const consentVersion = 1

// Store holds the user's installed bundles by digest, outside any project.
// Each is a folder with the content and, beside it, the user's consent to it.
type Store struct{ Dir string }

// Consent records that the user installed some content, having seen its grants.
type Consent struct {
	Version int  `json:"version"`
	Name    Name `json:"name"`
	// Origins are the places that it came from, with no ref or tag. A later
	// version from one of them inherits Grants.
	Origins []string `json:"origins"`
	Grants  Grants   `json:"grants"`
	// Locks are the lock files that have pinned it. It is deleted when none does.
	Locks []string `json:"locks"`
}

// NewStore returns the store in the user's state folder.
func NewStore(dirs env.Dirs) Store { return Store{filepath.Join(dirs.State, "bundles")} }

func (s Store) folder(digest Digest) string  { return filepath.Join(s.Dir, digest.Hex()) }
func (s Store) content(digest Digest) string { return filepath.Join(s.folder(digest), "content") }
func (s Store) record(digest Digest) string  { return filepath.Join(s.folder(digest), "consent.json") }

// Open returns the bundle that pin names, having checked its content against the digest.
func (s Store) Open(pin Pin) (*Bundle, error) {
	if _, err := s.consent(pin.Digest); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the bundle %q is in a lock file but is not installed here; run `goalhost bundle install`", pin.Name)
	} else if err != nil {
		return nil, err
	}
	b, err := Open(s.content(pin.Digest))
	if err == nil && (b.Digest != pin.Digest || b.Name != pin.Name) {
		err = errors.New("it does not match its digest")
	}
	if err != nil {
		return nil, fmt.Errorf("the installed bundle %q cannot be used (%w); run `goalhost bundle install` to restore it", pin.Name, err)
	}
	return b, nil
}

func (s Store) consent(digest Digest) (Consent, error) {
	var c Consent
	data, err := os.ReadFile(s.record(digest))
	if err != nil {
		return c, err
	}
	if json.Unmarshal(data, &c) != nil || c.Version < 1 {
		return Consent{}, fmt.Errorf("%s is damaged; run `goalhost bundle install`", s.record(digest))
	}
	if c.Version > consentVersion {
		return Consent{}, fmt.Errorf("%s was written by a newer goalhost; upgrade goalhost", s.record(digest))
	}
	return c, nil
}

// Unconsented returns the grants of b that the user has not given to any
// installed version of it from the same origin.
func (s Store) Unconsented(b *Bundle, origin string) Grants {
	grants := b.Grants()
	for _, c := range s.consents() {
		if c.Name == b.Name && slices.Contains(c.Origins, origin) {
			grants = grants.Without(c.Grants)
		}
	}
	return grants
}

// consents leaves out what it cannot read, which is then no consent.
func (s Store) consents() map[Digest]Consent {
	all := map[Digest]Consent{}
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		digest := Digest("sha256:" + entry.Name())
		if c, err := s.consent(digest); err == nil {
			all[digest] = c
		}
	}
	return all
}
