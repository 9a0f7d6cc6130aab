// Package records writes the files in a project that people and the agent
// read: a goal's brief, its ledger's copy and its logs. Nothing here decides
// anything, so the agent may delete them all. Every write stays inside the
// checkout, whatever links a repository holds.
package records

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// Folder holds each goal's files, and hides them from git.
const Folder = ".goalhost/goals"

// keptTurns is how many turns keep their gates' logs.
const keptTurns = 20

// Goal is one goal's files in one checkout.
type Goal struct {
	Root, ID string
	// Named is the folder that the user chose for brief.md and ledger.md, relative to Root.
	Named string
}

func (g Goal) private(parts ...string) string {
	return filepath.Join(Folder, g.ID, filepath.Join(parts...))
}

func (g Goal) readable(name string) string { return filepath.Join(cmp.Or(g.Named, Folder), g.ID, name) }

// BriefPath is the absolute path of brief.md.
func (g Goal) BriefPath() string { return filepath.Join(g.Root, g.readable("brief.md")) }

// LedgerPath is the absolute path of ledger.md.
func (g Goal) LedgerPath() string { return filepath.Join(g.Root, g.readable("ledger.md")) }

// WriteBrief replaces brief.md.
func (g Goal) WriteBrief(content string) error { return write(g.Root, g.readable("brief.md"), content) }

// WriteReport replaces report.html, and returns its absolute path.
func (g Goal) WriteReport(page string) (string, error) {
	name := g.readable("report.html")
	return filepath.Join(g.Root, name), write(g.Root, name, page)
}

// WriteLedger replaces ledger.md.
func (g Goal) WriteLedger(content string) error {
	return write(g.Root, g.readable("ledger.md"), content)
}

// AppendLedger adds to ledger.md, and fails if that is missing.
func (g Goal) AppendLedger(entry string) error {
	root, err := os.OpenRoot(g.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	name := g.readable("ledger.md")
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return cmp.Or(err, fs.ErrInvalid)
	}
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = f.WriteString(entry)
	return errors.Join(err, f.Close())
}

// TurnLogs makes the folder for a turn's logs, and removes those of a turn long past.
func (g Goal) TurnLogs(iteration int) (string, error) {
	if iteration > keptTurns {
		remove(g.Root, g.private("logs", strconv.Itoa(iteration-keptTurns)))
	}
	return g.Logs(strconv.Itoa(iteration))
}

// Logs makes a folder for gates' logs, and returns its absolute path.
func (g Goal) Logs(name string) (string, error) {
	dir := g.private("logs", name)
	return filepath.Join(g.Root, dir), within(g.Root, dir, func(*os.Root) error { return nil })
}

// RemoveLogs deletes the logs of all turns.
func (g Goal) RemoveLogs() { remove(g.Root, g.private("logs")) }

// Remove deletes the goal's files, except those in a folder that the user named.
func (g Goal) Remove() { remove(g.Root, g.private()) }

// within makes dir and the ignore rule, and calls do with the checkout.
func within(checkout, dir string, do func(*os.Root) error) error {
	root, err := os.OpenRoot(checkout)
	if err != nil {
		return err
	}
	defer root.Close()
	const ignore = Folder + "/.gitignore"
	if _, err := root.Lstat(ignore); err != nil {
		if err := errors.Join(root.MkdirAll(Folder, 0o755), root.WriteFile(ignore, []byte("*\n"), 0o644)); err != nil {
			return err
		}
	}
	if err := root.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return do(root)
}

// write replaces a file whole, so that a reader never sees a part, and a link in its place is not followed.
func write(checkout, name, content string) error {
	return within(checkout, filepath.Dir(name), func(root *os.Root) error {
		temporary := filepath.Join(Folder, ".writing-"+strconv.Itoa(os.Getpid()))
		_ = root.Remove(temporary)
		if err := root.WriteFile(temporary, []byte(content), 0o644); err != nil {
			return err
		}
		return root.Rename(temporary, name)
	})
}

func remove(checkout, name string) {
	if root, err := os.OpenRoot(checkout); err == nil {
		_ = root.RemoveAll(name)
		_ = root.Close()
	}
}
