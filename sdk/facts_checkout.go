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

// Change is a file that differs from the checkout at arming.
type Change struct {
	Path string `json:"path"`
	// Status is "added", "modified" or "deleted".
	Status string `json:"status"`
}
