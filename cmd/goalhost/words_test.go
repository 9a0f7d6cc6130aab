package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// The words with which a script plays Claude Code, and looks at a goal.
func init() {
	maps.Copy(scriptCommands, map[string]func(*testscript.TestScript, bool, []string){
		"gitinit": gitInit, "payload": writePayload, "hook": callHook, "turn": callStop, "prompt": callPrompt,
		"agent": asAgent, "held": assertHeld, "json": assertJSON, "state": assertState, "gate": assertGate, "item": assertItem,
		"save": saveJSON, "await": awaitFile,
	})
}

// gitinit makes the current folder a repository with everything committed.
func gitInit(ts *testscript.TestScript, _ bool, _ []string) {
	for _, args := range [][]string{{"init", "-q", "-b", "main"}, {"add", "-A"}, {"commit", "-q", "--allow-empty", "-m", "start"}} {
		ts.Check(ts.Exec("git", args...))
	}
}

// payload CAPTURE SESSION [FIELD=TEXT | FIELD:=JSON]... writes $WORK/payload.json: a
// captured payload of Claude Code's, as that session would send it from the current folder.
func writePayload(ts *testscript.TestScript, _ bool, args []string) {
	payload := ts.ReadFile(filepath.Join(ts.Getenv("REPO"), "cmd/goalhost/testdata/payloads/claude", args[0]+".json"))
	fields := append([]string{"session_id=" + args[1], "cwd=" + ts.MkAbs("."), "transcript_path=" + ts.Getenv("WORK") + "/" + args[1] + ".jsonl"}, args[2:]...)
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		var err error
		if name, raw := strings.CutSuffix(name, ":"); raw {
			payload, err = sjson.SetRaw(payload, name, value)
		} else {
			payload, err = sjson.Set(payload, name, value)
		}
		ts.Check(err)
	}
	ts.Check(os.WriteFile(filepath.Join(ts.Getenv("WORK"), "payload.json"), []byte(payload), 0o600))
}

// hook NAME CAPTURE SESSION [FIELD=TEXT]... calls a hook with that payload. It must exit 0
// and print nothing but a reply, which becomes stdout.
func callHook(ts *testscript.TestScript, _ bool, args []string) {
	writePayload(ts, false, args[1:])
	ts.Check(ts.Exec("sh", "-c", `exec goalhost hook "$0" <"$WORK/payload.json"`, args[0]))
	if reply := ts.ReadFile("stdout"); ts.ReadFile("stderr") != "" || reply != "" && !gjson.Valid(reply) {
		ts.Fatalf("the hook printed something other than a reply")
	}
}

// turn [SESSION [FIELD=TEXT]...] ends a turn of that session, or of s1.
func callStop(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) == 0 {
		args = []string{"s1"}
	}
	callHook(ts, false, append([]string{"stop", "Stop"}, args...))
}

// prompt SESSION TEXT is a person's prompt.
func callPrompt(ts *testscript.TestScript, _ bool, args []string) {
	callHook(ts, false, []string{"prompt", "UserPromptSubmit", args[0], "prompt=" + args[1]})
}

// [!] agent SESSION COMMAND... runs a command in that session's shell.
func asAgent(ts *testscript.TestScript, negated bool, args []string) {
	err := ts.Exec("env", append([]string{"CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=" + args[0]}, args[1:]...)...)
	if (err != nil) != negated {
		ts.Fatalf("the command ended with: %v", err)
	}
}

// [!] held [PATTERN]... asserts that the last reply held the agent, with an instruction that matches each pattern.
func assertHeld(ts *testscript.TestScript, negated bool, patterns []string) {
	reply := gjson.Parse(ts.ReadFile("stdout"))
	if held := reply.Get("decision").String() == "block"; held == negated {
		ts.Fatalf("held is %t", held)
	}
	instruction := reply.Get("reason").String()
	if len(instruction) >= 4000 {
		ts.Fatalf("the instruction has %d bytes", len(instruction))
	}
	for _, pattern := range patterns {
		match(ts, false, "the instruction", instruction, pattern)
	}
}

// [!] json PATH PATTERN matches the value at a gjson path in stdout.
func assertJSON(ts *testscript.TestScript, negated bool, args []string) {
	match(ts, negated, args[0], gjson.Get(ts.ReadFile("stdout"), args[0]).String(), args[1])
}

// save NAME PATH sets a variable to the value at a gjson path in stdout.
func saveJSON(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], gjson.Get(ts.ReadFile("stdout"), args[1]).String())
}

// state STATE [ITERATION] asserts what `status --json` says, and leaves that as stdout.
func assertState(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("goalhost", "status", "--json"))
	for i, path := range []string{"state", "iteration"}[:len(args)] {
		assertJSON(ts, false, []string{path, "^" + args[i] + "$"})
	}
}

// gate NAME STATUS asserts a gate's status in stdout, as `state` leaves it.
func assertGate(ts *testscript.TestScript, negated bool, args []string) {
	assertJSON(ts, negated, []string{`gates.#(name=="` + args[0] + `").status`, "^" + args[1] + "$"})
}

// item ID STATUS asserts the same of an item.
func assertItem(ts *testscript.TestScript, negated bool, args []string) {
	assertJSON(ts, negated, []string{`items.#(id=="` + args[0] + `").status`, "^" + args[1] + "$"})
}

// await FILE waits for a background command to make a file.
func awaitFile(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		} else if time.Now().After(deadline) {
			ts.Fatalf("%s never appeared", args[0])
		}
	}
}

func match(ts *testscript.TestScript, negated bool, what, text, pattern string) {
	if regexp.MustCompile("(?m)"+pattern).MatchString(text) == negated {
		ts.Fatalf("%s matches %#q: %t\n%s", what, pattern, negated, text)
	}
}
