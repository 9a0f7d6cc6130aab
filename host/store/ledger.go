package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"github.com/goalhost/goalhost/host/goal"
)

const (
	ledgerFile   = "ledger.jsonl"
	snapshotFile = "state.json"
	countPrefix  = "at-"
	lockRetry    = 2 * time.Millisecond
	// appendPatience bounds the wait for a writer that was suspended while it held the lock.
	appendPatience = 30 * time.Second
)

// Ledger is one goal's append-only record, and the state that it adds up to.
type Ledger struct {
	ID string
	// Dir is the goal's private folder.
	Dir string
	position
	// Damage says what is wrong with the files, until the next append mends it.
	Damage string

	store Store
}

// position is the goal after the ledger's first Offset bytes. It is also the snapshot's format.
type position struct {
	Offset int64     `json:"offset"`
	Sum    string    `json:"ledger_sum"`
	Goal   goal.Goal `json:"goal"`
}

func (l *Ledger) path(name string) string { return filepath.Join(l.Dir, name) }

// Append asks decide for an event, given the latest state and with no other
// writer in between, and returns once that event is on disk. An event with no
// Kind records nothing.
func (l *Ledger) Append(now time.Time, decide func(*goal.Goal) (goal.Event, error)) (goal.Event, error) {
	ctx, cancel := context.WithTimeout(context.Background(), appendPatience)
	defer cancel()
	unlock, err := lock(ctx, l.path("ledger.lock"))
	if err != nil {
		return goal.Event{}, err
	}
	defer unlock()
	if l.Damage != "" || l.Grown() {
		if err := l.Refresh(); err != nil {
			return goal.Event{}, err
		}
	}
	if l.Damage != "" {
		if err := l.mend(now); err != nil {
			return goal.Event{}, err
		}
	}
	e, err := decide(&l.Goal)
	if err != nil || e.Kind == "" {
		return goal.Event{}, err
	}
	e.Seq, e.Time = l.Goal.Seq+1, now.UTC()
	return e, l.write(e)
}

// Grown says whether the ledger's file differs in size from what was read.
func (l *Ledger) Grown() bool {
	info, err := os.Stat(l.path(ledgerFile))
	return err != nil || info.Size() != l.Offset
}

func (l *Ledger) write(e goal.Event) error {
	line, sum, err := seal(l.Sum, e)
	if err != nil {
		return err
	}
	next := l.Goal.Apply(e)
	before, after := indexesOf(&l.Goal), indexesOf(&next)
	if err = l.store.enter(l.ID, after); err == nil {
		err = appendAt(l.path(ledgerFile), l.Offset, line)
	}
	if err != nil {
		return fmt.Errorf("cannot write the ledger: %w", err)
	}
	l.position = position{Offset: l.Offset + int64(len(line)), Sum: sum, Goal: next}
	l.store.leave(l.ID, before, after)

	// The event is safe. The count and the snapshot may lag behind it, so their failure loses nothing.
	count := l.path(countPrefix + strconv.Itoa(e.Seq))
	if os.Rename(l.path(countPrefix+strconv.Itoa(e.Seq-1)), count) != nil {
		_ = os.WriteFile(count, nil, privateFile)
	}
	if snapshot, _, err := seal("", l.position); err == nil {
		_ = overwrite(l.path(snapshotFile), snapshot)
	}
	return nil
}

// appendAt durably makes line the file's end. What lay past offset was never acknowledged.
func appendAt(path string, offset int64, line []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := f.Truncate(offset); err != nil {
		return err
	}
	if _, err = f.WriteAt(line, offset); err == nil {
		err = f.Sync()
	}
	if err != nil {
		return errors.Join(err, f.Truncate(offset))
	}
	return nil
}

// LockEvaluation waits until no other process evaluates the goal. Steering
// does not need this lock, so a person never waits for a gate.
func (l *Ledger) LockEvaluation(ctx context.Context) (unlock func(), err error) {
	return lock(ctx, l.path("evaluation.lock"))
}

func lock(ctx context.Context, path string) (unlock func(), err error) {
	file := flock.New(path, flock.SetPermissions(privateFile))
	if _, err := file.TryLockContext(ctx, lockRetry); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	return func() { _ = file.Unlock() }, nil
}
