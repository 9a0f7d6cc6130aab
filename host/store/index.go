package store

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strconv"

	"github.com/goalhost/goalhost/host/goal"
)

// Index is a named set of goals. It may list a goal that no longer belongs,
// since entries are made before the event that earns them and removed after
// the one that ends them; the ledger has the last word.
type Index struct{ kind, key string }

// OfSession lists the goals that a session owns.
func OfSession(id string) Index { return Index{"session", id} }

// OfClient lists the goals of a client process, which outlives /clear.
func OfClient(pid int) Index { return Index{"client", strconv.Itoa(pid)} }

// OfProject lists all goals of a repository.
func OfProject(repo string) Index { return Index{"project", repo} }

// UnclaimedIn lists the goals of a repository that wait for a session.
func UnclaimedIn(repo string) Index { return Index{"unclaimed", repo} }

// Unfinished lists the goals of all projects that are running or paused.
func Unfinished() Index { return Index{"unfinished", ""} }

// Key returns a short file name for any text.
func Key(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func (s Store) indexDir(i Index) string { return filepath.Join(s.Dir, "index", i.kind, Key(i.key)) }

// List returns the ids in an index, newest first.
func (s Store) List(i Index) ([]string, error) { return newestFirst(s.indexDir(i)) }

func indexesOf(g *goal.Goal) map[Index]bool {
	if g.State == "" {
		return nil
	}
	in := map[Index]bool{OfProject(g.Repo): true}
	if g.Owner.Session != "" {
		in[OfSession(g.Owner.Session)] = true
	}
	if g.Owner.PID != 0 && !g.State.Closed() {
		in[OfClient(g.Owner.PID)] = true
	}
	if g.Unclaimed() {
		in[UnclaimedIn(g.Repo)] = true
	}
	if g.State.Running() || g.State == goal.Paused {
		in[Unfinished()] = true
	}
	return in
}

// enter lists a goal in each index in which it is missing.
func (s Store) enter(id string, indexes map[Index]bool) error {
	for i := range indexes {
		if err := createDurably(filepath.Join(s.indexDir(i), id)); err != nil {
			return err
		}
	}
	return nil
}

// leave takes a goal out of the indexes that it has left. An entry that stays does no harm.
func (s Store) leave(id string, before, after map[Index]bool) {
	for i := range before {
		if !after[i] {
			s.Unlist(i, id)
		}
	}
}

// Unlist removes one entry.
func (s Store) Unlist(i Index, id string) { _ = os.Remove(filepath.Join(s.indexDir(i), id)) }
