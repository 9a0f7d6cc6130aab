package goal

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
}
