package integrity

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/goalhost/goalhost/sdk"
)

func FuzzSources(f *testing.F) {
	for _, source := range sources(f) {
		f.Add(source)
	}
	f.Fuzz(parseEveryWay)
}

// TestHalfWrittenSources drops and swaps whole tokens, which random bytes seldom do.
func TestHalfWrittenSources(t *testing.T) {
	random, token := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`(?s)\w+|.`)
	for _, source := range sources(t) {
		for range 10 {
			tokens := token.FindAllString(source, -1)
			for range 1 + random.IntN(len(tokens)/6+1) {
				i, j := random.IntN(len(tokens)), random.IntN(len(tokens))
				if tokens[i] = tokens[j]; random.IntN(2) == 0 && len(tokens) > 9 {
					tokens = slices.Delete(tokens, i, min(i+random.IntN(9), len(tokens)))
				}
			}
			parseEveryWay(t, strings.Join(tokens, ""))
			ask(t, request(everyGate, everyFile(source), everyFile(strings.Join(tokens, ""))))
		}
	}
}

func sources(tb testing.TB) []string {
	var texts []string
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, strings.ReplaceAll(string(archive.Comment), `\n`, "\n"))
		for _, file := range archive.Files {
			texts = append(texts, string(file.Data))
		}
	}
	return texts
}

const everyGate = "make; just; npm test; ./check.sh"

// everyFile is a project that gives every parser the same text.
func everyFile(text string) files {
	project := files{}
	for name := range strings.FieldsSeq("a_test.go test_a.py conftest.py a.test.js tests/a.rs ATest.java Makefile justfile " +
		"package.json check.sh pytest.ini vitest.config.ts pom.xml Cargo.toml go.mod") {
		project[name] = text
	}
	return project
}

// parseEveryWay checks that no text crashes a parser, and that none differs from itself.
func parseEveryWay(t *testing.T, text string) {
	project := everyFile(text)
	req := request(everyGate, project, files{})
	ask(t, req)
	req.Project = request(everyGate, project, project).Project
	for i := range req.Facts.Changes {
		req.Facts.Changes[i].Status, req.Facts.Changes[i].After = sdk.Modified, text
	}
	if got := ask(t, req); got.Status != sdk.StatusPass || got.Notes != nil {
		t.Fatalf("%q: %+v", text, got)
	}
}
