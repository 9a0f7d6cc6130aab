package clients

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/goalhost/goalhost/cmd/goalhost/clients/scripted"
)

// client is how a real client is pointed at the scripted model, and run headless.
type client struct {
	name  string
	setUp func(*world)
	// permissions are the flags with which the model may run commands and edit files.
	permissions []string
	// before and after go round those flags, and the prompt comes last.
	before, after []string
	// interactive comes before the first prompt of its interface.
	interactive []string
	// cancelled is what its interface shows after Esc.
	cancelled string
}

var (
	claude  = client{name: "claude", setUp: setUpClaude, after: []string{"--output-format", "stream-json", "--verbose", "-p"}, cancelled: "Interrupted"}
	codex   = client{name: "codex", setUp: setUpCodex, permissions: []string{"-s", "workspace-write"}, before: []string{"exec", "--json"}, cancelled: "Conversation interrupted"}
	gemini  = client{name: "gemini", setUp: setUpGemini, permissions: []string{"-y"}, after: []string{"-o", "stream-json", "-p"}, interactive: []string{"-i"}, cancelled: "Request cancelled"}
	copilot = client{name: "copilot", setUp: setUpCopilot, permissions: []string{"--allow-all-tools"}, after: []string{"--output-format", "json", "-p"}, interactive: []string{"-i"}, cancelled: "Operation cancelled"}
)

// forEachClient runs a story once with each client.
func forEachClient(t *testing.T, story func(*testing.T, *world)) {
	for _, c := range []client{claude, codex, gemini, copilot} {
		t.Run(c.name, func(t *testing.T) { story(t, newWorld(t, c)) })
	}
}

// program is the client's executable.
func (w *world) program() string { return filepath.Join(w.modules, ".bin", w.client.name) }

// prompt runs the client headless on one prompt, whatever its exit code.
func (w *world) prompt(text string) outcome {
	w.t.Helper()
	return w.try(w.program(), slices.Concat(w.client.before, w.client.permissions, w.client.after, []string{text})...)
}

// claudeSettings is the user's own settings file.
const claudeSettings = "~/.claude/settings.json"

func setUpClaude(w *world) {
	const key = "scripted-model-dummy"
	w.setenv("ANTHROPIC_API_KEY="+key, "ANTHROPIC_BASE_URL="+w.url, "CLAUDE_CODE_MAX_RETRIES=0",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1")
	w.write(claudeSettings, `{"permissions": {"allow": ["Bash", "Edit", "Write"], "defaultMode": "default"}}`)
	w.write("~/.claude.json", fmt.Sprintf(`{
		"hasCompletedOnboarding": true, "theme": "dark", "hasSeenAutoDefaultNudge": true, "hasSeenAutoDefaultNotice": true,
		"customApiKeyResponses": {"approved": [%q], "rejected": []},
		"projects": {%q: {"hasTrustDialogAccepted": true}}
	}`, key, w.Project))
}

func setUpCodex(w *world) {
	w.setenv("SCRIPTED_KEY=scripted-model-dummy")
	w.write("~/.codex/config.toml", fmt.Sprintf(`model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, remote_plugin = false }
# The scratch home is in /tmp, where the sandbox would otherwise let the agent write.
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[projects.%q]
trust_level = "trusted"
`, w.url, w.Project))
}

func setUpGemini(w *world) {
	w.setenv("GEMINI_API_KEY=scripted-model-dummy", "GOOGLE_GEMINI_BASE_URL="+w.url, "GEMINI_MODEL=gemini-2.5-flash")
	w.write("~/.gemini/trustedFolders.json", fmt.Sprintf(`{%q: "TRUST_FOLDER"}`, w.Project))
	w.write("~/.gemini/settings.json", `{
		"security": {"auth": {"selectedType": "gemini-api-key"}},
		"privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
		"general": {"enableAutoUpdate": false, "maxAttempts": 1}
	}`)
}

func setUpCopilot(w *world) {
	w.setenv("COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=gpt-4.1",
		"COPILOT_PROVIDER_BASE_URL="+w.url+"/v1", "COPILOT_PROVIDER_API_KEY=scripted-model-dummy")
	w.write("~/.copilot/config.json", fmt.Sprintf(`{"trustedFolders": [%q]}`, w.Project))
}

// The recipes themselves, so that a failure elsewhere can be laid at goalhost's door.
func TestClientFollowsTheScriptWithoutGoalhost(t *testing.T) {
	forEachClient(t, func(_ *testing.T, w *world) {
		w.model.Script(scripted.Run("echo hello > greeting.txt"), scripted.Say("I have greeted you."))

		session := w.prompt("Greet me")

		w.wantText("the client's output", session.String(), "I have greeted you.")
		w.wantText("the first request", w.model.Requests()[0].Text(), "Greet me")
		w.wantText("the file", w.read("greeting.txt"), "hello")
	})
}
