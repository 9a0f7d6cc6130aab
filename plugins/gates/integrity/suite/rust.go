package suite

import (
	"maps"
	"path"
	"slices"
	"strings"
)

func (f *file) readRust(ts tokens, in scope) {
	for head, body := range declarations(ts) {
		for head.reads(0, "#", "!", "[") { // an attribute of the module itself
			in, head = in.with(f.lang.skips(head[:head.after(2)])), head[head.after(2):]
		}
		at := head.find(0, "fn", "mod", "!")
		name := head.at(at + 1).text
		switch {
		case at == len(head) || in.depth >= maxNesting:
		case head[at].is("mod") && body == nil:
			f.modules[name] = slices.Concat(in.skips, f.lang.skips(head))
		case head[at].is("mod"):
			f.readRust(body, in.enter(name, f.lang.skips(head)))
		case head[at].is("fn") && hasRustTestAttribute(head[:at]):
			f.addTest(in, name, head[:at], body)
		case head[at].is("fn"):
		case head.at(at - 1).is("macro_rules"):
			if body.has("#", "[", "test", "]") {
				f.testMacros = append(f.testMacros, name)
			}
		case body != nil: // proptest! and its kin
			f.readRust(body, scope{in.prefix, in.skips, in.depth + 1})
		case strings.Contains(head.at(at-1).text, "test"), head.at(at - 1).is(f.testMacros...): // mytest!(name, ...)
			if args := head.inside(at + 1); len(args) > 0 {
				f.addTest(in, args[0].text, head[:at], args[1:])
			}
		}
	}
}

func hasRustTestAttribute(head tokens) bool {
	for i := head.find(0, "["); i < len(head); i = head.find(head.after(i), "[") {
		attribute := head.inside(i)
		name := attribute.at(attribute.find(0, "(") - 1)
		if name.is("test", "rstest", "test_case", "quickcheck") || name.kind == word && strings.HasSuffix(name.text, "_test") {
			return true
		}
	}
	return false
}

func rustSkipAt(ts tokens, i int) string {
	if !ts.at(i-1).is("[") || !ts.at(i-2).is("#", "!") {
		return ""
	}
	switch args := ts.inside(i + 1); {
	case ts[i].is("ignore", "should_panic"):
		return "#[" + ts[i].text + "]"
	case ts[i].is("cfg") && args.String() != "test", ts[i].is("cfg_attr") && args.has("ignore"):
		return "#[" + ts[i].text + "]"
	}
	return ""
}

// isOrphan reports whether a new Rust file is one that Cargo does not find and no `mod` declares.
func (v *version) isOrphan(f *file) bool {
	module := strings.TrimSuffix(path.Base(strings.TrimSuffix(f.path, "/mod.rs")), ".rs")
	if parent := path.Base(path.Dir(f.path)); f.lang != rust || module == "main" || module == "lib" ||
		parent == "bin" || parent == "tests" && !strings.Contains("/"+f.path, "/src/") {
		return false
	}
	return !v.declares(module)
}

func (v *version) declares(module string) bool {
	return slices.ContainsFunc(v.files, func(f *file) bool { _, ok := f.modules[module]; return ok })
}

// droppedModules finds Rust files whose tests are untouched, but whose `mod` line is gone or switched off.
func (p Project) droppedModules(before, after *version) []Event {
	var events []Event
	for _, was := range before.files {
		now := after.file(was.path)
		for _, module := range slices.Sorted(maps.Keys(was.modules)) {
			event := Event{Fate: Hidden, By: "removing `mod " + module + "` from " + was.path}
			if after.declares(module) {
				if now == nil {
					continue
				}
				s, skipped := gained(was.modules[module], now.modules[module])
				if !skipped {
					continue
				}
				event = Event{Fate: Skipped, By: s.how + " in " + was.path, When: s.when}
			}
			if event.Path = p.moduleWithTests(was.path, module); event.Path != "" {
				events = append(events, event)
			}
		}
	}
	return events
}

// moduleWithTests returns the file of a module that parent declares, if it has tests.
func (p Project) moduleWithTests(parent, module string) string {
	for _, dir := range []string{strings.TrimSuffix(parent, ".rs"), path.Dir(parent)} {
		for _, name := range []string{path.Join(dir, module+".rs"), path.Join(dir, module, "mod.rs")} {
			if p.hasTests(name) {
				return name
			}
		}
	}
	return ""
}
