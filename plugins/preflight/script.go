package preflight

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/goalhost/goalhost/plugins/shellword"
)

// script is a gate's command, parsed. What it claims holds whatever the
// programs do; where it cannot tell, it claims nothing.
type script struct{ *syntax.File }

func parseScript(command string) (script, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	return script{file}, err
}

// cannotFail reports whether the exit code is 0 whatever happens.
func (s script) cannotFail() bool {
	leavesEarly := s.calls(func(args []string) bool {
		return oneOf(args[0], "exit return") && !slices.Equal(args[1:], []string{"0"}) ||
			oneOf(args[0], "exec trap source . eval kill")
	})
	strict := s.calls(func(args []string) bool { return args[0] == "set" })
	if strict { // with `set -e`, any statement may be the last
		return !leavesEarly && !slices.ContainsFunc(s.Stmts, func(stmt *syntax.Stmt) bool { return !succeeds(stmt, true) })
	}
	return !leavesEarly && lastSucceeds(s.Stmts, false)
}

func lastSucceeds(stmts []*syntax.Stmt, strict bool) bool {
	return len(stmts) == 0 || succeeds(stmts[len(stmts)-1], strict) && (!strict || len(stmts) == 1)
}

func succeeds(stmt *syntax.Stmt, strict bool) bool {
	if stmt.Background {
		return true
	}
	if stmt.Negated {
		return slices.Equal(arguments(stmt.Cmd), []string{"false"})
	}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return callSucceeds(arguments(cmd))
	case *syntax.Subshell:
		return lastSucceeds(cmd.Stmts, strict)
	case *syntax.Block:
		return lastSucceeds(cmd.Stmts, strict)
	case *syntax.IfClause:
		for ; cmd != nil; cmd = cmd.Else {
			if !lastSucceeds(cmd.Then, strict) {
				return false
			}
		}
		return true
	case *syntax.BinaryCmd:
		return pairSucceeds(cmd, strict)
	}
	return false
}

func pairSucceeds(pair *syntax.BinaryCmd, strict bool) bool {
	switch pair.Op {
	case syntax.AndStmt:
		return succeeds(pair.X, strict) && succeeds(pair.Y, strict)
	case syntax.OrStmt:
		return succeeds(pair.X, strict) || succeeds(pair.Y, strict)
	}
	last := arguments(pair.Y.Cmd)
	switch {
	case strict || last == nil:
		return false
	case oneOf(last[0], "tail head tee cat"): // goalhost does not let these hide a failure
		return succeeds(pair.X, strict)
	}
	return slices.Equal(last, []string{"sort"}) || oneOf(last[0], "wc uniq tr cut") || callSucceeds(last)
}

func callSucceeds(args []string) bool {
	switch {
	case args == nil:
		return false
	case oneOf(args[0], "sh bash zsh dash") && len(args) == 3 && args[1] == "-c":
		inner, err := parseScript(args[2])
		return err == nil && args[2] != "" && inner.cannotFail()
	case args[0] == "test":
		return len(args) == 2 && args[1] != "" // one word is always true
	}
	return oneOf(args[0], "true : echo printf pwd set exit")
}

// dropsAStatus returns a program whose failure the script goes on past, as `go vet; go test` does, or "".
func (s script) dropsAStatus() string {
	for _, stmt := range s.Stmts[:max(len(s.Stmts)-1, 0)] {
		args := arguments(stmt.Cmd)
		switch {
		case args != nil && args[0] == "set", s.calls(func(args []string) bool { return oneOf(args[0], "exit wait") }):
			return ""
		case args != nil && args[0] != "" && !stmt.Background && !succeeds(stmt, false) && !oneOf(args[0], "cd export source . unset umask trap rm mkdir touch sleep"):
			return args[0]
		}
	}
	return ""
}

// onlyChecksExistence reports whether touching a file would satisfy the script.
func (s script) onlyChecksExistence() bool {
	checks, other := false, false
	for node := range syntax.Preorder(s.File) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			args := arguments(node)
			exists := len(args) > 1 && (oneOf(args[0], "ls stat") || oneOf(args[0], "test [") && oneOf(args[1], "-e -f -d -s -r -x"))
			checks, other = checks || exists, other || !exists
		case *syntax.UnaryTest:
			exists := oneOf(node.Op.String(), "-e -f -d -s -r -x")
			checks, other = checks || exists, other || !exists
		case *syntax.BinaryTest:
			other = other || node.Op != syntax.AndTest
		case *syntax.Stmt:
			other = other || node.Negated
		}
	}
	return checks && !other
}

// mayProvide reports whether the script may build the program at a path, or reach it from another folder.
func (s script) mayProvide(program string) bool {
	return strings.Contains(program, "/") && s.calls(func(args []string) bool {
		return oneOf(args[0], "cd pushd") && !path.IsAbs(program) ||
			!oneOf(args[0], "env exec command nice nohup sudo timeout") && slices.Contains(args[1:], program)
	})
}

// findsItsOwnWay reports whether the script may change its PATH or do without
// a program, so that one missing now need not be missing then.
func (s script) findsItsOwnWay() bool {
	for node := range syntax.Preorder(s.File) {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Name.Value == "PATH" {
				return true
			}
		case *syntax.BinaryCmd:
			if node.Op == syntax.OrStmt {
				return true
			}
		case *syntax.IfClause, *syntax.CaseClause:
			return true
		}
	}
	return s.calls(func(args []string) bool {
		return oneOf(args[0], "source . eval alias") || slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "PATH=") })
	})
}

func (s script) calls(match func(args []string) bool) bool {
	for node := range syntax.Preorder(s.File) {
		if args := arguments(node); args != nil && match(args) {
			return true
		}
	}
	return false
}

// arguments returns a call's words, or nil for any other node. A word that the
// shell would expand is "", and a program of the system's is named without its folder.
func arguments(node syntax.Node) []string {
	call, ok := node.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return nil
	}
	args := make([]string, len(call.Args))
	for i, word := range call.Args {
		args[i] = shellword.Literal(word)
	}
	if oneOf(path.Dir(args[0]), "/bin /usr/bin") {
		args[0] = path.Base(args[0])
	}
	return args
}
