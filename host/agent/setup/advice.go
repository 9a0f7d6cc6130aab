package setup

import (
	"fmt"
	"slices"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/shell"
)

// Advice lists what still keeps an agent from running the hooks just installed.
func (m Machine) Advice(name string) []string {
	facts := m.Facts(name, nil)
	var advice []string
	for _, dropped := range facts.DroppedFiles {
		advice = append(advice, fmt.Sprintf("%s ignores %s (line %d: %s); mend it.", facts.Title, dropped.Source, dropped.Line, dropped.Problem))
	}
	if facts.HooksDisabledBy != "" {
		advice = append(advice, fmt.Sprintf("Hooks are switched off by %s; %s.", facts.HooksDisabledBy, facts.HooksDisabledFix))
	}
	for _, r := range facts.Registrations {
		if r.Problem != "" {
			advice = append(advice, fmt.Sprintf("The hook in %s cannot run: %s.", r.Source, r.Problem))
		}
	}
	for _, u := range facts.Untrusted {
		if u.Silent {
			advice = append(advice, fmt.Sprintf("%s does not trust %s yet; %s.", facts.Title, u.What, u.Fix))
		}
	}
	return advice
}

// RegisteredIn lists the files from which an agent would run goalhost's hooks here.
func (m Machine) RegisteredIn(name string) []string {
	c, err := clientNamed(name)
	if err != nil {
		return nil
	}
	v := m.newSurvey(c, nil)
	c.surveyHooks(v)
	var paths []string
	for _, r := range v.registered {
		if !r.borrowed {
			paths = append(paths, r.path)
		}
	}
	return slices.Compact(paths)
}

// PluginAdvice says how to load the folder that [Machine.InstallPlugin] wrote.
func PluginAdvice(name, folder string) string {
	if name == agent.Claude.Name {
		return fmt.Sprintf("Load it with: claude plugin marketplace add %s && claude plugin install goalhost@goalhost", shell.Quote(folder))
	}
	return fmt.Sprintf("Load it with: %s --plugin-dir %s", cursor.Program, shell.Quote(folder))
}
