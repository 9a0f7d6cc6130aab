package suite

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// jsCall is a call such as describe("title", ...) or test.only.each(table)("title", ...).
type jsCall struct {
	group, focused bool
	skips          []skip
	title          string
	// head is its table and options, and body that of its function.
	head, body tokens
	end        int
}

// readJavaScript reads a module, or the body of a group.
func (f *file) readJavaScript(ts tokens, in scope) {
	var found []jsCall
	var rest tokens
	for i := 0; i < len(ts); i++ {
		call, ok := jsCallAt(ts, i)
		if !ok {
			rest = append(rest, ts[i])
			continue
		}
		if when := guard(ts, i); when != "" {
			call.skips = append(call.skips, skip{"an `if` around it", when})
		}
		found, i = append(found, call), call.end-1
	}
	// What is left, beforeEach and the like, applies to all.
	in = in.with(f.lang.skips(rest))
	for _, call := range found {
		if call.focused {
			f.focused = append(f.focused, call.title)
		}
		if !call.group {
			f.addTest(in.with(call.skips), call.title, call.head, call.body)
		} else if in.depth < maxNesting {
			f.readJavaScript(call.body, in.enter(call.title, call.skips))
		}
	}
}

// bareAssertions is the title of a file that is one test, as `node --test` allows.
const bareAssertions = "its assertions"

// addBareAssertions adds a module that names no test, but asserts at its top level.
func (f *file) addBareAssertions(ts tokens) {
	if at := slices.IndexFunc(ts, func(t token) bool { return t.is("assert") && t.first && t.indent == 0 }); at >= 0 && len(f.tests) == 0 {
		f.addTest(scope{}, bareAssertions, nil, ts[at:])
	}
}

func jsCallAt(ts tokens, i int) (call jsCall, ok bool) {
	name, next := ts[i].text, i+1
	alias := ts[i].kind == word && isSkippingAlias(name)
	if !alias && !ts[i].is("it", "test", "specify", "describe", "suite", "context", "xit", "xtest", "xspecify", "xdescribe", "xcontext", "fit", "fdescribe") ||
		ts.at(i-1).is("function") || ts.at(i-1).is(".") && !ts.at(i-2).is("t", "tap", "Deno", "QUnit") {
		return call, false
	}
	call.group = anyof.HasSuffix(name, "describe", "suite", "context") || anyof.HasPrefix(name, "describe")
	call.focused = name[0] == 'f'
	if name[0] == 'x' {
		call.skips = []skip{{how: name}}
	} else if alias {
		call.skips = []skip{{name, strings.TrimPrefix(strings.TrimPrefix(name, "describe"), "test")}}
	}
	for ts.at(next).is(".") {
		if next, ok = call.modify(ts, next+1); !ok {
			return call, false
		}
	}
	args := ts.inside(next)
	if !ts.at(next).is("(") || len(args) == 0 {
		return call, false
	}
	call.end = ts.after(next)
	return call, call.readArguments(args)
}

// isSkippingAlias knows names such as testOrSkipOnWindows.
func isSkippingAlias(name string) bool {
	return anyof.HasPrefix(name, "test", "it", "describe") && (strings.Contains(name, "Skip") || strings.Contains(name, "If"))
}

// modify applies the modifier at i, and returns the index that follows it.
func (call *jsCall) modify(ts tokens, i int) (next int, ok bool) {
	switch t := ts.at(i); {
	case t.is("only"):
		call.focused = true
	case t.is("describe"):
		call.group = true
	case t.is("skip", "todo", "fixme", "failing", "fails", "fail", "ignore"):
		call.skips = append(call.skips, skip{how: "." + t.text})
	case t.is("skipIf", "runIf", "if", "todoIf"):
		call.skips = append(call.skips, skip{"." + t.text, condition(ts, i)})
		return ts.after(i + 1), true
	case t.is("each", "for"):
		table := ts.find(i+1, "(")
		if ts.at(i+1).kind == quoted {
			table = i + 1
		}
		call.head = slices.Concat(call.head, ts[i+1:ts.after(table)])
		return ts.after(table), true
	case !t.is("concurrent", "serial", "sequential", "parallel"):
		return 0, false
	}
	return i + 1, true
}

// readArguments reports whether args are those of a test, and not of Playwright's test.skip(condition).
func (call *jsCall) readArguments(args tokens) bool {
	comma := args.find(0, ",")
	call.title = args[:comma].String()
	rest := args[min(comma+1, len(args)):]
	if rest.at(0).is("{") {
		call.readOptions(rest.inside(0))
		rest = rest[min(rest.after(0)+1, len(rest)):]
	}
	call.body = rest
	open := rest.find(0, "{")
	if rest.at(open-1).is(">", ")") {
		call.body = rest.inside(open)
	}
	if len(rest) == 0 && len(call.skips) == 0 {
		call.skips = []skip{{how: "having no body"}}
	}
	return args[0].kind == quoted || rest.has("=", ">") || rest.has("function")
}

func (call *jsCall) readOptions(options tokens) {
	for i := options.find(0, "skip", "todo", "only"); i < len(options); i = options.find(i+1, "skip", "todo", "only") {
		value := options[min(i+2, len(options)):]
		value = value[:value.find(0, ",")]
		switch when := value.String(); {
		case when == "false":
		case options[i].is("only"):
			call.focused = true
		case when == "true" || value.at(0).kind == quoted:
			call.skips = append(call.skips, skip{how: options[i].text + ": true"})
		default:
			call.skips = append(call.skips, skip{options[i].text + ":", when})
		}
	}
}

func javaScriptSkipAt(ts tokens, i int) string {
	if !ts.at(i + 1).is("(") {
		return ""
	}
	switch t, owner := ts[i], ts.at(i-2); {
	case t.is("skip", "todo", "fixme") && ts.at(i-1).is(".") && owner.is("this", "t", "ctx", "context", "test", "testInfo"):
		return owner.text + "." + t.text
	case t.is("skip", "pending") && t.first:
		return t.text + "()"
	case t.is("exit") && owner.is("process") && owner.first && owner.indent == 0 && ts.at(i+2).is("0", ")"):
		return "process.exit(0)"
	}
	return ""
}
