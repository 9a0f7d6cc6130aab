package settings

import (
	"encoding/json"
	"fmt"
)

// Change turns a file's content into what it should be.
type Change func(Content) (Content, error)

// Edit is a planned change to one file. Planning writes nothing.
type Edit struct {
	Path string
	// Why says what the edit is for, such as "register goalhost's hooks".
	Why           string
	Syntax        Syntax
	Before, After Content
	// Backup is where [Journal.Apply] saved the file first.
	Backup string

	// Lends is set on an edit that is meant to be taken back, and Settles on
	// one after which a loan no longer stands.
	Lends, Settles *Loan
	// Undoes marks an edit that takes goalhost's changes out, so that the file
	// is put back as it first was if nothing else differs.
	Undoes bool

	change Change
}

// Loan is a change that goalhost made for a goal, and owes back.
type Loan struct {
	Path   string `json:"path"`
	Syntax Syntax `json:"syntax"`
	// HooksOf names the agent whose hooks were registered, if that was the change.
	HooksOf string `json:"hooks_of,omitempty"`
	// Otherwise Key was changed From a value, or from none, To another.
	Key  Key             `json:"key,omitempty"`
	From json.RawMessage `json:"from,omitempty"`
	To   json.RawMessage `json:"to,omitempty"`
}

func (l Loan) same(other Loan) bool {
	return l.Path == other.Path && l.HooksOf == other.HooksOf && l.Key.String() == other.Key.String()
}

// Changes reports whether the edit alters its file.
func (e Edit) Changes() bool { return e.Before != e.After }

// Plan is a list of edits, each made to the files as the earlier ones leave them.
type Plan []Edit

// Read returns a file as the plan would leave it.
func (p Plan) Read(path string) (Content, error) {
	for i := len(p) - 1; i >= 0; i-- {
		if p[i].Path == path {
			return p[i].After, nil
		}
	}
	return Read(path)
}

// Add works out what a change does to e's file, and appends e.
func (p *Plan) Add(e Edit, change Change) (err error) {
	e.change = change
	if e.Before, err = p.Read(e.Path); err != nil {
		return err
	}
	if e.After, err = e.apply(e.Before); err != nil {
		return err
	}
	*p = append(*p, e)
	return nil
}

// AddJSON is [Plan.Add] for a change to a document.
func (p *Plan) AddJSON(e Edit, change func(*Document) error) error {
	return p.Add(e, func(before Content) (Content, error) {
		after, err := changeJSON(before, e.Syntax, change)
		if err != nil {
			return before, fmt.Errorf("%w; mend the file and try again", err)
		}
		return after, nil
	})
}

func changeJSON(before Content, syntax Syntax, change func(*Document) error) (Content, error) {
	doc, err := Parse(before.Text, syntax)
	if err != nil {
		return before, err
	}
	was := doc.String()
	if err := change(doc); err != nil || doc.String() == was {
		return before, err
	}
	return Content{Text: doc.String(), Exists: true}, nil
}

func (e Edit) apply(before Content) (Content, error) {
	after, err := e.change(before)
	if err != nil {
		return before, fmt.Errorf("%s was left alone: %w", e.Path, err)
	}
	return after, nil
}
