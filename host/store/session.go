package store

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// echoWindow is how long after an event was answered another registration may still be asking about it.
const echoWindow = 3 * time.Second

// Call is one call of a hook, by one of its registrations.
type Call struct {
	Session, Hook string
	// About tells events of one hook apart, where the payload can.
	About string
	// Via tells registrations apart.
	Via   string
	Began time.Time
}

type answer struct {
	About string    `json:"about"`
	Time  time.Time `json:"time"`
	// Vias are the registrations that have asked about this event.
	Vias []string `json:"vias"`
}

func (s Store) sessionFile(session, name string) string {
	return filepath.Join(s.Dir, "sessions", Key(session)+"."+name)
}

// Once lets one registration answer an event for which an agent calls several.
// Payloads carry no event id, so each registration passes, once, on an event
// that another has just answered. None is chosen beforehand, so when one is
// removed the other serves. If in doubt it says first: a stop counted twice is
// better than one that nobody holds.
func (s Store) Once(ctx context.Context, c Call, now func() time.Time) (done func(), first bool) {
	path := s.sessionFile(c.Session, c.Hook)
	_ = os.MkdirAll(filepath.Dir(path), privateDir)
	unlock, err := lock(ctx, path+".lock")
	if err != nil {
		return func() {}, true
	}
	about, via := Key(c.About), Key(c.Via)
	last := readSide[answer](path)
	if age := c.Began.Sub(last.Time); last.About == about && age < echoWindow && !last.Time.After(now()) && !slices.Contains(last.Vias, via) {
		last.Vias = append(last.Vias, via)
		writeSide(path, last)
		unlock()
		return nil, false
	}
	return func() {
		writeSide(path, answer{About: about, Time: now(), Vias: []string{via}})
		unlock()
	}, true
}

// Answered says whether [Store.Once] has ever let a session's hook through.
func (s Store) Answered(session, hook string) bool {
	_, err := os.Stat(s.sessionFile(session, hook))
	return err == nil
}

// ForgetSessions removes what is kept of each session that was last heard from before the given time.
func (s Store) ForgetSessions(before time.Time) {
	dir := filepath.Join(s.Dir, "sessions")
	entries, _ := os.ReadDir(dir)
	heard := map[string]bool{}
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || info.ModTime().After(before) {
			session, _, _ := strings.Cut(entry.Name(), ".")
			heard[session] = true
		}
	}
	for _, entry := range entries {
		if session, _, _ := strings.Cut(entry.Name(), "."); !heard[session] {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// SaveObjective keeps the text of a /goalhost prompt under each name of its session.
func (s Store) SaveObjective(objective string, sessions ...string) error {
	for _, session := range sessions {
		path := s.sessionFile(session, "objective")
		if err := os.MkdirAll(filepath.Dir(path), privateDir); err != nil {
			return err
		}
		writeSide(path, objective)
	}
	return nil
}

// Objective returns what [Store.SaveObjective] last kept for a session, or "".
func (s Store) Objective(session string) string {
	return readSide[string](s.sessionFile(session, "objective"))
}
