package agent

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

// adjustment is one value that a goal needs in a settings file.
type adjustment struct {
	path  string
	key   settings.Key
	value any
	why   string
}

// Prepare plans what a goal needs of an agent's settings: the hooks, if they are
// missing or broken, and a block cap that lasts maxIterations. With fix it adds
// the other safe fixes. It never grants trust or widens permissions. What it
// cannot mend, such as a file that does not parse, it leaves for preflight to report.
func (s Setup) Prepare(name string, maxIterations int, fix bool) ([]Edit, error) {
	c, err := clientNamed(name)
	if err != nil {
		return nil, err
	}
	v := s.newSurvey(c, nil)
	c.surveyHooks(v)
	c.surveyRest(v)

	var plan settings.Plan
	if err := v.planHooks(&plan); err != nil {
		return nil, err
	}
	var needed []adjustment
	if v.raiseCap != nil && v.facts.BlockCap.Blocks < maxIterations-1 {
		needed = append(needed, v.raiseCap(maxIterations))
	}
	if fix {
		needed = append(needed, v.fixes...)
	}
	for _, a := range needed {
		if err := v.planAdjustment(&plan, a); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(plan, func(e Edit) bool { return !e.Changes() }), nil
}

// planHooks mends broken entries in the person's own files where they stand,
// and adds to the user's file only if an event is still without one.
func (v *survey) planHooks(plan *settings.Plan) error {
	c := v.client
	served := map[Hook]bool{}
	for _, r := range v.registered {
		switch {
		case r.borrowed:
		case v.isSound(r):
			served[r.hook] = true
		case r.scope == UserScope || r.scope == LocalScope:
			if err := v.planRegister(plan, c, c.hooksEdit(r.path, "repair goalhost's hooks"), v.executable()); err != nil {
				return err
			}
		}
	}
	edit := c.hooksEdit(v.hooksFile(c, UserScope), "register goalhost's hooks")
	if len(*plan) > 0 || len(served) == len(c.events) || v.isDropped(edit.Path) {
		return nil
	}
	if !v.hasHooks(c, UserScope) {
		edit.Lends = c.hooksLoan(edit.Path)
	}
	return v.planRegister(plan, c, edit, v.executable())
}

// isSound reports whether an entry can be left as it is.
func (v *survey) isSound(r registered) bool {
	limit := r.value.Get("loop_limit")
	unlimited := v.client.name != cursorName || r.hook != Stop || limit.Raw == "null"
	guarded := v.client.name != geminiName || r.command == v.client.command(r.argv[0], r.hook)
	return v.flaw(r) == "" && r.timeout >= timeoutOf(r.hook) && unlimited && guarded
}

func (v *survey) isDropped(path string) bool {
	return slices.ContainsFunc(v.facts.DroppedFiles, func(d sdk.DroppedFile) bool { return d.Source == path })
}

func (v *survey) planAdjustment(plan *settings.Plan, a adjustment) error {
	if v.isDropped(a.path) {
		return nil
	}
	loan := &settings.Loan{Path: a.path, Syntax: v.client.syntax, Key: a.key}
	edit := Edit{Path: a.path, Why: a.why, Syntax: loan.Syntax, Lends: loan}
	return plan.AddJSON(edit, func(doc *settings.Document) error {
		loan.From = json.RawMessage(doc.Get(a.key...).Raw)
		err := doc.Set(a.key, a.value)
		loan.To = json.RawMessage(doc.Get(a.key...).Raw)
		return err
	})
}

// Restore plans the undoing of every applied [Setup.Prepare]. A value that
// someone has changed since stays, and so do hooks that `install` has claimed.
// An edit may change no file, and only strike a record out.
func (s Setup) Restore() ([]Edit, error) {
	return s.planRepayment(func(settings.Loan) bool { return true })
}

func (s Setup) planRepayment(due func(settings.Loan) bool) (settings.Plan, error) {
	loans, err := s.journal().Loans()
	if err != nil {
		return nil, err
	}
	var plan settings.Plan
	for _, loan := range slices.Backward(loans) {
		if !due(loan) {
			continue
		}
		if err := s.repay(&plan, loan); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (s Setup) repay(plan *settings.Plan, loan settings.Loan) error {
	if c, err := clientNamed(loan.HooksOf); err == nil {
		return s.planUnregister(plan, c, loan.Path)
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
