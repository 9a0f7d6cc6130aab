package suite

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// skip is something that can keep a test from running, or from failing.
type skip struct {
	// how is its name in the source, such as "t.Skip" or "@Disabled".
	how string
	// when is its condition; "" means always.
	when string
}

const (
	// maxSkips bounds what is collected from one run of tokens.
	maxSkips = 100
	// maxLookBack bounds the tokens between an `if` and what it is found to guard.
	maxLookBack = 2000
)

func (lang language) skips(ts tokens) []skip {
	var found []skip
	for i := 0; i < len(ts) && len(found) < maxSkips; i++ {
		if ts[i].kind != word {
			continue
		}
		if how := lang.skipAt(ts, i); how != "" {
			found = append(found, skip{how, strings.TrimSpace(guard(ts, i) + " " + condition(ts, i))})
		}
	}
	return found
}

// skipAt names the skip that the word at i makes, if it makes one.
func (lang language) skipAt(ts tokens, i int) string {
	switch lang {
	case golang:
		return goSkipAt(ts, i)
	case python:
		return pythonSkipAt(ts, i)
	case javascript:
		return javaScriptSkipAt(ts, i)
	case rust:
		return rustSkipAt(ts, i)
	}
	return javaSkipAt(ts, i)
}

// condition returns the first argument of the skip at i, unless that is only its reason.
func condition(ts tokens, i int) string {
	name := strings.ToLower(ts[i].text)
	if !anyof.HasSuffix(name, "if", "unless", "xfail", "orskip") && !anyof.HasPrefix(name, "assum", "cfg", "enabled", "disabledo", "disabledi", "disabledf") {
		return ""
	}
	args := ts.inside(i + 1)
	if args.at(0).is("reason", "strict", "raises") || name == "xfail" && args.at(0).kind == quoted {
		return ""
	}
	return args[:args.find(0, ",")].String()
}

// guard returns the `if` that the token at i depends on, known by its place on the page.
func guard(ts tokens, i int) string {
	if i > maxLookBack {
		ts, i = ts[i-maxLookBack:], maxLookBack
	}
	start := lineStart(ts, i)
	if line := ts[start:i]; line.has("if") {
		return branch(line[slices.IndexFunc(line, func(t token) bool { return t.is("if") }):])
	}
	for j := start - 1; j >= 0; j-- {
		if !ts[j].first || ts[j].indent >= ts[i].indent || ts[j].is(")", "]", "{") {
			continue
		}
		if ts[j].is("if", "elif", "else", "except", "case", "default") || ts[j].is("}") && ts.at(j+1).is("else", "catch") {
			return branch(ts[j:start])
		}
		break
	}
	return ""
}

func lineStart(ts tokens, i int) int {
	for i > 0 && !ts[i].first {
		i--
	}
	return i
}

// branch returns the condition that ts starts with.
func branch(ts tokens) string {
	if ts.at(0).is("if", "elif") {
		ts = ts[1:]
	}
	end := ts.find(0, "{", ":")
	if ts.at(0).is("(") && ts.at(ts.after(0)).kind == word && !ts.at(ts.after(0)).is("and", "or") {
		end = ts.after(0) // a C-like `if` without braces
	}
	return ts[:end].String()
}

// earlyReturns finds a `return` that cuts off the rest of a body.
func earlyReturns(body tokens) []skip {
	for i := 0; i < len(body); i = body.after(i) {
		if body[i].is("{") && body.at(i+1).is("return") && isAlways(guard(body, i+1)) && body.after(i) < len(body) {
			return []skip{{how: "an early return"}}
		}
		if !body[i].is("return") {
			continue
		}
		rest := i + 1
		for body.at(rest).is(";", "None", "Ok", "(") && !body[rest].first {
			rest = body.after(rest)
		}
		endsHere := body.at(rest).first || body.at(rest-1).is(";")
		when := guard(body, i)
		if rest < len(body) && endsHere && (isAlways(when) || when == "" && body[i].indent <= body[0].indent) {
			return []skip{{how: "an early return"}}
		}
	}
	return guardedReturn(body[:min(len(body), maxLookBack)])
}

// guardedReturn finds an `if` that only returns, before the test has checked anything: a skip by another name.
// Its condition is left out, so that rewording one is no new skip.
func guardedReturn(body tokens) []skip {
	for i := body.find(0, "if"); i < len(body) && !hasCheck(body[:i]); i = body.find(i+1, "if") {
		head, start, end := blockAt(body, i)
		governed := strings.Trim(body[start:end].String(), "{:} ")
		if head.at(0).is("(") && head.at(head.after(0)).is("return") { // without braces
			governed = head[head.after(0):].String()
		}
		if body[i].first && body[i].indent <= body[0].indent && slices.Contains([]string{"return", "return None", "return Ok"}, governed) &&
			!hasCheck(head) && hasCheck(body[end:]) {
			return []skip{{"an early return", "a condition"}}
		}
	}
	return nil
}

func isAlways(condition string) bool {
	return condition == "true" || condition == "True" || condition == "1"
}

// gained returns a skip of now that lets a test off where none of was did.
func gained(was, now []skip) (skip, bool) {
	for _, s := range now {
		// What never ran cannot run less, and a new spelling of an old condition is no new skip.
		if !slices.ContainsFunc(was, func(old skip) bool { return plainly(old.when) == plainly(s.when) || old.when == "" && old.how == s.how }) {
			return s, true
		}
	}
	return skip{}, false
}

// plainly gives one form to the many ways of asking whether this is Windows.
func plainly(condition string) string {
	windows := false
	for word := range strings.FieldsSeq(strings.ToLower(condition)) {
		switch word {
		case "win", "windows", "win32", "nt", "is_windows", "iswindows":
			windows = true
		case "sys", "os", "runtime", "process", "platform", "system", "name", "goos", "startswith", ".", "=":
		default:
			return condition
		}
	}
	if windows {
		return "windows"
	}
	return condition
}
