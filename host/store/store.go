// Package store keeps goals in the user's state folder: each goal's ledger,
// and the indexes that find it without reading any other.
//
//	goals/ID/ledger.jsonl   the events, chained by checksums
//	goals/ID/state.json     what they add up to, so that a stop reads only the ledger's end
//	goals/ID/at-N           an empty file whose name counts the events
//	index/KIND/KEY/ID       empty files, which no truncation can damage
package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// version is the format of the ledger's lines and of the snapshot.
const version = 1

const (
	privateDir  = 0o700
	privateFile = 0o600
)

// ErrNotFound says that no goal has the id.
var ErrNotFound = errors.New("no such goal")

// ErrGone is the [ErrNotFound] of a goal that has no folder at all, as
// opposed to one whose arming was cut short.
var ErrGone = fmt.Errorf("%w", ErrNotFound)

// Store is a state folder.
type Store struct{ Dir string }

// NewID returns a goal id. Ids sort by the time at which they were made.
func NewID(now time.Time) string {
	return fmt.Sprintf("g-%09s%s", strconv.FormatInt(now.UnixMilli(), 32), strings.ToLower(rand.Text()[:3]))
}

// GoalDir is a goal's private folder.
func (s Store) GoalDir(id string) string { return filepath.Join(s.Dir, "goals", id) }

// Create makes the folder of a new goal. The goal exists once its first event is appended.
func (s Store) Create(id string) (*Ledger, error) {
	l := &Ledger{ID: id, Dir: s.GoalDir(id), store: s}
	return l, createDurably(l.path(ledgerFile))
}

// Open reads a goal. It takes no lock and writes nothing.
func (s Store) Open(id string) (*Ledger, error) {
	if id != filepath.Base(id) || !filepath.IsLocal(id) {
		return nil, ErrNotFound
	}
	l := &Ledger{ID: id, Dir: s.GoalDir(id), store: s}
	if err := l.Refresh(); err != nil {
		return nil, err
	}
	if l.Goal.State != "" {
		return l, nil
	}
	if _, err := os.Stat(l.Dir); err != nil {
		return nil, ErrGone
	}
	return nil, ErrNotFound
}

// Remove deletes a goal. Its index entries go first, so that no hook takes it for lost.
func (s Store) Remove(l *Ledger) error {
	s.leave(l.ID, indexesOf(&l.Goal), nil)
	return os.RemoveAll(l.Dir)
}

// IDs lists every goal, newest first.
func (s Store) IDs() ([]string, error) { return newestFirst(filepath.Join(s.Dir, "goals")) }

// Unwritable says whether err means that the process may not write there, as in an agent's sandbox.
func Unwritable(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)
}

// CheckWritable fails if the state folder cannot be written.
func (s Store) CheckWritable() error {
	if err := os.MkdirAll(s.Dir, privateDir); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.Dir, "version"), []byte(strconv.Itoa(version)+"\n"), privateFile)
}

func newestFirst(dir string) ([]string, error) {
	f, err := os.Open(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	names, err := f.Readdirnames(0)
	slices.Sort(names)
	slices.Reverse(names)
	return names, err
}

// createDurably makes an empty file that a power cut does not take away.
func createDurably(path string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, privateDir); err != nil {
		return err
	}
	if err := os.WriteFile(path, nil, privateFile); err != nil {
		return err
	}
	syncDir(dir)
	syncDir(filepath.Dir(dir))
	return nil
}

// syncDir is best effort: Windows and some network file systems cannot sync a folder.
func syncDir(dir string) {
	if f, err := os.Open(dir); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

// overwrite replaces a file's content in place. Truncating to nothing or
// renaming over it would make ext4 flush, which costs as much as an fsync.
func overwrite(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Truncate(int64(len(data))), f.Close())
}
