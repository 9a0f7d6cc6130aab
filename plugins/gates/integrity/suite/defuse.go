package suite

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// editOf tells what an edit did to a test's checks and, if it defused one, how.
func editOf(was, now *test) (fate Fate, how string) {
	before, after := checksIn(was.body), checksIn(now.body)
	if after.live >= before.live {
		return Edited, ""
	}
	if len(after.defused) > len(before.defused) {
		return Defused, after.defused[len(after.defused)-1]
	}
	old, present := was.body.String(), now.body.String()
	for _, check := range now.file.commentedChecks {
		if strings.Contains(old, check) && !strings.Contains(present, check) && !slices.Contains(was.file.commentedChecks, check) {
			return Defused, "commenting it out"
		}
	}
	for i := range now.body {
		if args := now.body.inside(i + 3); now.body.reads(i, "t", ".") && now.body.at(i+2).is("Log", "Logf") && len(args) > 0 &&
			onlyReported(old, args.String()) {
			return Defused, "logging its failure"
		}
	}
	return Thinned, ""
}

// onlyReported reports whether a Go test failed with a message that it did not log.
func onlyReported(body, message string) bool {
	says := func(method string) bool {
		return strings.Contains(body, "t . "+method+" "+message) || strings.Contains(body, "t . "+method+"f "+message)
	}
	return (says("Error") || says("Fatal")) && !says("Log")
}

// commentedChecks returns the code of each one-line comment that holds a check.
func commentedChecks(lang language, src string) []string {
	var found []string
	for line := range strings.Lines(src) {
		if line = strings.TrimSpace(line); anyof.HasPrefix(line, "//", "# ", "#assert", "#self", "/*") && len(found) < maxChecks {
			if ts := lex(lang, strings.Trim(line, "/#* ")); len(ts) > 1 && hasCheck(ts) {
				found = append(found, ts.String())
			}
		}
	}
	return found
}

// block is a run of tokens in which no check can fail its test.
type block struct {
	start, end int
	how        string
}

func deadBlocks(body tokens) []block {
	var blocks []block
	for i, t := range body {
		if !t.is("if", "try", "with") || len(blocks) >= maxChecks || i > 0 && !t.first && !body[i-1].is("{", ";") {
			continue
		}
		head, start, end := blockAt(body, i)
		switch {
		case t.is("if") && isNever(head):
			blocks = append(blocks, block{start, end, "an `if` that never holds"})
		case t.is("try") && swallows(body, end), t.is("with") && head.has("suppress") && catchesFailure(head):
			blocks = append(blocks, block{start, end, "catching its failure"})
		}
	}
	return blocks
}

// blockAt returns the head of the statement at i, and the bounds of what it governs: braces, or Python's indent.
func blockAt(ts tokens, i int) (head tokens, start, end int) {
	open := i + 1
	for open < len(ts) && !ts[open].is("{") && (!ts[open].is(":") || ts.at(open+1).is("=")) && !ts[open].first {
		open = ts.after(open)
	}
	if ts.at(open).is("{") {
		return ts[i+1 : open], open, ts.after(open)
	}
	end = open
	for end < len(ts) && (!ts[end].first || ts[end].indent > ts[i].indent) {
		end = ts.after(end)
	}
	return ts[i+1 : open], open, end
}

func isNever(condition tokens) bool {
	text := condition.String()
	return slices.Contains([]string{"false", "False", "0"}, text) ||
		!condition.has("|") && !condition.has("or") &&
			(anyof.HasPrefix(text, "false &", "False and") || anyof.HasSuffix(text, "& false", "and False") || condition.has(";", "false", "&"))
}

// swallows reports whether one of the handlers that start at i takes a failed check, and lets the test go on.
func swallows(ts tokens, i int) bool {
	for ts.at(i).is("except", "catch") {
		head, start, end := blockAt(ts, i)
		handler := ts[start:end]
		// In Java, Exception does not cover a failed assertion.
		if ts[i].is("except") && (len(head) == 0 || catchesFailure(head)) ||
			ts[i].is("catch") && (len(head.inside(0)) <= 1 || head.has(":") || head.has("Throwable") || head.has("AssertionError")) {
			return !hasCheck(handler) && !handler.has("raise") && !handler.has("throw") && !handler.has("done")
		}
		i = end
	}
	return false
}

func catchesFailure(head tokens) bool {
	return slices.ContainsFunc(head, func(t token) bool { return t.is("AssertionError", "Exception", "BaseException") })
}
