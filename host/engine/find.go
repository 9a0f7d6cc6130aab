package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/store"
)

// recentGoals is how many of a project's latest goals are looked through, so
// that a thousand old ones cost nothing.
const recentGoals = 8

// ErrNoGoal says that there is no goal to act on.
var ErrNoGoal = errors.New("no goal in this project; start one with `goalhost arm \"OBJECTIVE\" --verify \"COMMAND\"`")

// Find returns the goal with the given id. With none it is the calling
// session's goal, else the checkout's or project's latest, passing over one that is closed
// while another is unfinished.
func (e *Engine) Find(id string) (*store.Ledger, error) {
	if id = cmp.Or(id, e.Env.Get(RunVariable)); id != "" {
		l, err := e.openGoal(id)
		if errors.Is(err, store.ErrNotFound) {
			return nil, fmt.Errorf("there is no goal %q; list them with `goalhost status --all`", id)
		}
		return l, err
	}
	if l, err := e.owned(); l != nil || err != nil {
		return l, err
	}
	recent, err := e.recent()
	if len(recent) == 0 {
		return nil, cmp.Or(err, ErrNoGoal)
	}
	if recent[0].Goal.State.Closed() {
		if at := slices.IndexFunc(recent, func(l *store.Ledger) bool { return !l.Goal.State.Ended() }); at >= 0 {
			return recent[at], nil
		}
	}
	return recent[0], nil
}

// owned returns the calling session's goal, or nil: the one that runs, else the last to have changed.
func (e *Engine) owned() (*store.Ledger, error) {
	ledgers, err := e.sessionGoals()
	if len(ledgers) == 0 {
		return nil, err
	}
	return current(ledgers), nil
}

func current(ledgers []*store.Ledger) *store.Ledger {
	if len(ledgers) == 0 {
		return nil
	}
	rank := func(l *store.Ledger) int {
		switch {
		case l.Goal.State.Running():
			return 2
		case l.Goal.Untold || l.Goal.State == goal.Interrupted:
			return 1
		}
		return 0
	}
	return slices.MaxFunc(ledgers, func(a, b *store.Ledger) int {
		return cmp.Or(rank(a)-rank(b), a.Goal.Since.Compare(b.Goal.Since))
	})
}

func (e *Engine) sessionGoals() ([]*store.Ledger, error) {
	if e.Caller.ID == "" {
		return nil, nil
	}
	index := store.OfSession(e.Caller.ID)
	ids, err := e.Store.List(index)
	var ledgers []*store.Ledger
	for _, id := range ids {
		l, openErr := e.openGoal(id)
		switch {
		case errors.Is(openErr, store.ErrGone):
			e.Store.Unlist(index, id)
			err = fmt.Errorf("the files of this session's goal %s were deleted from %s; arm it again", id, e.Store.Dir)
		case errors.Is(openErr, store.ErrNotFound):
		case openErr != nil:
			err = openErr
		case l.Goal.OwnedBy(e.Caller.ID) || l.Damage != "":
			// Damage may have taken the owner with it, and the session must still be told.
			ledgers = append(ledgers, l)
		}
	}
	return ledgers, err
}

// recent returns the project's latest goals: this checkout's first, then the newest first.
func (e *Engine) recent() ([]*store.Ledger, error) { return e.inProject(store.OfProject, recentGoals) }

// inProject opens up to limit goals of the index that the caller's project has.
// Outside git nothing marks a project's root, so it is the nearest folder that has goals.
func (e *Engine) inProject(index func(repo string) store.Index, limit int) ([]*store.Ledger, error) {
	for repo := e.Checkout.Repo; ; repo = filepath.Dir(repo) {
		ids, err := e.Store.List(index(repo))
		if len(ids) > 0 || err != nil {
			ledgers, openErr := e.open(ids[:min(len(ids), limit)])
			return e.hereFirst(ledgers), cmp.Or(err, openErr)
		}
		if repo == filepath.Dir(repo) || exists(filepath.Join(e.Checkout.Root, ".git")) {
			return nil, nil
		}
	}
}

func (e *Engine) listed(index store.Index) ([]*store.Ledger, error) {
	ids, err := e.Store.List(index)
	if err != nil {
		return nil, err
	}
	return e.open(ids)
}

// All returns the goals of every project, newest first.
func (e *Engine) All() ([]*store.Ledger, error) {
	ids, err := e.Store.IDs()
	if err != nil {
		return nil, err
	}
	return e.open(ids)
}

// open returns the goals that can be read, and the first reason why one cannot.
func (e *Engine) open(ids []string) (ledgers []*store.Ledger, failure error) {
	for _, id := range ids {
		l, err := e.openGoal(id)
		if err == nil {
			ledgers = append(ledgers, l)
		} else if !errors.Is(err, store.ErrNotFound) {
			failure = cmp.Or(failure, err)
		}
	}
	return ledgers, failure
}

// others returns the running and paused goals of all projects, but for those named.
func (e *Engine) others(except ...string) ([]goal.Contract, error) {
	ledgers, err := e.listed(store.Unfinished())
	var contracts []goal.Contract
	for _, l := range ledgers {
		if state := l.Goal.State; !slices.Contains(except, l.ID) && (state.Running() || state == goal.Paused) && exists(l.Goal.Project) {
			contracts = append(contracts, l.Goal.Contract)
		}
	}
	return contracts, err
}
