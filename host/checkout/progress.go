package checkout

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// memory is what one stop leaves for the next. All of it can be lost.
type memory struct {
	Root string
	// Checkouts is keyed by root.
	Checkouts map[string]recall
	Gates     window
}

// recall is the memory of one checkout.
type recall struct {
	Hashes map[string]hashed
	// Repos is keyed by prefix, as in a survey.
	Repos map[string]repoRecall
	// Blobs holds the text lately read from git, by object id.
	Blobs map[string]content
	// Seen holds the changed files as the gates left them, and Work as they
	// would be had the gates written nothing. Both omit files that are as at arming.
	Seen, Work map[string]version
}

// repoRecall holds git's answers that stay true while the index and HEAD do.
type repoRecall struct {
	Index     stamp
	Unwatched map[string]version
	// Packages says that the repository holds a package.json.
	Packages bool
	// Span names the commits at arming and now. Committed holds the version at
	// arming of each file that differs between them.
	Span      string
	Committed map[string]version
	Upstream  *upstream
}

// window is when the gates ran, in nanoseconds. They wrote the files stamped
// from Start to before Sure. Sure is short of End when the file clock had not
// caught up, and a file stamped between the two may be theirs or the agent's.
type window struct{ Start, Sure, End int64 }

// attribute works out the agent's work from what has changed since the last
// stop. It reports whether the last gates are known to have written nothing.
func (s *survey) attribute(gates window) (quiet bool) {
	quiet = gates != window{}
	s.next.Seen, s.next.Work = s.changed, map[string]version{}
	maps.Copy(s.next.Work, s.last.Work)
	for _, name := range differing(s.last.Seen, s.changed) {
		// Settle looked again at the files in Seen, so what has changed those since is not a gate.
		if _, seen := s.last.Seen[name]; !seen {
			written := s.writtenAt(name)
			quiet = quiet && (written < gates.Start || written > gates.End)
			if gates.Start <= written && written < gates.Sure {
				continue
			}
		}
		if now, ok := s.changed[name]; ok {
			s.next.Work[name] = now
		} else {
			delete(s.next.Work, name)
		}
	}
	return quiet
}

// writtenAt returns when a file last changed. A deleted one went no later than its folder's last change.
func (s *survey) writtenAt(name string) int64 {
	for ; ; name = path.Dir(name) {
		if info, err := os.Lstat(filepath.Join(s.root, name)); err == nil {
			return stampOf(info).Changed
		}
		if name == "." {
			return 0
		}
	}
}

// Settle is called once the gates have run. It remembers this stop, so that
// the next can tell what the gates wrote from what the agent did. It starts
// no process: files that the gates have newly changed are known by their times.
func (o *Observation) Settle() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	s := o.own
	s.next.Seen = make(map[string]version, len(s.changed))
	for name := range s.changed {
		if now := s.version(name); now != s.suspects[name] {
			s.next.Seen[name] = now
		}
	}
	next := o.memory()
	next.Gates = window{Start: o.started, End: time.Now().UnixNano()}
	// Gates that write are worth a tick's wait, which leaves no file in doubt.
	for waits := 0; !o.gatesAreQuiet && fileClock() <= next.Gates.End && waits < 50; waits++ {
		time.Sleep(time.Millisecond)
	}
	next.Gates.Sure = fileClock()
	return cannotStore(save(s.tracker.file(memoryFile), next))
}

func (o *Observation) memory() memory {
	m := memory{Root: o.own.root, Checkouts: map[string]recall{}}
	for _, s := range o.surveys() {
		m.Checkouts[s.root] = s.next
	}
	return m
}

// differing returns the sorted paths on which a and b disagree.
func differing(a, b map[string]version) []string {
	var names []string
	for name, v := range a {
		if b[name] != v {
			names = append(names, name)
		}
	}
	for name := range b {
		if _, ok := a[name]; !ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
