package agent

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/agent/settings"
)

// Install plans the hooks and the /goalhost skill for an agent. An edit that
// changes nothing still tells `disarm --remove` that the hooks are to stay.
func (s Setup) Install(name string, scope Scope) ([]Edit, error) {
	c, err := clientAt(name, scope)
	if err != nil {
		return nil, err
	}
	if err := checkLasting(s.program(scope)); err != nil {
		return nil, err
	}
	var plan settings.Plan
	hooks := c.hooksEdit(s.hooksFile(c, scope), "register goalhost's hooks")
	hooks.Settles = c.hooksLoan(hooks.Path)
	if err := s.planRegister(&plan, c, hooks, s.program(scope)); err != nil {
		return nil, err
	}
	// A skill in the project may be committed at either scope, so it names no path.
	program := programName
	if scope == UserScope {
		program = s.executable()
	}
	err = planWrite(&plan, s.folder(c, scope), c.skill(skillBody(program)))
	return plan, err
}

// Uninstall plans the removal of what Install wrote, and of what arming changed
// in the same file. It touches no goal.
func (s Setup) Uninstall(name string, scope Scope) ([]Edit, error) {
	c, err := clientAt(name, scope)
	if err != nil {
		return nil, err
	}
	path := s.hooksFile(c, scope)
	plan, err := s.planRepayment(func(loan settings.Loan) bool { return loan.Path == path && loan.HooksOf == "" })
	if err != nil {
		return nil, err
	}
	if err := s.planUnregister(&plan, c, path); err != nil {
		return nil, err
	}
	if other := otherSkillScope(scope); c.name == claudeName && other != "" && s.hasHooks(c, other) {
		return plan, nil
	}
	err = planRemove(&plan, s.folder(c, scope), c.skill(""))
	return plan, err
}

// otherSkillScope returns the scope that shares its folder, and so its skill, with this one.
func otherSkillScope(scope Scope) Scope {
	return map[Scope]Scope{ProjectScope: LocalScope, LocalScope: ProjectScope}[scope]
}

func (s Setup) hasHooks(c *client, scope Scope) bool {
	content, _ := settings.Read(s.hooksFile(c, scope))
	doc, err := settings.Parse(content.Text, c.syntax)
	return err == nil && len(s.ownEntries(c, doc)) > 0
}

// checkLasting refuses the binary of `go run`, which Go deletes.
func checkLasting(program string) error {
	if strings.Contains(filepath.ToSlash(program), "/go-build") {
		return fmt.Errorf("%s is a temporary build, so its hooks would stop working; run `go install ./cmd/goalhost` and use that binary", program)
	}
	return nil
}

func (c *client) hooksEdit(path, why string) Edit {
	return Edit{Path: path, Why: why, Syntax: c.syntax}
}

func (c *client) hooksLoan(path string) *settings.Loan {
	return &settings.Loan{Path: path, Syntax: c.syntax, HooksOf: c.name}
}

func (s Setup) planRegister(plan *settings.Plan, c *client, edit Edit, program string) error {
	return plan.AddJSON(edit, func(doc *settings.Document) error { return s.register(c, doc, program) })
}

func (s Setup) planUnregister(plan *settings.Plan, c *client, path string) error {
	edit := c.hooksEdit(path, "remove goalhost's hooks")
	edit.Undoes, edit.Settles = true, c.hooksLoan(path)
	return plan.AddJSON(edit, func(doc *settings.Document) error {
		c.unregister(doc, s.ownEntries(c, doc))
		return nil
	})
}

// file is one that goalhost writes whole. Its path is slash-separated, inside some folder.
type file struct{ path, text string }

// ownMark is in every such file, so that one of the person's own is never replaced or removed.
const ownMark = "Written by `goalhost install`"

func (f file) edit(folder, verb string) Edit {
	return Edit{Path: filepath.Join(folder, filepath.FromSlash(f.path)), Why: verb + " " + f.path}
}

func planWrite(plan *settings.Plan, folder string, f file) error {
	return plan.Add(f.edit(folder, "write"), func(before settings.Content) (settings.Content, error) {
		switch {
		case before.Exists && !strings.Contains(before.Text, ownMark):
			return before, errors.New("goalhost did not write it; rename or remove it and try again")
		case strings.ReplaceAll(before.Text, "\r\n", "\n") == f.text:
			return before, nil
		}
		return settings.Content{Text: f.text, Exists: true}, nil
	})
}

func planRemove(plan *settings.Plan, folder string, f file) error {
	return plan.Add(f.edit(folder, "remove"), func(before settings.Content) (settings.Content, error) {
		if !strings.Contains(before.Text, ownMark) {
			return before, nil
		}
		return settings.Content{}, nil
	})
}
