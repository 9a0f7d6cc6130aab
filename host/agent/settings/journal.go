package settings

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
)

const journalVersion = 1

// Journal remembers what goalhost did to settings files. It lives, with the
// backups, in a private folder: beside the file, a copy of its secrets could be committed.
type Journal struct{ Dir string }

type records struct {
	Version int `json:"version"`
	// Files are named by where their symbolic links lead.
	Files map[string]record `json:"files"`
	Loans []Loan            `json:"loans,omitempty"`
	// Folders were made by goalhost, and go when it leaves them empty.
	Folders []string `json:"folders,omitempty"`
}

// record covers a run of goalhost's own writes to one file.
type record struct {
	// Original is the backup from before the run, or "" if there was no file.
	Original string `json:"original,omitempty"`
	// Written is the digest of the last write; any other content ends the run.
	Written string `json:"written"`
}

func (j Journal) path() string { return filepath.Join(j.Dir, "journal.json") }

// Loans lists the changes that goalhost has yet to take back, oldest first.
func (j Journal) Loans() ([]Loan, error) {
	all, err := j.load()
	return all.Loans, err
}

func (j Journal) load() (records, error) {
	all := records{Version: journalVersion}
	content, err := Read(j.path())
	if err != nil {
		return all, err
	}
	if content.Exists {
		if err := json.Unmarshal([]byte(content.Text), &all); err != nil {
			return all, fmt.Errorf("%s is damaged (%w); delete it, which only forgets what `disarm --remove` would put back", j.path(), err)
		}
	}
	if all.Version > journalVersion {
		return all, fmt.Errorf("%s was written by a newer goalhost; upgrade this one", j.path())
	}
	if all.Files == nil {
		all.Files = map[string]record{}
	}
	return all, nil
}

func (j Journal) save(all records) error {
	data, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return j.writePrivate(j.path(), string(data)+"\n")
}

// backUp names a copy by its content, so that repeating a change adds none.
func (j Journal) backUp(path, text string) (string, error) {
	name := digest(path + "\x00" + text)[:12] + "-" + filepath.Base(path)
	backup := filepath.Join(j.Dir, "backups", name)
	return backup, j.writePrivate(backup, text)
}

func (j Journal) writePrivate(path, text string) error {
	if err := write(path, text, 0o700, 0o600); err != nil {
		return j.unwritable(err)
	}
	return nil
}

func (j Journal) unwritable(err error) error {
	return fmt.Errorf("cannot keep a backup of the settings: %w; make %s writable", err, j.Dir)
}

// lend keeps the first value of a key that is changed twice, unless a person changed it between.
func (r *records) lend(loan Loan) {
	i := slices.IndexFunc(r.Loans, loan.same)
	if i < 0 {
		r.Loans = append(r.Loans, loan)
		return
	}
	if string(r.Loans[i].To) == string(loan.From) {
		loan.From = r.Loans[i].From
	}
	r.Loans[i] = loan
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
