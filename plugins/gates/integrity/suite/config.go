package suite

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/anyof"
)

func isConfigOf(runner, base string) bool {
	return strings.TrimSuffix(base, path.Ext(base)) == runner+".config"
}

// iniList reads a key's list, in TOML's form or in INI's.
func iniList(src, key string) []string {
	match := regexp.MustCompile(`(?m)^` + key + `\s*=[ \t]*` + iniValue).FindString(uncommented(src))
	_, value, _ := strings.Cut(match, "=")
	return strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("[],\"' \t\r\n", r) })
}

// jsLists returns the strings given to a key anywhere in a config.
func jsLists(ts tokens, key string) []string {
	var list []string
	for i, t := range ts {
		if t.text == key && ts.at(i+1).is(":") {
			list = append(list, jsStrings(ts, i+2)...)
		}
	}
	return list
}

// computed stands for the part of a list that only running the config would tell.
const computed = "$computed"

func jsStrings(ts tokens, i int) []string {
	var list []string
	for _, t := range ts[min(i, len(ts)):ts.after(i)] {
		switch {
		case t.kind == quoted && t.text != "":
			list = append(list, strings.Replace(t.text, "<rootDir>", ".", 1))
		case t.kind == word:
			list = append(list, computed)
		}
	}
	return list
}

// vitestList reads a key of the `test` table itself, since coverage and plugins have keys of the same names.
func vitestList(ts tokens, key string) []string {
	var list []string
	for i := range ts {
		if !ts.reads(i, "test", ":", "{") {
			continue
		}
		table := ts.inside(i + 2)
		if table.find(0, "projects", "workspace", "root", "dir") < len(table) {
			return nil // the patterns are then not the only ones, or start elsewhere
		}
		if at := table.find(0, key); at < len(table) {
			list = append(list, jsStrings(table, at+2)...)
		}
	}
	return list
}

func surefireIncludes(src string) []string {
	var list []string
	for _, match := range regexp.MustCompile(`<(?:include|test)>\s*([^<\s]+)`).FindAllStringSubmatch(surefire(src), maxSkips) {
		list = append(list, "**/"+strings.TrimSuffix(strings.TrimSuffix(match[1], ".java"), ".class")+".java")
	}
	return list
}

// goIgnores returns the folders that a go.mod takes out of `./...`.
func goIgnores(src string) []string {
	if !strings.Contains(src, "ignore") {
		return nil
	}
	var list []string
	for _, match := range regexp.MustCompile(`(?m)^\s*ignore\b\s*(\([^)]*|\S+)`).FindAllStringSubmatch(uncommented(src), maxSkips) {
		list = append(list, strings.FieldsFunc(match[1], func(r rune) bool { return strings.ContainsRune("(\" \t\n", r) })...)
	}
	return list
}

// iniValue matches a value with its indented lines, or a TOML array.
const iniValue = `(?:\[[^\]]*|.*(?:\n[ \t]+\S.*)*)`

func isPytestConfig(base string) bool {
	return slices.Contains([]string{"pytest.ini", ".pytest.ini", "pytest.toml", "tox.ini", "setup.cfg", "pyproject.toml"}, base)
}

// runnersPart drops what a pom.xml says to plugins that run no tests, since they have a <skip> too.
func runnersPart(name, src string) string {
	if path.Base(name) != "pom.xml" {
		return src
	}
	return regexp.MustCompile(`(?s)<plugin>.*?</plugin>|<!--.*?-->`).ReplaceAllStringFunc(src, func(plugin string) string {
		if strings.HasPrefix(plugin, "<plugin>") && (strings.Contains(plugin, "surefire") || strings.Contains(plugin, "failsafe")) {
			return plugin
		}
		return ""
	})
}

// surefire returns the settings of Maven's test runner, less those of profiles.
func surefire(pom string) string {
	pom = regexp.MustCompile(`(?s)<profiles>.*?</profiles>`).ReplaceAllString(pom, "")
	return strings.Join(regexp.MustCompile(`(?s)maven-surefire-plugin.*?</plugin>`).FindAllString(pom, -1), "")
}

func uncommented(src string) string {
	var live strings.Builder
	for line := range strings.Lines(src) {
		if !anyof.HasPrefix(strings.TrimSpace(line), "#", "//", ";") {
			live.WriteString(line)
		}
	}
	return live.String()
}
