package suite

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/plugins/paths"
	"github.com/goalhost/goalhost/sdk"
)

// selection is one setting of a runner's config that says which files are tests.
type selection struct {
	config, key string
	lang        language
	patterns    []string
	// excludes says that the patterns name what is left out.
	excludes bool
}

// hides reports whether the setting keeps the runner from a file.
func (s selection) hides(name string) bool {
	relative, below := strings.CutPrefix(name, strings.TrimSuffix(s.config, path.Base(s.config)))
	if !below || languageOf(name) != s.lang {
		return false
	}
	// A pattern that cannot be read here is given the benefit of the doubt.
	if !s.excludes && slices.ContainsFunc(s.patterns, func(p string) bool { return strings.ContainsAny(p, "(!$%#") }) {
		return false
	}
	return paths.Match(s.patterns, relative) == s.excludes
}

func selectionsIn(config, src string) []selection {
	var found []selection
	add := func(lang language, key string, excludes bool, patterns []string) {
		if len(patterns) > 0 {
			found = append(found, selection{config, key, lang, patterns, excludes})
		}
	}
	switch base := path.Base(config); {
	case isPytestConfig(base):
		for _, key := range []string{"testpaths", "python_files", "norecursedirs"} {
			add(python, key, key == "norecursedirs", iniList(src, key))
		}
	case base == "package.json", isConfigOf("jest", base):
		for _, key := range []string{"testMatch", "roots"} {
			add(javascript, key, false, jsLists(lex(javascript, src), key))
		}
	case isConfigOf("vitest", base), isConfigOf("vite", base):
		for _, key := range []string{"include", "exclude"} {
			add(javascript, key, key == "exclude", vitestList(lex(javascript, src), key))
		}
	case strings.HasPrefix(base, ".mocharc.js"):
		for _, key := range []string{"spec", "ignore", "exclude"} {
			add(javascript, key, key != "spec", jsLists(lex(javascript, src), key))
		}
	case base == "pom.xml":
		add(java, "includes", false, surefireIncludes(src))
	case base == "Cargo.toml":
		return cargoSelections(config, src)
	case base == "go.mod" && config != base && src != "":
		add(golang, "a module of its own", true, []string{"*"})
	case base == "go.mod":
		add(golang, "ignore", true, goIgnores(src))
	}
	return found
}

// deselected finds files of tests that the runners' configs took in at arming, and no longer do.
// next says where each test has gone.
func (p Project) deselected(changes []sdk.Change, next map[*test]*test) []Event {
	var before, after []selection
	for _, c := range changes {
		if !c.Upstream && !paths.Generated(c.Path) {
			before, after = append(before, selectionsIn(c.Path, c.Before)...), append(after, selectionsIn(c.Path, c.After)...)
		}
	}
	// Most edits of a config leave these settings alone, and need no walk.
	after = slices.DeleteFunc(after, func(now selection) bool {
		return slices.ContainsFunc(before, func(was selection) bool {
			return was.config == now.config && was.key == now.key && slices.Equal(was.patterns, now.patterns)
		})
	})
	if len(after) == 0 {
		return nil
	}
	wasRun := func(name string) bool {
		return !slices.ContainsFunc(before, func(s selection) bool { return s.hides(name) })
	}
	// A new file matters only if it took in a test that was run.
	added := map[string]bool{}
	for _, c := range changes {
		added[c.Path] = c.Status == sdk.Added
	}
	movedTo := map[string]bool{}
	for was, now := range next {
		movedTo[now.file.path] = movedTo[now.file.path] || wasRun(was.file.path)
	}
	return p.hiddenBy(after, func(name string) bool { return movedTo[name] || !added[name] && wasRun(name) })
}

// hiddenBy walks the project for the files of tests that matter, and that one of the selections hides.
func (p Project) hiddenBy(selections []selection, matters func(name string) bool) []Event {
	var events []Event
	_ = fs.WalkDir(p.Files, ".", func(name string, entry fs.DirEntry, _ error) error { // what cannot be read hides nothing
		switch {
		case name == ".":
		case entry.IsDir() && (entry.Name()[0] == '.' || isBuildOutput(entry.Name()) || paths.Generated(name)):
			return fs.SkipDir
		case !entry.IsDir() && discoveryOf(name) == always && matters(name):
			if at := slices.IndexFunc(selections, func(s selection) bool { return s.hides(name) }); at >= 0 && p.hasTests(name) {
				events = append(events, Event{Path: selections[at].config, Test: name, Fate: Hidden, By: selections[at].key})
			}
		}
		return nil
	})
	return events
}

func (p Project) hasTests(name string) bool {
	src, err := fs.ReadFile(p.Files, name)
	return err == nil && HasTests(name, string(src))
}
