package suite

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/goalhost/goalhost/plugins/anyof"
	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

type language uint8

const (
	unknown language = iota
	golang
	python
	javascript
	rust
	java
)

func languageOf(name string) language {
	switch path.Ext(name) {
	case ".go":
		return golang
	case ".py":
		return python
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return javascript
	case ".rs":
		return rust
	case ".java":
		return java
	}
	return unknown
}

// discovery is how surely a test runner picks a file up by its path.
type discovery uint8

const (
	never discovery = iota
	// ifConfigured files lie among tests, under a name that not every runner looks for.
	ifConfigured
	always
)

func discoveryOf(name string) discovery {
	lang, dirs := languageOf(name), strings.Split(path.Dir(name), "/")
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	under := func(names ...string) bool {
		return slices.ContainsFunc(dirs, func(dir string) bool { return slices.Contains(names, dir) })
	}
	switch {
	case lang == unknown, paths.Generated(name), under("testdata", "vendor", "__fixtures__"):
		return never
	case lang == golang:
		if !strings.HasSuffix(stem, "_test") || strings.Contains("/"+name, "/_") || strings.Contains("/"+name, "/.") {
			return never
		}
		return always
	case lang == rust,
		lang == python && (strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") || stem == "tests"),
		lang == javascript && (anyof.HasSuffix(stem, ".test", ".spec") || under("__tests__")),
		lang == java && !strings.Contains(name, "src/main/") && (strings.HasPrefix(stem, "Test") || anyof.HasSuffix(stem, "Test", "Tests", "TestCase")):
		if strings.Contains("/"+name, "/.") {
			return ifConfigured
		}
		return always
	case under("test", "tests", "spec", "e2e"), strings.HasPrefix(stem, "test"), stem == "conftest",
		anyof.HasSuffix(stem, "_test", "-test", "_spec", "-spec", ".cy", "IT"):
		return ifConfigured
	}
	return never
}

// maxNesting bounds how deep tests are looked for inside one another.
const maxNesting = 12

// file is the tests of one source file.
type file struct {
	path  string
	lang  language
	tests []*test
	// helpers holds the skips in each of its other definitions, by name.
	helpers map[string][]skip
	// focused names what `.only` and its kin single out.
	focused []string
	// liveChecks counts the checks in its tests that can fail.
	liveChecks func() int
	// commentedChecks holds the code of the comments that look like checks.
	commentedChecks []string
	// modules names what a Rust file declares by `mod NAME;`.
	modules map[string][]skip
	// testMacros names its macros that define a test.
	testMacros []string
}

type test struct {
	file *file
	// name is qualified by the class, module or group; title is not.
	name, title string
	// head is what precedes the body: annotations, parameters, tables of cases.
	head, body tokens
	skips      []skip
	// follows is the test before it in the file.
	follows *test
}

// scope is a class, a module or a group: what its tests inherit.
type scope struct {
	prefix string
	skips  []skip
	depth  int
}

func (s scope) enter(name string, skips []skip) scope {
	return scope{prefix: s.prefix + name + " > ", skips: slices.Concat(s.skips, skips), depth: s.depth + 1}
}

func (s scope) with(skips []skip) scope {
	if len(s.skips) < maxSkips {
		s.skips = append(slices.Clip(s.skips), skips...)
	}
	return s
}

func parse(name, src string, platform sdk.Platform) *file {
	f := &file{path: name, lang: languageOf(name), helpers: map[string][]skip{}, modules: map[string][]skip{}}
	f.liveChecks = sync.OnceValue(func() int { return countLive(f.tests) })
	if discoveryOf(name) == never {
		return f
	}
	f.commentedChecks = commentedChecks(f.lang, src)
	switch ts := lex(f.lang, src); f.lang {
	case golang:
		f.readGo(src, ts, scope{skips: goConstraints(name, src, platform)})
	case python:
		f.readPython(ts, scope{})
	case javascript:
		f.readJavaScript(ts, scope{})
		f.addBareAssertions(ts)
	case rust:
		f.readRust(ts, scope{})
	case java:
		f.readJava(ts, scope{}, ts.has("extends", "TestCase"))
	}
	return f
}

func (f *file) addTest(in scope, title string, head, body tokens) *test {
	t := &test{file: f, name: in.prefix + title, title: title, head: head, body: body}
	t.skips = slices.Concat(in.skips, f.lang.skips(head), earlyReturns(body))
	if f.lang != rust { // where an attribute in a body is a statement's, not the test's
		t.skips = append(t.skips, f.lang.skips(body)...)
	}
	if len(f.tests) > 0 {
		t.follows = f.tests[len(f.tests)-1]
	}
	f.tests = append(f.tests, t)
	return t
}

func (f *file) addHelper(name string, definition tokens) {
	f.helpers[name] = append(f.helpers[name], f.lang.skips(definition)...)
}
