package shell

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/env"
)

// Outcome is how a script ended.
type Outcome struct {
	Shell, Script string
	Env           env.Env
	ExitCode      int
	Output        string
}

// The exit codes of a shell that could not start a program.
const (
	notExecutable = 126
	notFound      = 127
)

// NotRun says why the script, or a program that it names, could not be started,
// and what to do. It returns "" for a script that ran, whatever that printed.
func (o Outcome) NotRun() (cause, fix string) {
	complaints := o.complaints()
	if program := o.missingProgram(complaints); program != "" {
		return program + " is not on the goal's PATH", "install " + program + ", or arm the goal from a shell that finds it"
	}
	if len(complaints) == 0 || o.ExitCode == 0 {
		return "", ""
	}
	last := complaints[len(complaints)-1]
	switch o.ExitCode {
	case notFound:
		return last, "install or create the missing program"
	case notExecutable:
		return last, "make the file a program that may be run (chmod +x)"
	}
	if _, err := parse(o.Shell, o.Script); err != nil && strings.HasPrefix(o.Output, complaints[0]) {
		return complaints[0], "correct the command's syntax for " + name(o.Shell)
	}
	return "", ""
}

// missingProgram also catches `! rg TODO` and `rg TODO | wc -l`, whose exit code hides that rg is missing.
func (o Outcome) missingProgram(complaints []string) string {
	hasFallback := o.ExitCode != notFound && strings.Contains(o.Script, "||")
	if hasFallback || len(complaints) == 0 && o.ExitCode != notFound {
		return ""
	}
	for _, program := range Programs(o.Script) {
		named := slices.ContainsFunc(complaints, func(line string) bool { return strings.Contains(line+":", ": "+program+":") })
		if (named || o.Output == "") && !strings.Contains(program, "/") && LookPath(o.Env, program) == "" {
			return program
		}
	}
	return ""
}

// complaints returns the lines in which a shell, a shell script or a launcher
// speaks. They are told by their form, since their words depend on the locale.
func (o Outcome) complaints() []string {
	if o.ExitCode != notFound && o.ExitCode != notExecutable && !strings.Contains(o.Output, name(o.Shell)+":") {
		return nil
	}
	var lines []string
	for line := range strings.Lines(o.Output) {
		speaker, rest, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		speaker = name(speaker)
		if strings.HasSuffix(speaker, "sh") && !strings.Contains(speaker, " ") || speaker == "env" || speaker == "timeout" || strings.HasPrefix(rest, " line ") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}
