package tests

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"
)

// nodeClass is the class that Node's runner gives to every case.
const nodeClass = "test"

type junitSuite struct {
	Failures string       `xml:"failures,attr"`
	Errors   string       `xml:"errors,attr"`
	Broken   []junitNote  `xml:"error"`
	Suites   []junitSuite `xml:"testsuite"`
	Cases    []junitCase  `xml:"testcase"`
}

type junitCase struct {
	Name     string      `xml:"name,attr"`
	Class    string      `xml:"classname,attr"`
	Status   string      `xml:"status,attr"`
	Failures []junitNote `xml:"failure"`
	Errors   []junitNote `xml:"error"`
	Skipped  *junitNote  `xml:"skipped"`
}

type junitNote struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// readJUnit reads each JUnit document in text, and returns the text around them.
func (r *report) readJUnit(text string) string {
	const root = "<testsuite"
	if !strings.Contains(text, root) {
		return text
	}
	// Runners copy colour codes into reports, though XML forbids them. The host strips them from a result.
	const escape = "\uE01B"
	text = strings.NewReplacer("\x1b", escape, "&#27;", escape, "&#x1b;", escape, "&#x1B;", escape).Replace(strings.ToValidUTF8(text, "\uFFFD"))
	var around strings.Builder
	for at := strings.Index(text, root); at >= 0; at = strings.Index(text, root) {
		around.WriteString(text[:at])
		var suite junitSuite
		decoder := xml.NewDecoder(strings.NewReader(text[at:]))
		if err := decoder.Decode(&suite); err != nil {
			r.complain("the JUnit report is malformed or cut short (%v)", err)
			return around.String()
		}
		before := len(r.failures)
		r.addSuite(suite)
		for i, f := range r.failures[before:] {
			r.failures[before+i].output = strings.ReplaceAll(f.output, escape, "\x1b")
		}
		text = text[at+int(decoder.InputOffset()):]
	}
	return around.String() + text
}

// noticePytestExit finds a call of pytest.exit, which may leave no trace in the report or the exit code.
func (r *report) noticePytestExit(output string) {
	if _, rest, found := strings.Cut(output, "! _pytest.outcomes.Exit: "); found {
		reason, _, _ := strings.Cut(rest, "\n")
		r.complain("pytest.exit ended the run (%s), so the tests did not finish", strings.TrimRight(reason, "! "))
	}
}

// addSuite reports whether the suite holds a case that went wrong.
func (r *report) addSuite(suite junitSuite) (wrong bool) {
	for _, inner := range suite.Suites {
		wrong = r.addSuite(inner) || wrong
	}
	for _, c := range suite.Cases {
		wrong = r.addCase(c) || wrong
	}
	counted := strings.Trim(suite.Failures+suite.Errors, "0") != ""
	if len(suite.Broken) > 0 || counted && !wrong {
		r.complain("the JUnit report has a failure outside any test")
	}
	return wrong
}

func (r *report) addCase(c junitCase) (wrong bool) {
	notes := slices.Concat(c.Failures, c.Errors)
	expected := c.Skipped != nil && c.Skipped.Type == "todo"
	name := c.Name
	if !strings.Contains(name, c.Class) {
		name = c.Class + " " + name
	}
	switch {
	case len(notes) > 0 && !expected:
		r.failures = append(r.failures, failure{
			name: name, output: cmp.Or(strings.TrimSpace(notes[0].Text), notes[0].Message),
			ofFile: isScript(c.Name) || notes[0].Message == "collection failure",
		})
	case c.Skipped != nil || c.Status == "notrun" || c.Status == "disabled":
		r.skip(name)
	case name == "":
		r.complain("the JUnit report has a test with no name, so the tests did not finish")
	case c.Class == nodeClass && isScript(c.Name):
		r.emptyFiles++
	default:
		r.pass(name)
	}
	return len(notes) > 0
}
