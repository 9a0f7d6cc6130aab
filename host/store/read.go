package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/goalhost/goalhost/host/goal"
)

// Refresh brings the goal up to date, reading only the events after the snapshot.
func (l *Ledger) Refresh() error {
	l.Damage = ""
	snapshot, whole := l.readSnapshot()
	if whole && l.endsAt(snapshot) {
		at, err := l.replay(snapshot, nil)
		if !errors.Is(err, errBrokenSeal) {
			l.position = at
			return err
		}
	}
	return l.rebuild(snapshot)
}

func (l *Ledger) readSnapshot() (at position, whole bool) {
	data, err := os.ReadFile(l.path(snapshotFile))
	if err == nil {
		_, err = unseal("", data, &at)
	}
	if err != nil {
		return position{}, false
	}
	return at, true
}

// endsAt says whether the ledger still holds the line that the snapshot was taken after.
func (l *Ledger) endsAt(at position) bool {
	f, err := os.Open(l.path(ledgerFile))
	if err != nil {
		return false
	}
	defer f.Close()
	end := make([]byte, sealSize)
	_, err = f.ReadAt(end, at.Offset-int64(sealSize))
	return err == nil && string(end) == sumHead+at.Sum+sumTail
}

// replay applies the events after at, and returns how far it got. A last line
// with no line end is a write that was never acknowledged, and is left out.
func (l *Ledger) replay(at position, visit func(goal.Event)) (position, error) {
	f, err := os.Open(l.path(ledgerFile))
	if errors.Is(err, fs.ErrNotExist) {
		return at, nil
	} else if err != nil {
		return at, err
	}
	defer f.Close()
	if _, err := f.Seek(at.Offset, io.SeekStart); err != nil {
		return at, err
	}
	for lines := bufio.NewReader(f); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return at, nil
		} else if err != nil {
			return at, err
		}
		var e goal.Event
		sum, err := unseal(at.Sum, line, &e)
		if err != nil {
			return at, fmt.Errorf("cannot read event %d of %s: %w", at.Goal.Seq+1, f.Name(), err)
		}
		at = position{Offset: at.Offset + int64(len(line)), Sum: sum, Goal: at.Goal.Apply(e)}
		if visit != nil {
			visit(e)
		}
	}
}

// Events returns the whole ledger, checking each line. With an error come the events before it.
func (l *Ledger) Events() ([]goal.Event, error) {
	var events []goal.Event
	_, err := l.replay(position{}, func(e goal.Event) { events = append(events, e) })
	if errors.Is(err, errBrokenSeal) {
		err = fmt.Errorf("%w; the file was edited or damaged from there on, so read the rest of it with care", err)
	}
	return events, err
}
