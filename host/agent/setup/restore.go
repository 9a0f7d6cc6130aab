package setup

import (
	"fmt"
	"slices"

	"github.com/goalhost/goalhost/host/agent/settings"
)

// Restore plans the undoing of every applied [Machine.Prepare]. A value that
// someone has changed since stays, and so do hooks that `install` has claimed.
// An edit may change no file, and only strike a record out.
func (m Machine) Restore() ([]Edit, error) {
	return m.planRepayment(func(settings.Loan) bool { return true })
}

func (m Machine) planRepayment(due func(settings.Loan) bool) (settings.Plan, error) {
	loans, err := m.journal().Loans()
	if err != nil {
		return nil, err
	}
	var plan settings.Plan
	for _, loan := range slices.Backward(loans) {
		if !due(loan) {
			continue
		}
		if err := m.repay(&plan, loan); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (m Machine) repay(plan *settings.Plan, loan settings.Loan) error {
	if c, err := clientNamed(loan.HooksOf); err == nil {
		return m.planUnregister(plan, c, loan.Path)
	}
	edit := Edit{Path: loan.Path, Why: fmt.Sprintf("put %s back", loan.Key), Syntax: loan.Syntax, Undoes: true, Settles: &loan}
	return plan.AddJSON(edit, func(doc *settings.Document) error {
		switch {
		case doc.Get(loan.Key...).Raw != string(loan.To):
			return nil
		case len(loan.From) > 0:
			return doc.Set(loan.Key, loan.From)
		}
		doc.Prune(loan.Key)
		return nil
	})
}
