package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func placeholder(param string) string { return "{{" + param + "}}" }

// placeholders lists the parameters that s names. Other braces, such as a Go template's, are plain text.
func (m Manifest) placeholders(s string) []string {
	if !strings.Contains(s, "{{") {
		return nil
	}
	return slices.DeleteFunc(m.ParamNames(), func(name string) bool { return !strings.Contains(s, placeholder(name)) })
}

// checkCommand makes sure that quoting a parameter will keep it text. That
// holds only where its placeholder is a bare part of a command's word: inside
// quotes, backquotes, a comment or a here-document, the quotes would not count.
func (m Manifest) checkCommand(run string) error {
	const longest = 16 << 10
	params := m.placeholders(run)
	if len(params) == 0 {
		return nil
	}
	if len(run) > longest {
		return fmt.Errorf("a `run` with parameters is over the limit of %d bytes; shorten it", longest)
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(run), "")
	if err != nil {
		return fmt.Errorf("`run` does not parse: %w; mend the command", err)
	}
	bare := bareText(script)
	for _, name := range params {
		switch mark := placeholder(name); {
		case m.Params[Name(name)].Type == commandParam && run != mark:
			return fmt.Errorf("%s is a command; make it the whole of `run`", mark)
		case strings.Count(bare, mark) != strings.Count(run, mark), strings.Contains(run, `\`+mark):
			return errors.New(mark + " is inside quotes or another construct; write it as a bare word, since goalhost quotes it")
		}
	}
	return nil
}

// bareText returns the unquoted parts of the words of script's commands, a line each.
func bareText(script *syntax.File) string {
	var bare strings.Builder
	syntax.Walk(script, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			return !node.Backquotes
		case *syntax.Redirect, *syntax.ParamExp, *syntax.ArithmExp, *syntax.ArithmCmd:
			return false
		case *syntax.CallExpr:
			for _, word := range node.Args {
				for _, part := range word.Parts {
					if literal, ok := part.(*syntax.Lit); ok {
						bare.WriteString(literal.Value + "\n")
					}
				}
			}
		}
		return true
	})
	return bare.String()
}
