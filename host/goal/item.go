package goal

import (
	"strings"
	"unicode"
)

// ItemStatus is where a worklist item stands.
type ItemStatus string

// The statuses of an item.
const (
	ItemOpen       ItemStatus = "open"
	ItemInProgress ItemStatus = "in_progress"
	ItemPassed     ItemStatus = "passed"
	ItemParked     ItemStatus = "parked"
)

// Item is one entry of the worklist.
type Item struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Verify is the item's gate; Cwd is where it runs, relative to the checkout's root.
	Verify string `json:"verify,omitempty"`
	Cwd    string `json:"cwd,omitempty"`
	// Paths are the files that the item is about.
	Paths []string `json:"paths,omitempty"`
	// Source is where the item was found, as FILE or FILE:LINE.
	Source string `json:"source,omitempty"`
	// Claimed says that somebody called it done, as a ticked box does. That is not proof.
	Claimed bool       `json:"claimed,omitempty"`
	Status  ItemStatus `json:"status"`
	// Blocker is why the item is parked, or how it last failed.
	Blocker string `json:"blocker,omitempty"`
	// Proposed is a gate that came from a sandbox. It runs only once a person accepts it.
	Proposed string `json:"proposed,omitempty"`
	// PassedOn is an unmerged branch on which the gate passed. That is not proof.
	PassedOn string `json:"passed_on,omitempty"`
	// Settled says that a person accepted this item, which has no gate, as done.
	Settled bool `json:"settled,omitempty"`
}

// MaxItems is the longest worklist.
const MaxItems = 2000

// ValidItemID says that id is one short word, safe in a command line and a file name.
func ValidItemID(id string) bool {
	const maxID = 64
	return id != "" && len(id) <= maxID && !strings.ContainsAny(id[:1], "-.") && !strings.ContainsFunc(id, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	})
}

// GateName is what the item's result is called among the gates'.
func (i Item) GateName() string { return "item " + i.ID }

// Gate returns the item's command as a gate.
func (i Item) Gate() Gate {
	return Gate{Name: i.GateName(), Type: DefaultGateType, Run: i.Verify, Cwd: i.Cwd}
}

// Judged returns the item after its gate gave r. A parked item stays parked until it passes.
func (i Item) Judged(r Result) Item {
	switch {
	case r.Status == Pass:
		i.Status, i.Blocker, i.PassedOn = ItemPassed, "", ""
	case i.Status == ItemPassed:
		i.Status, i.Blocker = ItemOpen, r.Summary
	case i.Status != ItemParked:
		i.Blocker = r.Summary
	}
	return i
}
