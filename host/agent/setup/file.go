package setup

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/agent/skill"
)

// file is one that goalhost writes whole. Its path is slash-separated, inside some folder.
type file struct{ path, text string }

func (f file) edit(folder, verb string) Edit {
	return Edit{Path: filepath.Join(folder, filepath.FromSlash(f.path)), Why: verb + " " + f.path}
}

func planWrite(plan *settings.Plan, folder string, f file) error {
	return plan.Add(f.edit(folder, "write"), func(before settings.Content) (settings.Content, error) {
		switch {
		case before.Exists && !strings.Contains(before.Text, skill.Mark):
			return before, errors.New("goalhost did not write it; rename or remove it and try again")
		case strings.ReplaceAll(before.Text, "\r\n", "\n") == f.text:
			return before, nil
		}
		return settings.Content{Text: f.text, Exists: true}, nil
	})
}

func planRemove(plan *settings.Plan, folder string, f file) error {
	return plan.Add(f.edit(folder, "remove"), func(before settings.Content) (settings.Content, error) {
		if !strings.Contains(before.Text, skill.Mark) {
			return before, nil
		}
		return settings.Content{}, nil
	})
}
