package setup

import (
	"encoding/json"
	"slices"

	"github.com/goalhost/goalhost/host/agent"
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
func (m Machine) Prepare(name string, maxIterations int, fix bool) ([]Edit, error) {
	c, err := clientNamed(name)
	if err != nil {
		return nil, err
	}
	v := m.newSurvey(c, nil)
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
	served := map[agent.Hook]bool{}
	for _, r := range v.registered {
		switch {
		case r.borrowed:
		case v.isSound(r):
			served[r.Hook] = true
		case r.scope == UserScope || r.scope == LocalScope:
			if err := v.planRegister(plan, c, c.hooksEdit(r.path, "repair goalhost's hooks"), v.executable()); err != nil {
				return err
			}
		}
	}
	edit := c.hooksEdit(v.hooksFile(c, UserScope), "register goalhost's hooks")
	if len(*plan) > 0 || len(served) == len(c.Events) || v.isDropped(edit.Path) {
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
	unlimited := v.client.Name != agent.Cursor.Name || r.Hook != agent.Stop || limit.Raw == "null"
	guarded := v.client.Name != agent.Gemini.Name || r.command == v.client.command(r.argv[0], r.Hook)
	return v.flaw(r) == "" && r.timeout >= timeoutOf(r.Hook) && unlimited && guarded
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
