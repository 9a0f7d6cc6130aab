package setup

import (
	"path/filepath"
	"runtime"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/sdk"
)

var copilot = client{
	Client: &agent.Copilot, projectFolder: ".github", hooksFile: "hooks/goalhost.json",
	syntax: settings.JSON, versioned: true, entry: copilotEntry,
	timeoutUnit: time.Second, defaultTimeout: 30 * time.Second,
	skill: skillFile, skillPrefix: "/",
	surveyHooks: surveyCopilotHooks, surveyRest: surveyCopilot,
}

func copilotEntry(hook agent.Hook, command string) hookEntry {
	entry := hookEntry{Type: "command", Bash: command, TimeoutSec: seconds(timeoutOf(hook))}
	if runtime.GOOS == "windows" {
		entry.Bash, entry.PowerShell = "", command
	}
	return entry
}

func surveyCopilotHooks(v *survey) {
	for _, scope := range []Scope{UserScope, ProjectScope} {
		hooks := v.load(v.hooksFile(v.client, scope), scope)
		v.scan(v.client, hooks)
		if hooks.Get("disableAllHooks").Bool() {
			v.disable("disableAllHooks", hooks.path, "remove it")
		}
	}
	v.borrow(ProjectScope, LocalScope)

	project, user := filepath.Join(v.folder(v.client, ProjectScope), "copilot"), v.folder(v.client, UserScope)
	for _, l := range []layer{
		{path: filepath.Join(project, "settings.local.json"), scope: LocalScope},
		{path: filepath.Join(project, "settings.json"), scope: ProjectScope},
		{path: filepath.Join(user, "settings.json"), scope: UserScope},
		{path: filepath.Join(user, "config.json"), scope: UserScope},
	} {
		l.Document, _ = v.read(l.path, settings.JSONWithComments)
		v.layers = append(v.layers, l)
	}
	if off, l := v.layers.lookup("disableAllHooks"); off.Bool() {
		v.disable("disableAllHooks", l.path, "remove it")
	}
}

func surveyCopilot(v *survey) {
	v.facts.BlockCap = &sdk.BlockCap{Blocks: agent.CopilotCap, Fix: "use `goalhost run --agent copilot`, which has no cap, or arm with --max-iterations 9"}

	allowAll := v.Env.Get("COPILOT_ALLOW_ALL") == "true"
	config := v.layers[len(v.layers)-1]
	trusted := allowAll || v.Env.Get("GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS") == "true"
	for _, folder := range config.Get("trustedFolders").Array() {
		trusted = trusted || within(v.Dir, folder.Str)
	}
	if !trusted && v.onlyInProject() {
		v.distrust(sdk.Untrusted{
			What: "the folder " + v.Project, Source: config.path, Silent: true,
			Fix: "start `copilot` there and trust the folder for good, or run `goalhost install --agent copilot`, as the user's hooks need no trust",
		})
	}

	switch fix := "start Copilot with `--allow-all-tools`; goalhost cannot see that flag"; {
	case allowAll:
		v.facts.Permissions = sdk.Permissions{Mode: "allow-all", Source: "COPILOT_ALLOW_ALL", Effect: sdk.PermissionRuns, Reporting: sdk.PermissionRuns}
	case !v.insideSession:
		v.facts.Permissions = sdk.Permissions{
			Mode: "default", Effect: sdk.PermissionAsks, Fix: fix,
			Reporting: sdk.PermissionAsks, ReportingFix: "start Copilot with `--allow-tool 'shell(goalhost:*)'`",
		}
	}

	v.addSkillFolders(".agents", claude.Folder)
	v.addBuiltIn("", "autopilot clear compact delegate diff goal help init model plan resume review skills usage")
}
