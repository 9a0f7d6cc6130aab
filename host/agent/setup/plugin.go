package setup

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/agent/skill"
)

const pluginDescription = "Keeps the agent working until its goal is proved, and says why whenever a run ends any other way."

// pluginVersion is that of the folder's layout. The hooks only call the binary, so an upgrade needs no new plugin.
const pluginVersion = "1.0.0"

// InstallPlugin plans a plugin folder that has the same hooks and skill as
// [Machine.Install]. At ProjectScope it is meant to be shared, and finds goalhost on PATH.
func (m Machine) InstallPlugin(name string, scope Scope, folder string) ([]Edit, error) {
	c, err := pluginClient(name, scope)
	if err != nil {
		return nil, err
	}
	var plan settings.Plan
	for _, f := range c.pluginFiles(m.program(scope)) {
		if err := planWrite(&plan, folder, f); err != nil {
			return nil, err
		}
	}
	err = m.planRegister(&plan, c, c.hooksEdit(pluginHooksFile(folder), "register goalhost's hooks"), m.program(scope))
	return plan, err
}

// UninstallPlugin plans the removal of what [Machine.InstallPlugin] wrote.
func (m Machine) UninstallPlugin(name string, scope Scope, folder string) ([]Edit, error) {
	c, err := pluginClient(name, scope)
	if err != nil {
		return nil, err
	}
	var plan settings.Plan
	for _, f := range c.pluginFiles(programName) {
		if err := planRemove(&plan, folder, f); err != nil {
			return nil, err
		}
	}
	err = m.planUnregister(&plan, c, pluginHooksFile(folder))
	return plan, err
}

func pluginClient(name string, scope Scope) (*client, error) {
	c, err := clientAt(name, scope)
	if err == nil && c.manifests == nil {
		return nil, fmt.Errorf("goalhost has no plugin for %s; leave out --plugin-dir, or choose --agent claude or cursor", c.Title)
	}
	return c, err
}

func pluginHooksFile(folder string) string { return filepath.Join(folder, "hooks", "hooks.json") }

func (c *client) pluginFiles(program string) []file {
	readme := fmt.Sprintf("# goalhost for %s\n\n%s\n\nThe hooks call the `goalhost` binary, which is installed separately. "+
		"Type `/goalhost` and what you want finished.\n\n%s\n", c.Title, pluginDescription, skill.End)
	return append(c.manifests(), c.skill(skill.Body(program)), file{"README.md", readme})
}

type object = map[string]any

func claudeManifests() []file {
	return []file{
		jsonFile(".claude-plugin/plugin.json", pluginManifest()),
		// The folder is its own marketplace, so one path serves `marketplace add` and --plugin-dir alike.
		jsonFile(".claude-plugin/marketplace.json", object{
			"name": programName, "description": skill.Mark + ".", "owner": object{"name": programName},
			"plugins": []object{{"name": programName, "source": "./", "description": pluginDescription}},
		}),
	}
}

func cursorManifests() []file {
	manifest := pluginManifest()
	manifest["skills"], manifest["hooks"] = "./skills/", "./hooks/hooks.json"
	return []file{jsonFile(".cursor-plugin/plugin.json", manifest)}
}

func pluginManifest() object {
	return object{
		"name": programName, "version": pluginVersion, "author": object{"name": programName},
		"description": pluginDescription + " " + skill.Mark + ".",
	}
}

func jsonFile(path string, content object) file {
	data, _ := json.MarshalIndent(content, "", "  ") // strings, lists and maps always encode
	return file{path, string(data) + "\n"}
}
