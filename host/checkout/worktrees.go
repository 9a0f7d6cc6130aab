package checkout

import "github.com/goalhost/goalhost/sdk"

// Worktrees lists the repository's other checkouts. It starts no process.
func (c Checkout) Worktrees() []sdk.Worktree {
	if dirs, ok := gitDirsOf(c.Root); ok {
		return dirs.otherWorktrees(c.Root)
	}
	return nil
}
