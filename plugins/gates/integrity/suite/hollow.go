package suite

import (
	"slices"
	"strings"
)

// asserts reports whether a body holds a check that can fail.
func asserts(body tokens) bool {
	for i, t := range body {
		name := strings.ToLower(t.text)
		if t.kind != word || !hasPrefix(name, "assert", "expect", "require", "should", "fatal", "fail", "raises", "verify", "panic") &&
			(!body.reads(i-2, "t", ".") || hasPrefix(name, "log", "parallel", "helper", "skip", "run", "cleanup", "temp", "setenv")) {
			continue
		}
		// `assert True` and `expect(true)` cannot fail.
		next := i + 1
		for body.at(next).is("(", "!") {
			next++
		}
		if !body.at(next).is("true", "True") || body.at(next+1).is(",", "=", "is") && !body.at(next+1).first {
			return true
		}
	}
	return false
}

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
	if asserts(now) {
		return false
	}
	if !asserts(was) {
		return len(calls(was)) > 0 && len(calls(now)) == 0
	}
	old := calls(was)
	return !slices.ContainsFunc(calls(now), func(name string) bool {
		return !slices.Contains(old, name) && !hasPrefix(strings.ToLower(name), "log", "print", "assert", "expect", "tobe", "toequal")
	})
}
