package agent

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/goalhost/goalhost/host/env"
)

const programName = "goalhost"

// exitGuard follows Gemini's commands. Gemini reads the shell's exit code for a
// missing program as "keep going", and would loop for ever.
const exitGuard = " || exit 1"

// command returns the shell command that an agent runs for a hook.
func (c *client) command(program string, hook Hook) string {
	command := quote(filepath.ToSlash(program)) + " hook " + string(hook)
	if c.name == claudeName {
		return command
	}
	// Copilot and Cursor run Claude's entries too, and the flag tells the two apart.
	command += " --agent " + c.name
	switch {
	case runtime.GOOS == "windows":
		return "& " + command // PowerShell, which exits 1 for a missing program
	case c.name == geminiName:
		return command + exitGuard
	}
	return command
}

// quote makes one shell word.
func quote(word string) string {
	if quoted, err := syntax.Quote(word, syntax.LangPOSIX); err == nil && quoted == word {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// splitCommand returns the words of a command that only starts one program, or nil.
func splitCommand(command string, environ env.Env) []string {
	command = strings.TrimPrefix(strings.TrimSuffix(command, exitGuard), "& ")
	var words []string
	for word, err := range syntax.NewParser().WordsSeq(strings.NewReader(command)) {
		if err != nil {
			return nil
		}
		literal, ok := unquote(word.Parts, environ)
		if !ok {
			return nil
		}
		if strings.HasPrefix(word.Lit(), "~/") {
			literal = environ.Home() + literal[1:]
		}
		words = append(words, literal)
	}
	return words
}

// unquote expands only $HOME, which people write to share their settings between machines.
func unquote(parts []syntax.WordPart, environ env.Env) (string, bool) {
	var word strings.Builder
	for _, part := range parts {
		piece, ok := "", true
		switch part := part.(type) {
		case *syntax.Lit:
			piece = strings.NewReplacer(`\'`, `'`, `\ `, ` `).Replace(part.Value)
		case *syntax.SglQuoted:
			piece = part.Value
		case *syntax.DblQuoted:
			piece, ok = unquote(part.Parts, environ)
		case *syntax.ParamExp:
			piece, ok = environ.Home(), part.Param != nil && part.Param.Value == "HOME" && part.Exp == nil
		default:
			ok = false
		}
		if !ok {
			return "", false
		}
		word.WriteString(piece)
	}
	return word.String(), true
}

// isOwn reports whether argv runs one of goalhost's hooks, by this binary or any other.
func (s Setup) isOwn(argv []string) bool {
	if len(argv) < 3 || argv[1] != "hook" || len(argv) > 3 && (len(argv) != 5 || argv[3] != "--agent") {
		return false
	}
	return strings.HasPrefix(filepath.Base(argv[0]), programName) || argv[0] == filepath.ToSlash(s.executable())
}

// executable returns a path to this binary that survives an upgrade. Package
// managers keep each version in a folder of its own behind a link on PATH, so
// the link is better than its target.
func (s Setup) executable() string {
	if s.Executable != "" {
		return s.Executable
	}
	self, err := os.Executable()
	if err != nil {
		return programName
	}
	invoked, _ := filepath.Abs(os.Args[0])
	for _, path := range append(onPath(programName, s.Env), invoked) {
		if sameFile(path, self) {
			return path
		}
	}
	return self
}

// locate returns the file that a shell would start for a program, or "".
func locate(program string, environ env.Env) string {
	found := onPath(program, environ)
	if filepath.Base(program) != program {
		found = slices.DeleteFunc([]string{program}, cannotRun)
	}
	if len(found) == 0 {
		return ""
	}
	return found[0]
}

func onPath(name string, environ env.Env) []string {
	if runtime.GOOS == "windows" && filepath.Ext(name) == "" {
		name += ".exe"
	}
	var found []string
	for _, dir := range filepath.SplitList(environ.Get("PATH")) {
		if path := filepath.Join(dir, name); filepath.IsAbs(path) && !cannotRun(path) {
			found = append(found, path)
		}
	}
	return found
}

func cannotRun(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular() || runtime.GOOS != "windows" && info.Mode()&0o111 == 0
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
