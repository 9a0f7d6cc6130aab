package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/goalhost/goalhost/plugins/shellword"
)

// builtins are those of the POSIX shell, bash and zsh that a command line is likely to use.
const builtins = " . : [ alias autoload bg break builtin cd command continue declare dirs disown echo emulate eval exec exit export" +
	" false fg getopts hash jobs kill let local mapfile noglob popd print printf pushd pwd read readarray readonly return set setopt" +
	" shift shopt source test times trap true type typeset ulimit umask unalias unset unsetopt wait whence "

// Programs returns the programs that script starts, as written, each once.
// Builtins, its own functions and names that come from an expansion are left out.
func Programs(script string) []string {
	file, err := parse("bash", script)
	if err != nil {
		return nil
	}
	var programs, functions []string
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			if node.Name != nil {
				functions = append(functions, node.Name.Value)
			}
		case *syntax.CallExpr:
			for _, program := range started(node.Args) {
				if !strings.Contains(builtins, " "+program+" ") && !slices.Contains(programs, program) {
					programs = append(programs, program)
				}
			}
		}
	}
	return slices.DeleteFunc(programs, func(program string) bool { return slices.Contains(functions, program) })
}

func parse(shell, script string) (*syntax.File, error) {
	language := syntax.LangBash
	if name(shell) == "zsh" {
		language = syntax.LangZsh
	}
	return syntax.NewParser(syntax.Variant(language)).Parse(strings.NewReader(script), "")
}

// started returns the program of a simple command, after any that merely launch it, as env does.
func started(args []*syntax.Word) []string {
	if len(args) == 0 || shellword.Literal(args[0]) == "" {
		return nil
	}
	program, rest := shellword.Literal(args[0]), args[1:]
	switch name(program) {
	case "env", "exec", "command", "nice", "nohup", "sudo", "timeout":
		// Settings and durations are passed over. What follows an option is unknown.
		i := slices.IndexFunc(rest, func(arg *syntax.Word) bool {
			word := shellword.Literal(arg)
			return word == "" || !strings.Contains(word, "=") && (word[0] < '0' || word[0] > '9')
		})
		if i >= 0 && !strings.HasPrefix(shellword.Literal(rest[i]), "-") {
			return append([]string{program}, started(rest[i:])...)
		}
	}
	return []string{program}
}
