package setup

import (
	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/agent/skill"
)

// Install plans the hooks and the /goalhost skill for an agent. An edit that
// changes nothing still tells `disarm --remove` that the hooks are to stay.
func (m Machine) Install(name string, scope Scope) ([]Edit, error) {
	c, err := clientAt(name, scope)
	if err != nil {
		return nil, err
	}
	var plan settings.Plan
	hooks := c.hooksEdit(m.hooksFile(c, scope), "register goalhost's hooks")
	hooks.Settles = c.hooksLoan(hooks.Path)
	if err := m.planRegister(&plan, c, hooks, m.program(scope)); err != nil {
		return nil, err
	}
	// A skill in the project may be committed at either scope, so it names no path.
	program := programName
	if scope == UserScope {
		program = m.executable()
	}
	err = planWrite(&plan, m.folder(c, scope), c.skill(skill.Body(program)))
	return plan, err
}

// Uninstall plans the removal of what Install wrote, and of what arming changed
// in the same file. It touches no goal.
func (m Machine) Uninstall(name string, scope Scope) ([]Edit, error) {
	c, err := clientAt(name, scope)
	if err != nil {
		return nil, err
	}
	path := m.hooksFile(c, scope)
	plan, err := m.planRepayment(func(loan settings.Loan) bool { return loan.Path == path && loan.HooksOf == "" })
	if err != nil {
		return nil, err
	}
	if err := m.planUnregister(&plan, c, path); err != nil {
		return nil, err
	}
	if other := otherSkillScope(scope); c.Name == agent.Claude.Name && other != "" && m.hasHooks(c, other) {
		return plan, nil
	}
	err = planRemove(&plan, m.folder(c, scope), c.skill(""))
	return plan, err
}

// otherSkillScope returns the scope that shares its folder, and so its skill, with this one.
func otherSkillScope(scope Scope) Scope {
	return map[Scope]Scope{ProjectScope: LocalScope, LocalScope: ProjectScope}[scope]
}

func (m Machine) hasHooks(c *client, scope Scope) bool {
	content, _ := settings.Read(m.hooksFile(c, scope))
	doc, err := settings.Parse(content.Text, c.syntax)
	return err == nil && len(m.ownEntries(c, doc)) > 0
}

func (c *client) hooksEdit(path, why string) Edit {
	return Edit{Path: path, Why: why, Syntax: c.syntax}
}

func (c *client) hooksLoan(path string) *settings.Loan {
	return &settings.Loan{Path: path, Syntax: c.syntax, HooksOf: c.Name}
}

func (m Machine) planRegister(plan *settings.Plan, c *client, edit Edit, program string) error {
	if err := checkLasting(program); err != nil {
		return err
	}
	return plan.AddJSON(edit, func(doc *settings.Document) error { return m.register(c, doc, program) })
}

func (m Machine) planUnregister(plan *settings.Plan, c *client, path string) error {
	edit := c.hooksEdit(path, "remove goalhost's hooks")
	edit.Undoes, edit.Settles = true, c.hooksLoan(path)
	return plan.AddJSON(edit, func(doc *settings.Document) error {
		c.unregister(doc, m.ownEntries(c, doc))
		return nil
	})
}
