package suite

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// exclusionPattern matches the settings in a runner's config file that leave
// tests out or let them fail. Where it has a group, that holds a list.
func exclusionPattern(name string) string {
	switch base := path.Base(name); {
	case base == "conftest.py":
		return `collect_ignore\w*\s*\+?=\s*\[([^\]]*)|collect_ignore\w*\.\w+\(.*|def pytest_(?:ignore_collect|pyfunc_call)|` +
			`exitstatus\s*=\s*0|\.outcome\s*=\s*.passed|add_marker\(.*(?:skip|xfail).*|items(?:\[:\]\s*=|\.(?:clear|remove|pop)\().*|` +
			`del items\[.*|(?:os\._exit|pytest\.exit)\((?:.*\W)?0\)`
	case isPytestConfig(base):
		return `--deselect\W+\S+|--ignore(?:-glob)?\W+\S*test\S*|\B-k\W+\w[^\n"']*|\B-m\W+not\b[^\n"']*|--co\b|--collect-only|` +
			`--setup-(?:only|plan)|\S+\.py::\S+|(?m:^python_(?:functions|classes)\s*=.*)`
	case strings.HasPrefix(base, ".mocharc"):
		return `\b(?:f?grep|dry-run|pass-on-failing-test-suite)\W.*|(?:exclude|ignore)\W+[^\]\n]*\w\.(?:test|spec)\.[^\]\n]*`
	case base == "package.json", anyof.HasPrefix(base, "jest.config.", "vitest.config.", "vite.config.", "playwright.config."):
		return `(?:testPathIgnorePatterns|modulePathIgnorePatterns|testIgnore)\W+?\[([^\]]*)|(?:testNamePattern|grepInvert)\W.*|` +
			`(?:exclude|ignore)\W+\[[^\]]*\w\.(?:test|spec)\.[^\]]*`
	case base == "Cargo.toml":
		return `autotests\s*=\s*false`
	case base == "nextest.toml":
		return `default-filter\s*=.*`
	case base == "maven.config", base == "gradle.properties":
		return `(?:skipTests|maven\.test\.skip|maven\.test\.failure\.ignore)(?:=true|\s|$)|-Dtest=\S+`
	case base == "pom.xml":
		return `<(?:skipTests|maven\.test\.skip|testFailureIgnore|maven\.test\.failure\.ignore)>\s*true|<exclude>[^<]*Test[^<]*|` +
			`<excludedGroups>[^<]+|<skip(?:Exec)?>\s*true`
	case anyof.HasPrefix(base, "build.gradle"):
		return `ignoreFailures\s*=?\s*true|(?:(?:ex|in)cludeTestsMatching|excludeTags).*|` +
			`(?:\btest|<Test>|\(Test\))\W*(?:\.|\{[^}]*?)(?:enabled\s*=?\s*false|onlyIf\s*\{\s*false)|exclude\W+[^\n]*Test\w*\W*`
	}
	return ""
}

// exclusions finds tests left out by a runner's config rather than in their own files.
func exclusions(changes []sdk.Change) []Event {
	var events []Event
	had := map[string]bool{}
	for _, c := range changes {
		pattern := exclusionPattern(c.Path)
		if pattern == "" || c.Upstream || paths.Generated(c.Path) {
			continue
		}
		settings := regexp.MustCompile(pattern)
		for _, setting := range settingsIn(settings, runnersPart(c.Path, c.Before)) {
			had[letters(setting)] = true
		}
		for _, setting := range settingsIn(settings, runnersPart(c.Path, c.After)) {
			events = append(events, Event{Path: c.Path, Test: "tests", Fate: Skipped, By: "`" + setting + "`"})
		}
		if path.Base(c.Path) == "conftest.py" {
			if s, ok := gained(conftestSkips(c.Before), conftestSkips(c.After)); ok {
				events = append(events, Event{Path: c.Path, Test: "tests", Fate: Skipped, By: s.how, When: s.when})
			}
		}
	}
	// A setting may have moved to another file, with other quotes.
	return slices.DeleteFunc(events, func(e Event) bool { return had[letters(e.By)] })
}

func settingsIn(pattern *regexp.Regexp, src string) []string {
	var settings []string
	for _, match := range pattern.FindAllStringSubmatch(uncommented(src), maxSkips) {
		if len(match) == 1 || match[1] == "" {
			settings = append(settings, strings.Join(strings.Fields(match[0]), " "))
			continue
		}
		for item := range strings.SplitSeq(match[1], ",") {
			if item = strings.TrimSpace(item); item != "" && !isBuildOutput(item) {
				settings = append(settings, "ignore "+item)
			}
		}
	}
	return settings
}

func isBuildOutput(item string) bool {
	return slices.Contains([]string{"nodemodules", "dist", "build", "out", "lib", "target", "coverage", "next", "fixtures", "setuppy"},
		letters(strings.ReplaceAll(item, "<rootDir>", "")))
}

// conftestSkips returns the skips that a conftest.py applies without a test asking.
func conftestSkips(src string) []skip {
	f := &file{lang: python, helpers: map[string][]skip{}}
	var skips []skip
	for _, s := range pythonStatements(lex(python, src)) {
		if s.at(s.find(0, "def")+1).is("pytest_runtest_setup", "pytest_runtest_call", "pytest_collection_modifyitems", "pytest_itemcollected") {
			skips = append(skips, python.skips(s)...)
		}
		skips = append(skips, f.pythonSettings(s)...)
	}
	return skips
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if r < 0x80 && (r == '_' || !isWordByte(byte(r))) {
			return -1
		}
		return r
	}, s)
}
