package sdk

// Git describes the checkout.
type Git struct {
	Branch string `json:"branch,omitempty"`
	Commit string `json:"commit,omitempty"`
	// Dirty lists the paths that are modified or untracked.
	Dirty []string `json:"dirty,omitempty"`
	// Operation is "merge", "rebase", "cherry-pick", "revert" or "bisect" while one is unfinished.
	Operation string `json:"operation,omitempty"`
	// Worktrees lists the repository's other checkouts.
	Worktrees []Worktree `json:"worktrees,omitempty"`
}

// Worktree is another checkout of the same repository.
type Worktree struct {
	Path   string `json:"path"`
	Branch string `json:"branch,omitempty"`
}

// The statuses of a [Change].
const (
	Added    = "added"
	Modified = "modified"
	Deleted  = "deleted"
)

// Change is a file that differs from the checkout at arming.
type Change struct {
	// Path is slash-separated and relative to the project's root.
	Path string `json:"path"`
	// Status is "added", "modified" or "deleted".
	Status string `json:"status"`
	// Digest identifies the file as it is now. A deleted file has none.
	Digest string `json:"digest,omitempty"`
	// ByGates says that only the goal's gates have written the file.
	ByGates bool `json:"by_gates,omitempty"`

	// The rest is gathered only for handlers with [Traits.Contents].

	// Upstream says that the whole change was merged from other people's
	// commits. Such a change carries no text.
	Upstream bool `json:"upstream,omitempty"`
	// Before is the text at arming, with the changes since merged from upstream
	// applied, so that what differs in After is the agent's own work. Both are
	// UTF-8 with LF line ends.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Omitted says why there is no text: "secret", "binary", "too large" or "unreadable".
	Omitted string `json:"omitted,omitempty"`
	// Settings names what was given a new value in a config of npm, yarn or pnpm, among
	// "script-shell", "node-options", "yarn-path", "workspace", "workspaces" and "ignore-scripts".
	Settings []string `json:"settings,omitempty"`
}
