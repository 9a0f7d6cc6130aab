package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// viewers pass a command's output on, and say nothing of its success.
var viewers = []string{"tail", "head", "tee", "cat"}

// pipeline is a command whose output goes through viewers only.
type pipeline struct {
	// start is the offset of the command, which may have pipes of its own.
	start  uint
	stages []stage
}

// stage is one viewer: the offsets of the pipe before it, and of its text.
type stage struct{ pipe, start, end uint }

// viewedPipelines finds the pipelines that end in viewers, and whose status counts.
func viewedPipelines(file *syntax.File, script string) []pipeline {
	everyStatusCounts := strings.Contains(script, "set -") || strings.Contains(script, "$?") ||
		strings.HasSuffix(strings.TrimSpace(script), "exit")
	var found []pipeline
	passOver := map[*syntax.Stmt]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		if list := statements(node); len(list) > 0 && !everyStatusCounts {
			for _, stmt := range list[:len(list)-1] {
				passOver[stmt] = true
			}
		}
		switch node := node.(type) {
		case *syntax.CallExpr:
			return len(node.Args) == 0 // The status of $(…) counts only in an assignment.
		case *syntax.Redirect, *syntax.TestClause, *syntax.WordIter:
			return false
		case *syntax.Stmt:
			if pipe := asPipe(node); pipe != nil {
				passOver[pipe.X] = true
				if p := split(node); len(p.stages) > 0 && !passOver[node] && !isEndless(node, script) {
					found = append(found, p)
				}
			}
		}
		return true
	})
	return found
}

func statements(node syntax.Node) []*syntax.Stmt {
	switch node := node.(type) {
	case *syntax.File:
		return node.Stmts
	case *syntax.Subshell:
		return node.Stmts
	case *syntax.Block:
		return node.Stmts
	}
	return nil
}

// asPipe returns the last pipe of a pipeline, which has all earlier stages as its X.
func asPipe(stmt *syntax.Stmt) *syntax.BinaryCmd {
	if cmd, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && (cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll) {
		return cmd
	}
	return nil
}

func split(stmt *syntax.Stmt) pipeline {
	var p pipeline
	for pipe := asPipe(stmt); pipe != nil && slices.Contains(viewers, program(pipe.Y)); pipe = asPipe(pipe.X) {
		start, end := extent(pipe.Y)
		p.stages = slices.Insert(p.stages, 0, stage{pipe.OpPos.Offset(), start, end})
	}
	for asPipe(stmt) != nil {
		stmt = asPipe(stmt).X
	}
	p.start, _ = extent(stmt)
	return p
}

// extent returns where a stage's text lies, leaving out a "!" and the bodies of here-documents.
func extent(stmt *syntax.Stmt) (start, end uint) {
	start = ^uint(0)
	if stmt.Cmd != nil {
		start, end = stmt.Cmd.Pos().Offset(), stmt.Cmd.End().Offset()
	}
	for _, redirect := range stmt.Redirs {
		start, end = min(start, redirect.Pos().Offset()), max(end, redirect.Word.End().Offset())
	}
	return start, end
}

// program returns the name of the one program that stmt runs, or "".
func program(stmt *syntax.Stmt) string {
	if inner := statements(stmt.Cmd); len(inner) == 1 {
		return program(inner[0])
	}
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		if programs := started(call.Args); len(programs) > 0 {
			return name(programs[len(programs)-1])
		}
	}
	return ""
}

// isEndless knows pipelines such as `yes | head`, which only make data and end only when cut off.
func isEndless(stmt *syntax.Stmt, script string) bool {
	if pipe := asPipe(stmt); pipe != nil {
		return isConverter(pipe.Y) && isEndless(pipe.X, script)
	}
	start, end := extent(stmt)
	text := script[start:end]
	return program(stmt) == "yes" ||
		isConverter(stmt) && (strings.Contains(text, "/dev/zero") || strings.Contains(text, "/dev/urandom"))
}

func isConverter(stmt *syntax.Stmt) bool {
	p := program(stmt)
	return slices.Contains(viewers, p) || slices.Contains([]string{"tr", "base64", "fold", "od", "xxd", "nl"}, p)
}
