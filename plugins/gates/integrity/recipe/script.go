package recipe

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/goalhost/goalhost/plugins/anyof"
	"github.com/goalhost/goalhost/plugins/paths"
)

// script records a file that is run, unless it is what the gate is there to test.
func (r *Recipe) script(at place, arg string, byShell bool) {
	name, text, exists := r.locate(at, arg)
	first, _, _ := strings.Cut(text, "\n")
	byShell = byShell || strings.HasSuffix(name, "sh") || strings.HasPrefix(first, "#!") && strings.Contains(first, "sh")
	if paths.Generated(name) || !isChecker(name) && (!at.direct || at.examined || !byShell && isProduct(name)) {
		return
	}
	r.add(name, Part{Name: "the script", Path: name, Text: withoutComments(text), Kind: Script, Missing: !exists}, func() {
		if byShell {
			r.shell(place{dir: at.dir, script: name}, text)
		}
	})
}

// module follows `python -m`, which looks in the current folder before it looks for an installed tool.
func (r *Recipe) module(at place, name string) {
	r.script(at, strings.ReplaceAll(name, ".", "/")+".py", false)
	if !slices.Contains([]string{"pytest", "unittest", "mypy", "ruff", "flake8", "pylint", "black", "tox"}, name) {
		return
	}
	for _, file := range []string{path.Join(at.dir, name+".py"), path.Join(at.dir, name, "__main__.py")} {
		if _, exists := r.files.Read(file); exists {
			r.StandIns = append(r.StandIns, file+": this takes the place of the module "+name)
		}
	}
}

// locate finds the file that arg names. Where a variable hides the folder, it
// tries those that scripts start from: their own, and the project's root.
func (r *Recipe) locate(at place, arg string) (name, text string, exists bool) {
	for _, dir := range []string{at.dir, path.Dir(at.script), "."} {
		name = path.Join(dir, arg)
		if text, exists = r.files.Read(name); exists {
			return name, text, true
		}
		if at.direct && !path.IsAbs(arg) {
			break
		}
	}
	// An absolute path ends in the project's own name for the file.
	for rest, more := arg, at.direct && path.IsAbs(arg); more; {
		_, rest, more = strings.Cut(rest, "/")
		if text, exists = r.files.Read(rest); exists {
			return rest, text, true
		}
	}
	return path.Join(at.dir, arg), "", false
}

// isChecker knows by its name a file that checks the work.
func isChecker(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if slices.Contains(words, "src") || slices.Contains(words, "cmd") {
		return false
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return anyof.Contains(word, "test", "check", "verif", "lint", "validat") && word != "latest" && word != "checkout" && word != "checksum" ||
			slices.Contains([]string{"ci", "gate", "gates", "spec", "e2e", "smoke", "accept", "acceptance", "grade", "eval", "qa", "scripts", "script", "hack"}, word)
	})
}

// isProduct knows by its name a file that is the work itself.
func isProduct(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return slices.Contains([]string{"src", "lib", "cmd", "app", "bin", "dist", "build", "target", "out"}, top) ||
		slices.Contains([]string{"main", "__main__", "app", "index", "cli", "server", "solution"}, stem)
}

func withoutComments(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		if code != "" && !strings.HasPrefix(code, "//") && (code[0] != '#' || strings.HasPrefix(line, "#!")) {
			kept.WriteString(strings.TrimRight(line, " \t\n") + "\n")
		}
	}
	return kept.String()
}
