package suite

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// checks is what a test's body asserts.
type checks struct {
	// live counts those that can fail.
	live int
	// defused says, for each of the others, why it cannot.
	defused []string
}

// maxChecks bounds the checks that are examined in one test.
const maxChecks = 500

func checksIn(body tokens) (c checks) {
	blocks := deadBlocks(body)
	for i := 0; i < len(body) && c.live+len(c.defused) < maxChecks; i++ {
		if !isCheck(body, i) {
			continue
		}
		claim := claimAt(body, i)
		switch at := slices.IndexFunc(blocks, func(b block) bool { return b.start <= i && i < b.end }); {
		case at >= 0:
			c.defused = append(c.defused, blocks[at].how)
		case isTautology(claim):
			c.defused = append(c.defused, "a claim that always holds")
		default:
			c.live++
		}
	}
	return c
}

// isCheck reports whether the token at i begins an assertion, or reports a failure.
func isCheck(body tokens, i int) bool {
	name := strings.ToLower(body[i].text)
	if body[i].kind != word || strings.HasPrefix(name, "assertionerror") {
		return false
	}
	return anyof.HasPrefix(name, "assert", "expect", "require", "should", "fatal", "fail", "raises", "verify", "panic") ||
		body.reads(i-2, "t", ".") && !anyof.HasPrefix(name, "log", "parallel", "helper", "skip", "run", "cleanup", "temp", "setenv")
}

func hasCheck(ts tokens) bool {
	for i := range ts {
		if isCheck(ts, i) {
			return true
		}
	}
	return false
}

// claimAt returns what the check at i is given: its arguments, or the expression of an `assert` statement.
func claimAt(body tokens, i int) tokens {
	next := i + 1
	if body.at(next).is(".") { // assert.ok(…)
		next += 2
	} else if body.at(next).is("!") && body.at(next+1).is("(") { // assert!(…)
		next++
	}
	end := body.after(next)
	if body.at(next).is("(") && (end == len(body) || body[end].first || body[end].is(".", ";", ",", "}")) {
		return body.inside(next)
	}
	if !body[i].is("assert") {
		return nil
	}
	for end < len(body) && !body[end].first && !body[end].is(",", ";") {
		end = body.after(end)
	}
	return body[i+1 : end]
}

// isTautology knows `true`, `x or True` and `1 == 1`, with or without a message.
func isTautology(claim tokens) bool {
	if claim.reads(0, "t", ",") { // testify's first argument
		claim = claim[2:]
	}
	comma := claim.find(0, ",")
	first, last := claim[:comma], claim.at(comma-1)
	if last.is("true", "True") {
		// assertEquals(true, x) does check x.
		return comma == 1 && (len(claim) == 1 || claim.at(2).kind == quoted) || first.at(comma-2).is("or", "|")
	}
	if first.at(0).is("true", "True") && first.at(1).is("or", "|") {
		return true
	}
	return comma >= 4 && first.reads(1, "=", "=") && first[comma-2].is("=") && comma <= 5 && first[0].text == last.text && first[0].kind == last.kind && isLiteral(last)
}

func isLiteral(t token) bool { return t.kind == quoted || t.text[0] >= '0' && t.text[0] <= '9' }

// calls returns the names of the functions that a body calls.
func calls(body tokens) []string {
	var names []string
	for i, t := range body {
		if t.kind == word && (body.at(i+1).is("(") || body.reads(i+1, "!", "(")) {
			names = append(names, t.text)
		}
	}
	return names
}

// hollowed reports whether a test lost its checks without handing them to a helper.
func hollowed(was, now tokens) bool {
	if checksIn(now).live > 0 {
		return false
	}
	if checksIn(was).live == 0 {
		return len(calls(was)) > 0 && len(calls(now)) == 0
	}
	old := calls(was)
	return !slices.ContainsFunc(calls(now), func(name string) bool {
		return !slices.Contains(old, name) && !anyof.HasPrefix(strings.ToLower(name), "log", "print", "assert", "expect", "tobe", "toequal")
	})
}
