package goal

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Report is something that the agent tells goalhost. It can add to a goal,
// and ask for a person, but never weaken the goal or call it done.
type Report struct {
	Kind       Kind        `json:"kind"`
	Reason     string      `json:"reason,omitempty"`
	Note       *Note       `json:"note,omitempty"`
	Checkpoint *Checkpoint `json:"checkpoint,omitempty"`
	// Item names the item by its ID, and holds what a new item or gate is.
	Item Item `json:"item,omitzero"`
	// Passed is how the item's gate came out; Branch is set if that was in another worktree.
	Passed bool   `json:"passed,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Sandboxed reports are only claims, and their commands wait for a person.
	Sandboxed bool `json:"-"`
}

// maxReportText is the most bytes in each of a report's texts.
const maxReportText = 8000

// Mapped returns the report with f applied to each text that is only shown, never run.
func (r Report) Mapped(f func(string) string) Report {
	r.Reason, r.Item.Title, r.Branch = f(r.Reason), f(r.Item.Title), f(r.Branch)
	if r.Checkpoint != nil {
		checkpoint := *r.Checkpoint
		checkpoint.Note = f(checkpoint.Note)
		r.Checkpoint = &checkpoint
	}
	if r.Note != nil {
		note := *r.Note
		for _, part := range []**string{&note.Now, &note.Next, &note.Blocker} {
			if *part != nil {
				*part = new(f(**part))
			}
		}
		r.Note = &note
	}
	return r
}

func (r Report) check() error {
	longest := len(r.Item.Verify)
	r.Mapped(func(s string) string { longest = max(longest, len(s)); return s })
	switch {
	case longest > maxReportText:
		return fmt.Errorf("the text is over the limit of %d bytes; put the details in a file, and name it", maxReportText)
	case (r.Kind == Escalated || r.Kind == ItemSetAside) && strings.TrimSpace(r.Reason) == "":
		return errors.New("the reason is empty; say what a person must do or decide")
	case r.Kind == ItemAdded && (!ValidItemID(r.Item.ID) || strings.TrimSpace(r.Item.Title) == ""):
		return errors.New("the item has no name; say what is to be done")
	case r.Item.Verify != "" && strings.TrimSpace(r.Item.Verify) == "", r.Kind == ItemGated && r.Item.Verify == "":
		return errors.New("the gate is empty; give a command that fails until the item is done")
	case r.Item.Cwd != "" && !filepath.IsLocal(r.Item.Cwd):
		return errors.New("the gate's folder is outside the project; add the item from inside it")
	}
	return nil
}

// Take checks a report against the goal, and returns the event that records it.
func (g *Goal) Take(r Report) (Event, error) {
	if g.State.Closed() {
		return Event{}, fmt.Errorf("goal %s is %s, so it takes no more reports; see `goalhost status`", g.ID, g.State)
	}
	e := Event{Kind: r.Kind, Reason: r.Reason}
	if err := r.check(); err != nil {
		return e, err
	}
	switch r.Kind {
	case Noted:
		if r.Note == nil || *r.Note == (Note{}) {
			return e, errors.New("the note is empty; give --phase, --now, --next or --blocker")
		}
		e.Note = r.Note
		return e, checkPhase(r.Note.Phase)
	case Checkpointed:
		e.Checkpoint = r.Checkpoint
		return e, nil
	case Escalated:
		if !g.State.Running() && g.State != Interrupted {
			return e, fmt.Errorf("goal %s is %s and holds nobody; tell the person in your reply", g.ID, g.State)
		}
		e.State, e.Note = NeedsPerson, &Note{Blocker: &r.Reason}
		return e, nil
	}
	item, err := g.takeItem(r)
	e.Items = []Item{item}
	return e, err
}

func checkPhase(phase Phase) error {
	switch {
	case phase == PhaseDone:
		return errors.New("only proof sets the phase to done; end your turn, and the gates will run")
	case phase != "" && !slices.Contains(ReportablePhases, phase):
		return fmt.Errorf("%q is not a phase; use one of %v", phase, ReportablePhases)
	}
	return nil
}

func (g *Goal) takeItem(r Report) (Item, error) {
	item, exists := g.Item(r.Item.ID)
	switch {
	case r.Kind == ItemAdded && exists:
		return item, fmt.Errorf("item %s exists, and cannot be replaced; add another under a new name", item.ID)
	case r.Kind == ItemAdded && len(g.Items) >= MaxItems:
		return item, fmt.Errorf("the worklist is at its limit of %d items; leave the rest for another goal", MaxItems)
	case r.Kind == ItemAdded:
		return Item{ID: r.Item.ID, Title: r.Item.Title, Paths: r.Item.Paths, Status: ItemOpen}.gatedBy(r), nil
	case !exists:
		return item, NoSuchItem(r.Item.ID)
	}
	switch r.Kind {
	case ItemGated:
		return item.gatedBy(r), item.CheckUngated()
	case ItemStarted:
		return g.start(item)
	case ItemSetAside:
		if item.Status == ItemPassed {
			return item, fmt.Errorf("item %s has passed, so there is nothing to park; see `goalhost item list`", item.ID)
		}
		item.Status, item.Blocker = ItemParked, r.Reason
		return item, nil
	case ItemVerified:
		return item.verified(r), nil
	}
	return item, fmt.Errorf("%q is not a kind of report; see `goalhost --help`", r.Kind)
}

// NoSuchItem is the error for an unknown item id.
func NoSuchItem(id string) error {
	return fmt.Errorf("there is no item %q; see `goalhost item list`", id)
}

// CheckUngated refuses a second gate for an item.
func (i Item) CheckUngated() error {
	if i.Settled {
		return fmt.Errorf("item %s was settled by a person, and needs no gate; see `goalhost item list`", i.ID)
	}
	if i.Verify != "" || i.Proposed != "" {
		return fmt.Errorf("item %s has its gate, which cannot be changed; if the gate is wrong, use `goalhost item park %[1]s REASON`", i.ID)
	}
	return nil
}

func (i Item) gatedBy(r Report) Item {
	i.Cwd, i.Status, i.Blocker = r.Item.Cwd, ItemOpen, ""
	if r.Sandboxed {
		i.Proposed = r.Item.Verify
	} else {
		i.Verify = r.Item.Verify
	}
	return i
}

func (i Item) verified(r Report) Item {
	switch {
	case r.Passed && r.Branch != "":
		i.PassedOn, i.Blocker = r.Branch, ""
	case r.Branch != "":
		i.PassedOn, i.Blocker = "", r.Reason
	case r.Passed && (r.Sandboxed || i.Verify == ""):
		i.Claimed = true
	case r.Passed:
		return i.Judged(Result{Status: Pass})
	default:
		return i.Judged(Result{Status: Fail, Summary: r.Reason})
	}
	return i
}

func (g *Goal) start(item Item) (Item, error) {
	limit := max(g.Resources.MaxParallel, 1)
	busy := slices.DeleteFunc(g.ItemsThatAre(ItemInProgress), func(i Item) bool { return i.PassedOn != "" })
	switch {
	case item.Status == ItemPassed || item.Status == ItemInProgress:
		return item, fmt.Errorf("item %s is already %s; pick an open one from `goalhost item list`", item.ID, item.Status)
	case len(busy) >= limit:
		return item, fmt.Errorf("%d in progress is this goal's max_parallel; finish or park one first", limit)
	}
	item.Status = ItemInProgress
	return item, nil
}
