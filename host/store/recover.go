package store

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
)

// rebuild reads the whole ledger, and where events are missing falls back on
// the snapshot. If that lacks them too the goal is in error: going on from an
// older state could forget an item, or that a person cancelled.
func (l *Ledger) rebuild(snapshot position) error {
	// Counted first, so that an append under way cannot look like a loss.
	written := max(l.counted(), snapshot.Goal.Seq)
	at, err := l.replay(position{}, nil)
	if err != nil && !errors.Is(err, errBrokenSeal) {
		return err
	}
	l.position = at
	switch {
	case err == nil && at.Goal.Seq >= written:
	case written > 0 && snapshot.Goal.Seq == written:
		l.Goal = snapshot.Goal
		l.Damage = "the ledger was damaged, and the goal was restored from its snapshot"
	default:
		if snapshot.Goal.Seq > at.Goal.Seq {
			l.Goal = snapshot.Goal
		}
		l.Damage = fmt.Sprintf("the goal's files in %s are damaged: %d of %d events can be read", l.Dir, l.Goal.Seq, written)
		l.Goal = l.Goal.Apply(goal.Event{Seq: written, Time: l.Goal.Since, By: goal.Host, State: goal.Errored, Reason: l.Damage})
		l.Goal.ID = l.ID
	}
	return nil
}

// counted returns the number of events that were acknowledged.
func (l *Ledger) counted() int {
	names, _ := newestFirst(l.Dir)
	most := 0
	for _, name := range names {
		if digits, ok := strings.CutPrefix(name, countPrefix); ok {
			n, _ := strconv.Atoi(digits)
			most = max(most, n)
		}
	}
	return most
}

// mend keeps a copy of the damaged ledger, and continues its readable part with the whole state.
func (l *Ledger) mend(now time.Time) error {
	if damaged, err := os.ReadFile(l.path(ledgerFile)); err == nil && int64(len(damaged)) > l.Offset {
		if err := os.WriteFile(l.path(fmt.Sprintf("ledger.damaged-%d.jsonl", now.UnixMilli())), damaged, privateFile); err != nil {
			return err
		}
	}
	state := l.Goal
	err := l.write(goal.Event{Seq: state.Seq + 1, Time: now.UTC(), Kind: goal.Recovered, By: goal.Host, Reason: l.Damage, Goal: &state})
	if err == nil {
		l.Damage = ""
	}
	return err
}
