package suite

import (
	"go/build/constraint"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/goalhost/goalhost/sdk"
)

func (f *file) readGo(src string, ts tokens, in scope) {
	for i := ts.find(0, "func"); i < len(ts); i = ts.find(i, "func") {
		name := i + 1
		if ts.at(name).is("(") { // a method, as testify's suites have
			name = ts.after(name)
		}
		open := ts.find(name, "{")
		title, body := ts.at(name).text, ts.inside(open)
		i = ts.after(open)
		switch {
		case title == "TestMain" || title == "init":
			f.helpers[title] = append(f.helpers[title], goExits(title, body)...)
		case isGoTest(title) && strings.HasPrefix(title, "Example"):
			f.addGoExample(in, title, body, src)
		case isGoTest(title):
			f.addGoTest(in, title, body)
		default:
			f.addHelper(title, body)
		}
	}
}

func isGoTest(name string) bool {
	return slices.ContainsFunc([]string{"Test", "Fuzz", "Example"}, func(prefix string) bool {
		rest, ok := strings.CutPrefix(name, prefix)
		first, _ := utf8.DecodeRuneInString(rest)
		return ok && !unicode.IsLower(first)
	})
}

// addGoTest adds a test, and the subtests that it names in so many words.
// Their skips are their own, since a new subtest may well have one.
func (f *file) addGoTest(in scope, title string, body tokens) {
	parent := f.addTest(in, title, nil, body)
	var own tokens
	var subtests []int
	for i := 0; i < len(body); i++ {
		if args := body.inside(i); body.reads(i-2, ".", "Run", "(") && args.at(0).kind == quoted && args.reads(1, ",", "func") && in.depth < maxNesting {
			subtests, i = append(subtests, i), body.after(i)-1
		} else {
			own = append(own, body[i])
		}
	}
	parent.skips = slices.Concat(in.skips, f.lang.skips(own), earlyReturns(body))
	for _, i := range subtests {
		args := body.inside(i)
		f.addGoTest(in.enter(title, nil), args[0].text, args.inside(args.find(0, "{")))
	}
}

// addGoExample adds an example, which is run only if a comment says what it prints.
func (f *file) addGoExample(in scope, title string, body tokens, src string) {
	_, code, _ := strings.Cut(src, "func "+title+"(")
	code, _, _ = strings.Cut(code, "\n}")
	_, output, runs := strings.Cut(strings.ToLower(code), "output:")
	if !runs {
		in = in.with([]skip{{how: "having no Output comment"}})
	}
	f.addTest(in, title, tokens{{text: output, kind: quoted}}, body)
}

func goSkipAt(ts tokens, i int) string {
	if ts[i].is("Skip", "Skipf", "SkipNow") && ts.at(i-1).is(".") && ts.at(i+1).is("(") &&
		(len(ts.at(i-2).text) <= 2 || ts.at(i-2).is("test", "testing")) { // t, tb, s.T(); not a reader's Skip
		return "t.Skip"
	}
	return ""
}

// goExits finds how TestMain or init would end a package's run as a success, whatever its tests say.
func goExits(name string, body tokens) []skip {
	if name == "TestMain" && !body.has("(", "m") && !body.has(",", "m") && !body.has(".", "Run") {
		return []skip{{how: "a TestMain that runs no test"}}
	}
	for i := range body {
		if body.reads(i, "os", ".", "Exit", "(", "0", ")") {
			return []skip{{"os.Exit(0)", guard(body, i)}}
		}
		if name := body.at(i + 4).text; body.reads(i, "flag", ".", "Set", "(") && (name == "test.run" || name == "test.skip") {
			return []skip{{"setting " + name, body.inside(i + 3).String()}}
		}
	}
	return nil
}

// goConstraints returns the build tags, in the file's name or its header, that leave it out on this platform.
func goConstraints(name, src string, platform sdk.Platform) []skip {
	holds := func(tag string) bool {
		return tag == platform.OS || tag == platform.Arch || tag == "gc" || tag == "cgo" ||
			tag == "unix" && platform.OS != "windows" || isGoRelease(tag)
	}
	var skips []skip
	parts := strings.Split(strings.TrimSuffix(path.Base(name), "_test.go"), "_")[1:]
	for i := len(parts) - 1; i >= max(len(parts)-2, 0) && strings.Contains(goPlatforms, " "+parts[i]+" "); i-- {
		if !holds(parts[i]) {
			skips = append(skips, skip{"a build tag", parts[i]})
		}
	}
	for line := range strings.Lines(src) {
		if strings.HasPrefix(line, "package ") {
			break
		}
		if expr, err := constraint.Parse(strings.TrimSpace(line)); err == nil && !expr.Eval(holds) {
			skips = append(skips, skip{"a build tag", expr.String()})
		}
	}
	return skips
}

// isGoRelease takes every release up to go1.39 to be installed.
func isGoRelease(tag string) bool {
	minor, ok := strings.CutPrefix(tag, "go1.")
	return ok && (len(minor) == 1 || len(minor) == 2 && minor < "40")
}

const goPlatforms = " aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos" +
	" 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm "
