package preflight

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/sdk"
)

// Without an objective, preflight is looking at the machine and the project's defaults.
func hasGoal(req *sdk.Request) bool { return req.Goal.Objective != "" }

func proof(req *sdk.Request) sdk.Result {
	var proved, judged []string
	for _, gate := range req.Goal.Gates {
		switch {
		case !gate.Required || gate.Traits.Guard:
		case gate.Traits.Judged:
			judged = append(judged, gate.Name)
		default:
			proved = append(proved, gate.Name)
		}
	}
	switch {
	case len(proved) > 0:
		return sdk.Pass("proved by %s", some(proved, ", "))
	case len(judged) > 0:
		return sdk.Pass("the goal will be judged, not proved")
	case !hasGoal(req):
		return sdk.Pass("the project has no default gates, so each goal brings its own")
	}
	return sdk.Fail("the goal has no required gate").
		WithDetail("Nothing could prove that it is met.").
		WithFix("add --verify CMD, a --preset, a --worklist whose items have `verify:` commands, or --judge")
}

func objective(req *sdk.Request) sdk.Result {
	if !hasGoal(req) {
		return sdk.Pass("no objective was given")
	}
	word := strings.Trim(req.Goal.Objective, " \t\r\n`\"'.")
	if strings.IndexAny(word, "/$") != 0 || !isSkillName(word[1:]) {
		return sdk.Pass("the objective is more than a command's name")
	}
	return sdk.Fail("the objective is only the name of a command, %s", word).
		WithDetail("It is not run, and tells a session that starts afresh nothing about what to achieve.").
		WithFix(fmt.Sprintf("say what should be true at the end, as in \"use %s until every test passes\"", word))
}

func gates(req *sdk.Request) sdk.Result {
	var f findings
	missing := machine(req).Missing
	for _, gate := range req.Goal.Gates {
		if _, err := fs.Stat(req.Project, gate.Cwd); gate.Cwd != "" && err != nil {
			f.add(false, fmt.Sprintf("%s runs in %s, which does not exist", label(gate), gate.Cwd),
				"The gate cannot run until the work creates that folder.", "correct the gate's `cwd`, unless that is intended")
		}
		if gate.Run == "" {
			if gate.Required && gate.Type == "files" && slices.Equal(gate.Settings, []string{"exists"}) {
				f = append(f, onlyExistence(gate))
			}
			continue
		}
		command, err := parseScript(gate.Run)
		if err != nil {
			f.add(false, fmt.Sprintf("the command of %s cannot be parsed (%v)", label(gate), err),
				"If your shell cannot read it either, the gate can never pass.", "check its quotes and brackets")
			continue
		}
		for _, program := range missing {
			if program.Gate == gate.Name && !command.mayProvide(program.Name) {
				f = append(f, missingProgram(gate, program, command))
			}
		}
		// Other types judge more than the exit code.
		if gate.Required && slices.Contains([]string{"", "exit"}, gate.Type) {
			f = append(f, weaknesses(gate, command)...)
		}
	}
	return f.or(sdk.Pass("no gate lacks its program or is unable to fail"))
}

func missingProgram(gate sdk.GateSpec, program sdk.MissingProgram, command script) finding {
	what := fmt.Sprintf("%s starts %s, which ", label(gate), program.Name)
	switch {
	case program.NotExecutable:
		return finding{gate.Required && !command.findsItsOwnWay(), what + "is not executable",
			"A gate that cannot run can never pass.", "run `chmod +x " + program.Name + "`"}
	case program.InProject:
		return finding{false, what + "does not exist yet",
			"The gate cannot run until the work creates it, and then the agent has written its own check.", "correct the path, or write it yourself"}
	}
	return finding{gate.Required && !command.findsItsOwnWay(), what + "is not installed",
		"A gate that cannot run can never pass. Gates use the PATH of the shell that arms the goal.", "install it, correct its name, or add its folder to PATH"}
}

func weaknesses(gate sdk.GateSpec, command script) findings {
	var f findings
	switch {
	case command.cannotFail():
		f.add(true, label(gate)+" cannot fail",
			"It would call the work done whatever the agent does.", "give a command whose exit code depends on the work, with no `|| true` or `; echo` after it")
	case command.dropsAStatus() != "":
		f.add(false, label(gate)+" passes even if "+command.dropsAStatus()+" fails",
			"Of commands joined by `;` or a line end, only the last decides.", "join them with `&&`, or give each its own --verify")
	case command.onlyChecksExistence():
		f = append(f, onlyExistence(gate))
	}
	return f
}

func onlyExistence(gate sdk.GateSpec) finding {
	return finding{false, label(gate) + " checks only that a file exists",
		"An empty or wrong file would pass it.", "check what the file holds or does, with a test or a grep"}
}

func label(gate sdk.GateSpec) string {
	if gate.Item {
		return "the gate of " + gate.Name
	}
	return "the gate " + gate.Name
}
