package suite

import (
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

// readJava reads a file or the body of a class. In JUnit 3 a name makes a test.
func (f *file) readJava(ts tokens, in scope, junit3 bool) {
	for head, body := range declarations(ts) {
		if head.has("@", "Before") || head.has("@", "BeforeEach") || head.has("@", "BeforeAll") || head.has("@", "BeforeClass") {
			in = in.with(f.lang.skips(body))
		}
	}
	for head, body := range declarations(ts) {
		if class := head.find(0, "class", "interface"); class < len(head) && !head.at(class-1).is(".") {
			if in.depth < maxNesting {
				f.readJava(body, in.enter(head.at(class+1).text, f.lang.skips(head)), junit3)
			}
			continue
		}
		parameters := 0 // the last brackets, after those of annotations
		for i := head.find(0, "("); i < len(head); i = head.find(head.after(i), "(") {
			parameters = i
		}
		switch name := head.at(parameters - 1).text; {
		case parameters == 0:
		case hasJavaTestAnnotation(head) || junit3 && strings.HasPrefix(name, "test"):
			f.addTest(in, name, head[:parameters-1], body)
		default:
			f.addHelper(name, body)
		}
	}
}

func hasJavaTestAnnotation(head tokens) bool {
	for i, t := range head {
		if t.kind == word && head.at(i-1).is("@", ".") && anyof.HasSuffix(t.text, "Test", "TestFactory", "TestTemplate", "Theory", "Property") {
			return !head.has("private") // which JUnit passes over without a word
		}
	}
	return false
}

func javaSkipAt(ts tokens, i int) string {
	switch t := ts[i]; {
	case (ts.at(i-1).is("@") || ts.at(i-2).is("api", "junit", "condition")) && (t.is("Ignore") || anyof.HasPrefix(t.text, "Disabled", "Enabled")):
		return "@" + t.text
	case ts.reads(i, "enabled", "=", "false") && ts.at(i-1).is("(", ","):
		return "enabled = false"
	case ts.at(i+1).is("(") && (anyof.HasPrefix(t.text, "assume", "assuming") || t.is("SkipException", "TestAbortedException") || ts.reads(i-2, "Assumptions", ".")):
		return t.text
	}
	return ""
}
