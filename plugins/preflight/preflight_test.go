package preflight

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goalhost/goalhost/sdk"
)

// healthy returns a request that every check passes.
func healthy() *sdk.Request {
	return &sdk.Request{
		Protocol: sdk.Protocol, Op: sdk.OpPreflight, Project: fstest.MapFS{},
		Goal: sdk.Goal{
			Objective: "make the tests pass", Limits: sdk.Limits{MaxIterations: 20, StallAfter: 3},
			Gates: []sdk.GateSpec{{Name: "tests", Type: "exit", Run: "make", Required: true, TimeoutSeconds: 600}},
		},
		Facts: sdk.Facts{Git: &sdk.Git{}, Machine: &sdk.Machine{}, Agent: &sdk.AgentFacts{
			Name: "claude", Title: "Claude Code", Registered: true, SkillPrefix: "/",
			Registrations: []sdk.Registration{{TimeoutSeconds: 1000}},
			Permissions:   sdk.Permissions{Mode: "auto", Effect: sdk.PermissionRuns},
			Skills:        []sdk.Skill{{Name: "ship", ModelInvocable: true}, {Name: "deploy", Source: "SKILL.md"}, {Name: "login"}},
		}},
	}
}

func expect(t *testing.T, req *sdk.Request, check string, want sdk.Status) {
	t.Helper()
	req.Name = check
	got := Module().Answer(t.Context(), req)
	if got.Status != want || want != sdk.StatusPass && got.Detail == "" {
		t.Errorf("%s of %q, unattended %v: got %+v, want %s", check, req.Goal.Objective, req.Goal.Unattended, got, want)
	}
}

const pass, warn, fail = sdk.StatusPass, sdk.StatusWarn, sdk.StatusFail

func TestHealthyGoalPasses(t *testing.T) {
	for _, check := range Module() {
		expect(t, healthy(), check.Name, pass)
		req := healthy()
		req.Facts = sdk.Facts{}
		expect(t, req, check.Name, pass)
	}
}

func TestWhatBlocks(t *testing.T) {
	type R = *sdk.Request
	limit := func(c sdk.BlockCap) func(R) { return func(r R) { r.Facts.Agent.BlockCap = &c } }
	missing := func(run string, p sdk.MissingProgram) func(R) {
		p.Gate = "tests"
		return func(r R) { r.Goal.Gates[0].Run, r.Facts.Machine.Missing = run, []sdk.MissingProgram{p} }
	}
	for name, c := range map[string]struct {
		change               func(R)
		attended, unattended sdk.Status
	}{
		"hooks unregistered":        {func(r R) { r.Facts.Agent.Registered, r.Facts.Agent.Registrations = false, nil }, fail, fail},
		"hooks that do not start":   {func(r R) { r.Facts.Agent.Registrations[0].Problem = "no run bit" }, fail, fail},
		"hooks in another file":     {func(r R) { r.Facts.Agent.DroppedFiles = []sdk.DroppedFile{{}} }, warn, warn},
		"hooks untrusted":           {func(r R) { r.Facts.Agent.Untrusted = []sdk.Untrusted{{}} }, warn, fail},
		"hooks past the question":   {func(r R) { r.Facts.Agent.Untrusted, r.Facts.Session = []sdk.Untrusted{{}}, &sdk.Session{} }, pass, pass},
		"permissions ask":           {func(r R) { r.Facts.Agent.Permissions.Effect = sdk.PermissionAsks }, warn, fail},
		"permissions in plan mode":  {func(r R) { r.Facts.Agent.Permissions.Effect = sdk.PermissionReadOnly }, fail, fail},
		"permissions unknown":       {func(r R) { r.Facts.Agent.Permissions.Effect = "" }, warn, warn},
		"permissions for reports":   {func(r R) { r.Facts.Agent.Permissions.Reporting = sdk.PermissionAsks }, warn, fail},
		"block-cap just enough":     {limit(sdk.BlockCap{Blocks: 19}), pass, pass},
		"block-cap fixed":           {limit(sdk.BlockCap{Blocks: 18}), fail, fail},
		"block-cap set low":         {limit(sdk.BlockCap{Blocks: 5, Setting: "loop_limit"}), fail, fail},
		"block-cap after a stall":   {limit(sdk.BlockCap{Blocks: 3, Setting: "CAP", ResetByTools: true}), warn, warn},
		"block-cap before a stall":  {limit(sdk.BlockCap{Blocks: 2, Setting: "CAP", ResetByTools: true}), fail, fail},
		"hook-timeout for one gate": {func(r R) { r.Goal.Gates[0].TimeoutSeconds = 1000 }, fail, fail},
		"hook-timeout for all":      {func(r R) { r.Goal.Gates = append(r.Goal.Gates, r.Goal.Gates[0]) }, warn, warn},
		"context crowded":           {func(r R) { r.Facts.Session = &sdk.Session{Usage: &sdk.Usage{ContextTokens: 80, ContextWindow: 100}} }, warn, warn},
		"context roomy":             {func(r R) { r.Facts.Session = &sdk.Session{Usage: &sdk.Usage{ContextTokens: 80}} }, pass, pass},
		"proof by a guard":          {func(r R) { r.Goal.Gates[0].Traits.Guard = true }, fail, fail},
		"proof by an optional gate": {func(r R) { r.Goal.Gates[0].Required = false }, fail, fail},
		"proof by the judge":        {func(r R) { r.Goal.Gates[0].Traits.Judged = true }, pass, pass},
		"gates of another type":     {func(r R) { r.Goal.Gates[0].Type, r.Goal.Gates[0].Run = "tests", "make || true" }, pass, pass},
		"gates missing a program":   {missing("x", sdk.MissingProgram{Name: "x"}), fail, fail},
		"gates with a virtualenv":   {missing(". venv/bin/activate && x", sdk.MissingProgram{Name: "x"}), warn, warn},
		"gates that build it":       {missing("cc -o /tmp/x x.c && /tmp/x", sdk.MissingProgram{Name: "/tmp/x"}), pass, pass},
		"gates after a cd":          {missing("cd sub && ./x", sdk.MissingProgram{Name: "./x", InProject: true}), pass, pass},
	} {
		t.Run(name, func(t *testing.T) {
			check, _, _ := strings.Cut(name, " ")
			req := healthy()
			c.change(req)
			expect(t, req, check, c.attended)
			req.Goal.Unattended = true
			expect(t, req, check, c.unattended)
		})
	}
}

func TestSkillsNamedByTheObjective(t *testing.T) {
	for want, objectives := range map[sdk.Status][]string{
		pass: {
			"run /ship until green", "fix /usr/bin/x and /api/users", "add a /health endpoint", "GET /users returns 200", "clean /tmp",
			"read/write and/or 1 /2", "see https://example.com/docs", "fix the /login page", "serve /robots.txt", "cost $total",
		},
		warn: {"speed up /search", "fix /login", "use the missing skill"},
		fail: {
			"/missing the rest", "fix it, then run `/missing`.", "use /deploy", "plan it by /ck:plan", "使用 /missing 完成",
			"use the /missing skill", "use the ship-it skill", "use the deploy skill", "finish and /deploy it",
		},
	} {
		for _, objective := range objectives {
			req := healthy()
			req.Goal.Objective = objective
			expect(t, req, "skills", want)
		}
	}
}
