package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/agent/settings"
)

// What comes with Claude Code: skills that its model can invoke, and commands that only a person can type.
const (
	claudeSkills = "claude-api code-review dataviz fewer-permission-prompts init keybindings-help loop plugin-authoring " +
		"run security-review simplify update-config workflow-authoring"
	claudeCommands = "add-dir agents batch clear compact config context cost debug deep-research doctor effort exit export " +
		"goal help hooks insights login logout mcp memory model permissions plan plugin recap rename resume rewind status usage verify"
)

func surveyClaudeSkills(v *survey) {
	folders := []string{filepath.Join(claudeManagedFolder(v), v.client.Folder), v.folder(v.client, UserScope)}
	for _, dir := range upTo(claudeStartFolder(v), v.Project) {
		folders = append(folders, filepath.Join(dir, v.client.Folder))
	}
	for _, folder := range folders {
		v.addSkills(skillsIn(filepath.Join(folder, "skills"))...)
		v.addSkills(commandsIn(filepath.Join(folder, "commands"), ".md")...)
	}
	for _, plugin := range claudePlugins(v, "") {
		for _, skill := range append(skillsIn(filepath.Join(plugin.folder, "skills")), commandsIn(filepath.Join(plugin.folder, "commands"), ".md")...) {
			qualified := skill
			qualified.Name = plugin.name + ":" + skill.Name
			v.addSkills(qualified, skill)
		}
	}
	v.addBuiltIn(claudeSkills, claudeCommands)

	for i, skill := range v.facts.Skills {
		denies := func(rule string) bool {
			return slices.Contains([]string{"Skill", "Skill(" + skill.Name + ")", "Skill(" + skill.Name + " *)", "Skill(" + skill.Name + ":*)"}, rule)
		}
		if source := claudeRule(v, "deny", denies); source != "" && skill.ModelInvocable {
			v.facts.Skills[i].ModelInvocable, v.facts.Skills[i].Why = false, "a rule under permissions.deny in "+source+" covers it"
		}
	}
}

type claudePlugin struct{ name, folder string }

// claudePlugins lists the enabled plugins, or only those of one name.
func claudePlugins(v *survey, only string) []claudePlugin {
	var ids []string
	for _, l := range v.layers {
		for id := range l.Get("enabledPlugins").Map() {
			if enabled, _ := v.layers.lookup("enabledPlugins", id); enabled.Bool() && (only == "" || strings.HasPrefix(id, only+"@")) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	var plugins []claudePlugin
	for _, id := range slices.Compact(ids) {
		name, market, _ := strings.Cut(id, "@")
		if folder := claudePluginFolder(v, name, market); folder != "" {
			plugins = append(plugins, claudePlugin{name, folder})
		}
	}
	return plugins
}

// claudePluginFolder is the source folder for a local marketplace's plugin, and the client's copy for any other.
func claudePluginFolder(v *survey, name, market string) string {
	if local, _ := v.layers.lookup("extraKnownMarketplaces", market, "source", "path"); filepath.IsAbs(local.Str) {
		listing, _ := v.read(filepath.Join(local.Str, ".claude-plugin", "marketplace.json"), settings.JSON)
		for _, plugin := range listing.Get("plugins").Array() {
			if source := plugin.Get("source").Str; plugin.Get("name").Str == name && source != "" {
				return filepath.Join(local.Str, source)
			}
		}
	}
	installed, _ := v.read(filepath.Join(v.folder(v.client, UserScope), "plugins", "installed_plugins.json"), settings.JSON)
	return installed.Get("plugins", name+"@"+market, "0", "installPath").Str
}
