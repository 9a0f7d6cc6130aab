package suite

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// readPython reads a module, or the body of a class.
func (f *file) readPython(ts tokens, in scope) {
	statements := pythonStatements(ts)
	for _, s := range statements {
		in = in.with(f.pythonSettings(s))
	}
	defined, inherited := map[string]*test{}, testBases(statements)
	for _, s := range statements {
		at, colon := s.find(0, "def", "class"), s.find(0, ":")
		name, head, body := s.at(at+1).text, s[:colon], s[min(colon+1, len(s)):]
		switch {
		case in.depth >= maxNesting:
		case s[0].is("if", "elif", "else", "try", "except", "with"):
			f.readPython(body, scope{in.prefix, append(slices.Clip(in.skips), pythonBranch(head)...), in.depth + 1})
		case s[0].is("del"):
			f.skipNamed(in.prefix+s.at(1).text, "del")
		case s.reads(1, ".", "__test__", "=", "False"):
			f.skipNamed(in.prefix+s[0].text, "__test__ = False")
		case at > colon || at == len(s):
		case s[at].is("class"):
			inner := in.enter(name, f.lang.skips(head))
			if !strings.HasPrefix(name, "Test") && !slices.ContainsFunc(s.inside(at+2), isTestBase) && !inherited[name] {
				inner = inner.with([]skip{{"a class that is not collected", "no Test in its name or bases"}})
			}
			f.readPython(body, inner)
		case strings.HasPrefix(name, "test") && !head[:at].has("fixture"):
			// A second definition replaces the first.
			if earlier, ok := defined[name]; ok {
				f.tests = slices.DeleteFunc(f.tests, func(t *test) bool { return t == earlier })
			}
			defined[name] = f.addTest(in, name, slices.Concat(head[:at], head[min(at+2, colon):]), body)
		default:
			f.addHelper(name, s)
		}
	}
}

// skipNamed switches off a test, or a class of tests, that was defined further up.
func (f *file) skipNamed(name, how string) {
	for _, t := range f.tests {
		if strings.HasPrefix(t.name+" > ", name+" > ") && len(t.skips) < maxSkips {
			t.skips = append(t.skips, skip{how: how})
		}
	}
}

// testBases names the classes that classes of tests derive from, and whose tests those run.
func testBases(statements []tokens) map[string]bool {
	bases := map[string]bool{}
	for _, s := range statements {
		if at := s.find(0, "class"); strings.Contains(s.at(at+1).text, "Test") {
			for _, base := range s.inside(at + 2) {
				bases[base.text] = true
			}
		}
	}
	return bases
}

func isTestBase(t token) bool { return t.kind == word && t.text != "object" }

func pythonBranch(head tokens) []skip {
	if head.at(0).is("if", "elif") {
		return []skip{{"an `if` around it", branch(head)}}
	}
	return nil
}

// pythonSettings returns the skips with which one statement covers all the tests beside it.
func (f *file) pythonSettings(s tokens) []skip {
	at := s.find(0, "def", "class")
	name := s.at(at + 1).text
	switch {
	case s.reads(0, "__test__", "=", "False"):
		return []skip{{how: "__test__ = False"}}
	case s.at(1).is("=") && !s[0].is("pytestmark") && !s.has("importorskip"):
		f.addHelper(s[0].text, s) // a marker that is given a name
		return nil
	case s[0].is("import", "from"), s.has("__main__"):
		return nil
	case at == len(s), anyof.HasPrefix(name, "setUp", "setup_"), s[:at].has("autouse", "=", "True"):
		return f.lang.skips(s)
	}
	return nil
}

// pythonStatements splits ts at its own indent, keeping decorators and blocks with their statement.
func pythonStatements(ts tokens) []tokens {
	var statements []tokens
	start, decorating := 0, ts.at(0).is("@")
	for i := ts.after(0); i < len(ts); i = ts.after(i) {
		if ts[i].first && ts[i].indent <= ts[0].indent {
			if !decorating {
				statements, start = append(statements, ts[start:i]), i
			}
			decorating = ts[i].is("@")
		}
	}
	if start < len(ts) {
		statements = append(statements, ts[start:])
	}
	return statements
}

func pythonSkipAt(ts tokens, i int) string {
	t, owner := ts[i], ts.at(i-2)
	switch {
	case t.is("skipif", "skipIf", "skipUnless", "skipTest", "SkipTest", "xfail", "importorskip", "expectedFailure"),
		t.is("skip") && (ts.at(i-1).is("@") || ts[i].first && ts.at(i+1).is("(") || ts.at(i-1).is(".") && owner.is("pytest", "mark", "unittest")):
		return t.text
	case t.is("exit", "_exit") && owner.is("sys", "os") && owner.first && owner.indent == 0 && ts.reads(i+1, "(", "0", ")"):
		return "exit(0)"
	}
	return ""
}
