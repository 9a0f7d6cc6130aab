package store

import (
	"bytes"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/goalhost/goalhost/host/goal"
)

// filled returns a store with one goal, armed and then given notes, which has n events in all.
func filled(t testing.TB, n int) (Store, *Ledger) {
	t.Helper()
	s := Store{Dir: t.TempDir()}
	l, err := s.Create("g-1")
	if err != nil {
		t.Fatal(err)
	}
	add(t, l, goal.Event{Kind: goal.Armed, State: goal.Active, Contract: &goal.Contract{ID: l.ID, Objective: "x"}})
	for range n - 1 {
		add(t, l, goal.Event{Kind: goal.Noted, Note: &goal.Note{Now: new("work")}})
	}
	return s, l
}

func add(t testing.TB, l *Ledger, e goal.Event) {
	t.Helper()
	if _, err := l.Append(time.Now(), func(*goal.Goal) (goal.Event, error) { return e, nil }); err != nil {
		t.Fatal(err)
	}
}

func mustRead(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustWrite(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, privateFile); err != nil {
		t.Fatal(err)
	}
}

func TestALedgerCutAnywhereIsWholeOrInError(t *testing.T) {
	s, l := filled(t, 3)
	ledger, snapshot := mustRead(t, l.path(ledgerFile)), mustRead(t, l.path(snapshotFile))
	for size := range len(ledger) {
		mustWrite(t, l.path(ledgerFile), ledger[:size])
		for snapshotSize, want := range map[int]goal.State{len(snapshot): goal.Active, len(snapshot) / 2: goal.Errored} {
			mustWrite(t, l.path(snapshotFile), snapshot[:snapshotSize])
			got, err := s.Open(l.ID)
			if err != nil || got.Goal.State != want || got.Goal.Seq != 3 || got.Damage == "" {
				t.Fatalf("with %d and %d bytes left: %+v, %v; want %s, with the damage named", size, snapshotSize, got, err, want)
			}
		}
	}
}

func TestEventsAfterAnOldSnapshotAreApplied(t *testing.T) {
	s, l := filled(t, 2)
	old := mustRead(t, l.path(snapshotFile))
	add(t, l, goal.Event{Kind: goal.Steered, State: goal.Cancelled})
	mustWrite(t, l.path(snapshotFile), old)
	if got, err := s.Open(l.ID); err != nil || got.Goal.State != goal.Cancelled || got.Damage != "" {
		t.Fatalf("got %+v, %v; want it cancelled", got, err)
	}
}

func TestANewerFormatIsRefusedAndKept(t *testing.T) {
	s, l := filled(t, 2)
	for _, name := range []string{ledgerFile, snapshotFile} {
		mustWrite(t, l.path(name), bytes.ReplaceAll(mustRead(t, l.path(name)), []byte(`{"version":1,`), []byte(`{"version":2,`)))
	}
	if _, err := s.Open(l.ID); !errors.Is(err, errNewer) {
		t.Fatalf("got %v, want %v", err, errNewer)
	}
}

// FuzzLedger checks that no bytes in a ledger's place give a met goal, or one that cannot be mended.
func FuzzLedger(f *testing.F) {
	_, l := filled(f, 3)
	whole := mustRead(f, l.path(ledgerFile))
	f.Add(whole)
	f.Add(whole[:len(whole)-9])
	f.Add(bytes.ReplaceAll(whole, []byte("active"), []byte("met")))
	f.Fuzz(func(t *testing.T, ledger []byte) {
		s := Store{Dir: t.TempDir()}
		l, _ := s.Create("g-1")
		mustWrite(t, l.path(ledgerFile), ledger)
		mustWrite(t, l.path(countPrefix+"3"), nil)
		l, err := s.Open(l.ID)
		if errors.Is(err, errNewer) {
			return
		} else if err != nil || l.Goal.State == goal.Met {
			t.Fatalf("got %+v, %v", l, err)
		}
		add(t, l, goal.Event{Kind: goal.Seen})
		if _, err := l.Events(); err != nil {
			t.Fatal(err)
		}
	})
}
