package files

import (
	"regexp"
	"testing"

	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

type with = map[string]any

func shop() sdktest.Files {
	return sdktest.Files{
		".gitignore":             "# built\r\n/dist/\r\n*.gen.ts\r\n!kept.gen.ts\r\n",
		".env":                   "KEY=old(1)",
		"README.md":              "\xff\xfeo\x00l\x00d\x00(\x00",
		"src/cart.ts":            "// SPDX\r\nold(1); old(2)\r\n",
		"src/[id]/page.ts":       "// SPDX\n",
		"src/kept.gen.ts":        "old()",
		"src/api.gen.ts":         "old()",
		"src/logo.png":           "\x00old()",
		"dist/app.ts":            "old()",
		"node_modules/a/a.ts":    "old()",
		"vendor/modules.txt":     "old()",
		"venv/pyvenv.cfg":        "old()",
		"trees/other/.git":       "",
		"trees/other/cart.ts":    "old()",
		".goalhost/config.toml":  "old()",
		"src/.gitignore":         "local/**",
		"src/local/deep/mine.ts": "old()",
	}
}

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		with   with
		status sdk.Status
		texts  []string
	}{
		{with{"exists": []string{"dist/*.ts", "src", "src/[id]/page.ts"}, "absent": "*.orig"}, sdk.StatusPass, nil},
		{with{"exists": "cart.ts"}, sdk.StatusFail, []string{"cart.ts is missing"}},
		{with{"absent": "*.png"}, sdk.StatusFail, []string{"(1 left)", "src/logo.png"}},
		{with{"in": "*.ts", "no_match": `\bold\(`}, sdk.StatusFail, []string{"3 matches", "in 2 files", "src/cart.ts:2: old(1); old(2)"}},
		{with{"in": ".", "exclude": "src", "no_match": "old(", "literal": true}, sdk.StatusFail, []string{"2 matches", ".env:1\nREADME.md:1: old("}},
		{with{"in": "dist", "no_match": "old"}, sdk.StatusFail, []string{"dist/app.ts:1"}},
		{with{"in": "src", "no_match": "older"}, sdk.StatusPass, []string{"in 4 files"}},
		{with{"in": "src/**/*.ts", "contains": "^// SPDX$"}, sdk.StatusFail, []string{"missing from 1 of 3 files", "src/kept.gen.ts"}},
		{with{"in": "CHANGELOG.md", "contains": "1.0"}, sdk.StatusFail, []string{"no file matches CHANGELOG.md"}},
	} {
		sdktest.Run(t, Gate(), sdktest.Case{Files: shop(), With: test.with}).Want(test.status, test.texts...)
	}
}

func TestNothingPassesByATypo(t *testing.T) {
	for want, config := range map[string]with{
		"no file matches scr/**":     {"in": []string{"src", "scr/**"}, "no_match": "older"},
		"folder that does not exist": {"absent": "scr/*.js"},
		"only binary files":          {"in": "*.png", "no_match": "old"},
		"outside the project":        {"absent": "../x"},
	} {
		sdktest.Run(t, Gate(), sdktest.Case{Files: shop(), With: config}).WantError(want)
	}
}

// armed returns the case of the first stop after arming.
func armed(t *testing.T, config with) sdktest.Case {
	c := sdktest.Case{Files: shop(), With: config}
	c.State, c.Goal.Iteration = sdktest.Run(t, Gate(), c).State, 1
	return c
}

func TestMatchesCannotBeHidden(t *testing.T) {
	c := armed(t, with{"in": "dist/*.ts", "no_match": "old"})
	c.Files[".gitignore"] = "*.ts"
	sdktest.Run(t, Gate(), c).Want(sdk.StatusFail, "dist/app.ts:1")

	delete(c.Files, "dist/app.ts")
	gone := sdktest.Run(t, Gate(), c)
	gone.Want(sdk.StatusFail, "matches none now")
	c.Accepted = []string{gone.Findings[0].ID}
	sdktest.Run(t, Gate(), c).Want(sdk.StatusPass)
}

func TestAFolderMayGo(t *testing.T) {
	c := armed(t, with{"absent": "dist/*.ts"})
	delete(c.Files, "dist/app.ts")
	sdktest.Run(t, Gate(), c).Want(sdk.StatusPass)
}

func TestNoMore(t *testing.T) {
	c := armed(t, with{"in": "src", "no_more": "old"})
	c.Files["src/cart.ts"], c.Files["src/moved.ts"] = "old", "old"
	sdktest.Run(t, Gate(), c).Want(sdk.StatusPass)
	c.Files["src/moved.ts"] = "old old"
	sdktest.Run(t, Gate(), c).Want(sdk.StatusFail, "4 matches of `old`, and 3 at arming", "src/moved.ts: 2, up from 0")
	c.State = nil
	sdktest.Run(t, Gate(), c).Want(sdk.StatusBlocked, "no baseline")
}

func TestNoNew(t *testing.T) {
	const old = "const total = sum(prices)\n// disable no-eval\neval(discount)\n"
	for name, test := range map[string]struct {
		files sdktest.Files
		want  sdk.Status
	}{
		"moved with its code":  {sdktest.Files{"b.js": "  //disable no-eval\r\n  eval( discount );\r\n"}, sdk.StatusPass},
		"its code is reworded": {sdktest.Files{"a.js": "// disable no-eval\neval(rebate)\n"}, sdk.StatusPass},
		"removed":              {sdktest.Files{"a.js": "parse(discount)\n"}, sdk.StatusPass},
		"put on other code":    {sdktest.Files{"b.js": "// disable no-eval\neval(password)\n"}, sdk.StatusFail},
		"widened":              {sdktest.Files{"a.js": "// disable\neval(discount)\n"}, sdk.StatusFail},
		"copied":               {sdktest.Files{"a.js": old, "b.js": old}, sdk.StatusFail},
	} {
		t.Run(name, func(t *testing.T) {
			c := sdktest.Case{Files: sdktest.Files{"a.js": old}, With: with{"in": "*.js", "no_new": `//\s*disable`}}
			c.State = sdktest.Run(t, Gate(), c).State
			c.Files, c.Goal.Iteration = test.files, 1
			answer := sdktest.Run(t, Gate(), c)
			answer.Want(test.want)
			for _, finding := range answer.Findings {
				c.Accepted = append(c.Accepted, finding.ID)
			}
			sdktest.Run(t, Gate(), c).Want(sdk.StatusPass)
		})
	}
}

func TestListed(t *testing.T) {
	c := sdktest.Case{Files: shop(), With: with{"in": "src", "no_match": "old", "listed": true}}
	c.Files["src/local/é.ts"], c.Files["src/node_modules/a.ts"] = "old()", "old()"
	c.Run = &sdk.Run{Output: `"src/local/\303\251.ts"` + "\ndist/app.ts\nsrc/gone.ts\nsrc/node_modules/a.ts\n"}
	sdktest.Run(t, Gate(), c).Want(sdk.StatusFail, "in 3 files", "src/local/é.ts:1")
	c.Run.Truncated = true
	sdktest.Run(t, Gate(), c).WantError("too long to be kept whole; make it list fewer")
}

func TestWhatGatesWroteIsNotWritten(t *testing.T) {
	c := sdktest.Case{Files: shop(), With: with{"in": "src", "written": "SPDX"}}
	c.Facts.Changes = []sdk.Change{{Path: "src/cart.ts", Status: sdk.Modified, ByGates: true}}
	sdktest.Run(t, Gate(), c).Want(sdk.StatusFail, "no file matching src has been written")
	c.Facts.Changes[0].ByGates = false
	sdktest.Run(t, Gate(), c).Want(sdk.StatusPass)
}

func FuzzNeedlesMissNoMatch(f *testing.F) {
	f.Add(`\b(old|legacy)Api\(`, "legacyApi(")
	f.Add(`(?i)todo|x*`, "TODO")
	f.Add(`(?i)ask\nme`, "A\u017f\u212a\r\nME")
	f.Add(`a(bc)?d+`, "add")
	f.Fuzz(func(t *testing.T, expression, text string) {
		if _, err := regexp.Compile(expression); err != nil {
			return
		}
		m := newMatcher(expression)
		if m.re.Match(project.WithLF([]byte(text))) && !m.mayMatch([]byte(text)) {
			t.Errorf("the match of %q in %q is missed", expression, text)
		}
	})
}
