package setup

import (
	"path"
	"strings"

	"github.com/goalhost/goalhost/sdk"
)

// reportingCommands stand for all that the skill has an agent run as it works.
var reportingCommands = []string{"goalhost note --now x", "goalhost item verify x", "goalhost escalate x"}

func surveyClaudePermissions(v *survey) {
	p := &v.facts.Permissions
	mode, l := v.layers.lookup("permissions", "defaultMode")
	p.Mode, p.Source = mode.Str, l.path
	switch {
	case v.PermissionMode != "":
		p.Mode, p.Source = v.PermissionMode, "this session"
	case p.Mode == "" && v.Env.Get("CLAUDE_CODE_SESSION_ATTENDED") == "0":
		p.Mode = "default"
	case p.Mode == "":
		p.Mode = "auto"
	}

	change := "choose auto mode with Shift+Tab, or with `claude --permission-mode auto`"
	if off, l := v.layers.lookup("permissions", "disableAutoMode"); off.Str == "disable" {
		change = "allow Bash and Edit under permissions.allow, as disableAutoMode in " + l.path + " rules auto mode out"
		if p.Mode == "auto" {
			p.Mode, p.Source = "default", l.path
		}
	}
	switch p.Mode {
	case "auto", "bypassPermissions":
		p.Effect = sdk.PermissionRuns
	case "plan":
		p.Effect, p.Fix = sdk.PermissionReadOnly, "leave plan mode: "+change
	case "dontAsk":
		p.Effect, p.Fix = sdk.PermissionDenies, "list the tools that the work needs under permissions.allow, or "+change
	case "default", "manual", "acceptEdits":
		p.Effect, p.Fix = sdk.PermissionAsks, change
	}
	if p.Effect != sdk.PermissionReadOnly && claudeAllowsWork(v, p.Mode) {
		p.Effect, p.Fix = sdk.PermissionRuns, ""
	}
	surveyClaudeReporting(v, p)
}

// claudeAllowsWork reports whether rules let every command and edit through, whatever the mode.
func claudeAllowsWork(v *survey, mode string) bool {
	allows := func(tool string) bool {
		return claudeRule(v, "allow", func(rule string) bool { return rule == tool || rule == tool+"(*)" }) != ""
	}
	return allows("Bash") && (mode == "acceptEdits" || allows("Edit"))
}

func surveyClaudeReporting(v *survey, p *sdk.Permissions) {
	p.Reporting = sdk.PermissionRuns
	for _, command := range reportingCommands {
		covers := func(rule string) bool { return bashRuleCovers(rule, command) }
		if source := claudeRule(v, "deny", covers); source != "" {
			p.Reporting, p.ReportingSource, p.ReportingFix = sdk.PermissionDenies, source, "narrow the rule under permissions.deny that covers `goalhost`"
			return
		}
		if source := claudeRule(v, "ask", covers); source != "" {
			p.Reporting, p.ReportingSource, p.ReportingFix = sdk.PermissionAsks, source, "narrow the rule under permissions.ask that covers `goalhost`"
			return
		}
		if p.Effect != sdk.PermissionRuns && claudeRule(v, "allow", covers) == "" {
			p.Reporting, p.ReportingSource = p.Effect, p.Source
			p.ReportingFix = `add "Bash(goalhost *)" to permissions.allow in ` + v.hooksFile(v.client, LocalScope)
			if source := onlyManagedRules(v); source != "" {
				p.ReportingFix = `ask your administrator to allow "Bash(goalhost *)" in ` + source
			}
		}
	}
}

// onlyManagedRules returns the administrator's file that voids everyone else's rules, or "".
func onlyManagedRules(v *survey) string {
	if only, l := v.layers.at(managedScope).lookup("allowManagedPermissionRulesOnly"); only.Bool() {
		return l.path
	}
	return ""
}

// claudeRule returns the file of the first matching rule in a list, or "". The layers' rules add up.
func claudeRule(v *survey, list string, matches func(rule string) bool) string {
	counted := v.layers
	if onlyManagedRules(v) != "" {
		counted = counted.at(managedScope)
	}
	for _, l := range counted {
		for _, rule := range l.Get("permissions", list).Array() {
			if matches(rule.Str) {
				return l.path
			}
		}
	}
	return ""
}

// bashRuleCovers reads rules such as Bash, Bash(goalhost *) and Bash(goalhost:*).
func bashRuleCovers(rule, command string) bool {
	pattern, ok := strings.CutPrefix(rule, "Bash(")
	if !ok {
		return rule == "Bash"
	}
	pattern = strings.Replace(strings.TrimSuffix(pattern, ")"), ":*", " *", 1)
	covers, _ := path.Match(pattern, command)
	return covers
}
