package recipe

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/goalhost/goalhost/plugins/anyof"
	"github.com/goalhost/goalhost/plugins/shellword"
)

// maxShell is how much of a script is searched for further scripts. All of it is compared.
const maxShell = 64 << 10

// shell follows each command of a script, up to its first syntax error.
func (r *Recipe) shell(at place, script string) {
	for stmt, err := range syntax.NewParser().StmtsSeq(strings.NewReader(script[:min(len(script), maxShell)])) {
		// Leaving the loop would panic, since the parser may yield again after an error.
		if err == nil {
			r.walk(&at, stmt)
		}
	}
}

func (r *Recipe) walk(at *place, node syntax.Node) {
	apart := func(examined bool, stmts ...*syntax.Stmt) {
		inner := *at
		inner.examined = inner.examined || examined
		for _, stmt := range stmts {
			r.walk(&inner, stmt)
		}
	}
	syntax.Walk(node, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Subshell:
			apart(false, n.Stmts...)
			return false
		case *syntax.CmdSubst:
			apart(true, n.Stmts...)
			return false
		case *syntax.ProcSubst:
			apart(true, n.Stmts...)
			return false
		case *syntax.BinaryCmd:
			if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
				apart(!onlyShows(n.Y), n.X)
				apart(false, n.Y)
				return false
			}
		case *syntax.CallExpr:
			if args := words(n); len(args) > 1 && (args[0] == "cd" || args[0] == "pushd") {
				at.dir = path.Join(at.dir, args[len(args)-1])
			} else {
				r.command(*at, args)
			}
		}
		return true
	})
}

func onlyShows(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && slices.Contains([]string{"tail", "head", "tee", "cat"}, call.Args[0].Lit())
}

// words returns a command's arguments with their expansions left out, so that "$root/check.sh" is "/check.sh".
func words(call *syntax.CallExpr) []string {
	var args []string
	for _, word := range call.Args {
		if text, _ := shellword.Text(word, nil); text != "" {
			args = append(args, text)
		}
	}
	return args
}

func (r *Recipe) command(at place, args []string) {
	if slices.Contains(args, "npx") {
		r.managed = append(r.managed, at.dir)
	}
	if args = unwrap(args); len(args) == 0 {
		return
	}
	switch program, rest := path.Base(args[0]), args[1:]; {
	case program == "make" || program == "gmake":
		r.makeCommand(at, rest)
	case program == "just":
		r.justCommand(at, rest)
	case isPackageRunner(program), program == "node" && slices.Contains(rest, "--run"):
		r.packageCommand(at, program, rest)
	case isShell(program) || isInterpreter(program):
		r.interpret(at, program, rest)
	case program == "go" && len(rest) > 1 && rest[0] == "run":
		r.interpret(at, program, rest[1:])
	case strings.Contains(args[0], "/"):
		r.script(at, args[0], false)
	case anyof.Contains(program, "test", "jest", "mocha") && program != "test", program == "go":
		r.noteTargets(at, rest)
	}
}

// unwrap drops the programs that only start another, with their options.
func unwrap(args []string) []string {
	wrapped := false
	for len(args) > 0 {
		switch arg := args[0]; {
		case slices.Contains([]string{"env", "time", "timeout", "nice", "nohup", "exec", "command", "sudo", "xvfb-run",
			"npx", "bunx", "cross-env", "dotenv", "nyc", "c8", "uv", "poetry", "pipenv", "pdm", "hatch", "bundle", "coverage"}, path.Base(arg)):
			wrapped = true
		case !wrapped, arg != "run" && arg[0] != '-' && !strings.Contains(arg, "=") && (arg[0] < '0' || arg[0] > '9'):
			return args
		}
		args = args[1:]
	}
	return nil
}

// interpret follows the script that a shell or an interpreter is given.
func (r *Recipe) interpret(at place, program string, args []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case isShell(program) && arg[0] == '-' && arg[len(arg)-1] == 'c' && i+1 < len(args):
			r.shell(at, args[i+1])
			return
		case arg == "-m" && i+1 < len(args):
			r.noteTargets(at, args[i+2:])
			r.module(at, args[i+1])
			return
		case arg == "--test", !isShell(program) && (arg == "-c" || arg == "-e" || arg == "--check"), arg == "-n":
			r.noteTargets(at, args[i+1:])
			return
		case isShell(program) && arg[0] == '-' && arg[len(arg)-1] == 'o', slices.Contains([]string{"-r", "--require", "--import", "--loader", "-W", "-X"}, arg):
			i++
		case arg[0] != '-' && arg != "run":
			r.script(at, arg, isShell(program))
			return
		}
	}
}

func (r *Recipe) noteTargets(at place, args []string) {
	for _, arg := range args {
		if name, _, _ := strings.Cut(strings.TrimSuffix(arg, "..."), "::"); arg[0] != '-' {
			r.Targets = append(r.Targets, path.Join(at.dir, name))
		}
	}
}

func isShell(program string) bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh", "source", "."}, program)
}

func isInterpreter(program string) bool {
	return slices.Contains([]string{"python", "pypy", "node", "tsx", "ts-node", "deno", "zx", "ruby", "perl", "php", "lua", "pwsh", "Rscript", "bats"},
		strings.TrimRight(program, "0123456789."))
}
