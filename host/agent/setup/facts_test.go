package setup

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/atomicfile"
	"github.com/goalhost/goalhost/host/env"
)

// machine is a scratch home, project and /etc, with a stand-in for the binary.
type machine struct {
	Machine
	t *testing.T
}

// newMachine writes files, named from the machine's root, in which $ROOT stands for that root.
func newMachine(t *testing.T, files map[string]string) machine {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the administrator's paths here are Linux's")
	}
	root := t.TempDir()
	m := machine{Machine{
		Env: env.Env{"HOME=" + root + "/home", "PATH=" + root + "/bin"}, Dirs: env.Dirs{State: root + "/state"},
		Project: root + "/project", Executable: root + "/bin/goalhost", systemRoot: root,
	}, t}
	m.write("bin/goalhost", "#!/bin/sh\n")
	m.write("project/sub/file", "")
	for name, text := range files {
		m.write(name, text)
	}
	return m
}

func (m machine) write(name, text string) {
	m.t.Helper()
	path := filepath.Join(m.systemRoot, name)
	m.must(os.MkdirAll(filepath.Dir(path), 0o755))
	m.must(atomicfile.Write(path, []byte(strings.ReplaceAll(text, "$ROOT", m.systemRoot)), 0o755))
}

func (m machine) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(m.systemRoot, name))
	return string(data)
}

func (m machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m machine) apply(edits []Edit, err error) []Edit {
	m.t.Helper()
	m.must(err)
	m.must(m.Apply(edits))
	return edits
}

// want checks facts, each given as PATH=TEXT, of which the fact must hold TEXT, or be absent if there is none.
func (m machine) want(name string, pending []Edit, facts ...string) {
	m.t.Helper()
	data, _ := json.Marshal(m.Facts(name, pending))
	for _, fact := range facts {
		i := strings.LastIndexByte(fact, '=')
		got, want := gjson.GetBytes(data, fact[:i]).String(), fact[i+1:]
		if !strings.Contains(got, want) || want == "" && got != "" {
			m.t.Errorf("%s is %q, want %q", fact[:i], got, want)
		}
	}
}

const (
	userSettings    = "home/.claude/settings.json"
	projectSettings = "project/.claude/settings.json"
	localSettings   = "project/.claude/settings.local.json"
	managedSettings = "etc/claude-code/managed-settings.json"
	hooksOff        = `{"disableAllHooks": true}`
)

func stopHook(command string) string {
	return fmt.Sprintf(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": %q}]}]}}`, command)
}

func TestFacts(t *testing.T) {
	type files = map[string]string
	for name, c := range map[string]struct {
		agent, dir, env string
		files           files
		want            []string
	}{
		"nothing set": {want: []string{"registered=false", "block_cap.blocks=8", "permissions.effect=runs", "untrusted.0.silent=false"}},
		"written by hand": {
			files: files{userSettings: stopHook(`"$HOME/../bin/goalhost" hook stop`)},
			want:  []string{"registered=true", "registrations.0.timeout_seconds=600", "registrations.0.problem="},
		},
		"someone's wrapper": {files: files{userSettings: stopHook("goalhost hook stop; touch x")}, want: []string{"registrations="}},
		"binary gone":       {files: files{userSettings: stopHook("/gone/goalhost hook stop")}, want: []string{"registered=false", "registrations.0.problem=is missing"}},
		"binary broken":     {files: files{userSettings: stopHook("goalhost hook stop"), "bin/goalhost": "#!/bin/sh\nexit 3"}, want: []string{"registrations.0.problem=exit status 3"}},
		"a repository's own binary is not run": {
			files: files{projectSettings: stopHook("$ROOT/project/goalhost hook stop"), "project/goalhost": "#!/bin/sh\nexit 3"},
			want:  []string{"registrations.0.problem=was not tried"},
		},
		"hooks off":             {files: files{projectSettings: hooksOff}, want: []string{"hooks_disabled_by=project/.claude/settings.json"}},
		"hooks back on":         {files: files{userSettings: hooksOff, localSettings: `{"disableAllHooks": false}`}, want: []string{"hooks_disabled_by="}},
		"subfolder skips root":  {dir: "sub", files: files{projectSettings: hooksOff}, want: []string{"hooks_disabled_by="}},
		"subfolder keeps local": {dir: "sub", files: files{localSettings: hooksOff}, want: []string{"hooks_disabled_by=settings.local.json"}},
		"config folder":         {env: "CLAUDE_CONFIG_DIR=$ROOT/c", files: files{"c/settings.json": hooksOff}, want: []string{"hooks_disabled_by=/c/settings.json"}},
		"managed only":          {files: files{"etc/claude-code/managed-settings.d/1.json": `{"allowManagedHooksOnly": true}`}, want: []string{"hooks_disabled_by=allowManagedHooksOnly"}},
		"managed only by user":  {files: files{userSettings: `{"allowManagedHooksOnly": true}`}, want: []string{"hooks_disabled_by="}},
		"dropped whole":         {files: files{projectSettings: "{\"disableAllHooks\": true,\n\"model\": 5}"}, want: []string{"dropped_files.0.line=2", "hooks_disabled_by="}},
		"parent trusted":        {files: files{"home/.claude.json": `{"projects": {"$ROOT": {"hasTrustDialogAccepted": true}}}`}, want: []string{"untrusted="}},
		"plan mode":             {files: files{localSettings: `{"permissions": {"defaultMode": "plan", "allow": ["Bash", "Edit"]}}`}, want: []string{"permissions.effect=read-only"}},
		"only reports allowed": {
			files: files{userSettings: `{"permissions": {"defaultMode": "manual", "allow": ["Bash(goalhost:*)"]}}`},
			want:  []string{"permissions.effect=asks", "permissions.reporting=runs"},
		},
		"exact rule is too narrow": {files: files{userSettings: `{"permissions": {"defaultMode": "dontAsk", "allow": ["Bash(goalhost status)"]}}`}, want: []string{"permissions.reporting=denies"}},
		"reports denied":           {files: files{projectSettings: `{"permissions": {"deny": ["Bash(goalhost escalate *)"]}}`}, want: []string{"permissions.reporting=denies"}},
		"live mode": {
			env: "CLAUDE_CODE_SESSION_ID=s", files: files{"home/.claude/projects/p/s.jsonl": `{"permissionMode":"plan"}` + "\n"},
			want: []string{"permissions.effect=read-only", "untrusted="},
		},
		"cap off":           {env: agent.ClaudeCapVariable + "=0", want: []string{"block_cap="}},
		"settings beat env": {env: agent.ClaudeCapVariable + "=0", files: files{userSettings: `{"env": {"` + agent.ClaudeCapVariable + `": "junk"}}`}, want: []string{"block_cap.blocks=8"}},
		"skills": {
			files: files{
				"project/.claude/skills/deploy/SKILL.md": "\uFEFF---\r\ndisable-model-invocation: true\r\n---\r\n",
				"home/.claude/commands/git/ship.md":      "Ship it.",
			},
			want: []string{`skills.#(name=="deploy").model_invocable=false`, `skills.#(name=="git:ship").model_invocable=true`, `skills.#(name=="clear").why=built-in`},
		},

		"codex hook untrusted":    {agent: "codex", files: files{"home/.codex/hooks.json": stopHook("goalhost hook stop")}, want: []string{"untrusted.0.silent=true", "block_cap="}},
		"codex project untrusted": {agent: "codex", files: files{"project/.codex/hooks.json": stopHook("goalhost hook stop")}, want: []string{"registered=false", "untrusted.0.what=the project"}},
		"codex version key":       {agent: "codex", files: files{"home/.codex/hooks.json": `{"version": 1}`}, want: []string{"dropped_files.0.problem=version"}},
		"codex config": {
			agent: "codex", files: files{"home/.codex/config.toml": "sandbox_mode = 'read-only'\n[features]\nhooks = false"},
			want: []string{"hooks_disabled_by=features.hooks", "permissions.effect=read-only"},
		},
		"gemini project hooks": {
			agent: "gemini", files: files{"project/.gemini/settings.json": `{"hooks": {"AfterAgent": [{"hooks": [{"command": "goalhost hook stop", "timeout": 900}]}]}}`},
			want: []string{"untrusted.0.silent=true", "registrations.0.timeout_seconds=0", "cutoffs.0.what=loop detection"},
		},
		"gemini ready": {
			agent: "gemini", want: []string{"untrusted=", "cutoffs="},
			files: files{"home/.gemini/trustedFolders.json": `{"$ROOT/other": "TRUST_PARENT"}`, "home/.gemini/settings.json": `{"model": {"disableLoopDetection": true}}`},
		},
		"copilot runs Claude's": {agent: "copilot", files: files{projectSettings: stopHook("goalhost hook stop")}, want: []string{"registered=true", "untrusted.0.silent=true", "block_cap.blocks=8", "block_cap.setting="}},
		"cursor default limit": {
			agent: "cursor", files: files{"home/.cursor/hooks.json": `{"hooks": {"stop": [{"command": "goalhost hook stop"}]}}`},
			want: []string{"block_cap.blocks=5", "cutoffs.0.what=Auto-run"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, c.files)
			m.Dir, m.Env = filepath.Join(m.Project, c.dir), append(m.Env, strings.ReplaceAll(c.env, "$ROOT", m.systemRoot))
			if c.agent == "" {
				c.agent = agent.Claude.Name
			}
			m.want(c.agent, nil, c.want...)
		})
	}
}

func TestFactsHoldNoSecret(t *testing.T) {
	const leaky = `{"env": {"KEY": "sk-secret"}, "hooks": {"Stop": [{"hooks": [{"command": "curl -u sk-secret"}]}]}}`
	m := newMachine(t, map[string]string{
		userSettings: leaky, "home/.gemini/settings.json": leaky, "home/.codex/hooks.json": leaky,
		projectSettings: `{"key": sk-secret}`, "home/.codex/config.toml": "key = sk-secret",
	})
	for _, name := range agent.Names() {
		if facts := fmt.Sprint(m.Facts(name, nil)); strings.Contains(facts, "sk-secret") {
			t.Errorf("got %s", facts)
		}
	}
}
