package manual

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"mvdan.cc/sh/v3/syntax"

	"github.com/goalhost/goalhost/host/scratch"
)

// page is what can be checked of one Markdown file.
type page struct {
	// name is its path from the checkout's root, and path the whole one.
	name, path string
	// steps are its commands and snippets, in order.
	steps                 []step
	spans, links, anchors []string
}

// step is one command of an sh block, or a whole block of another language.
type step struct {
	line           int
	language, text string
}

func manualPages(t *testing.T) []page {
	root := checkout(t)
	names, err := doublestar.Glob(os.DirFS(root), "{README.md,docs/**/*.md,examples/**/README.md}")
	must(t, err)
	var pages []page
	for _, name := range names {
		p := readPage(t, filepath.Join(root, name))
		p.name = name
		pages = append(pages, p)
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	source, err := os.ReadFile(path)
	must(t, err)
	p := page{path: path}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	must(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			line := bytes.Count(source[:node.Lines().At(0).Start], []byte("\n")) + 1
			p.addBlock(t, step{line, string(node.Language(source)), string(node.Lines().Value(source))})
		case *ast.CodeSpan:
			p.spans = append(p.spans, plainText(node, source))
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Heading:
			p.anchors = append(p.anchors, anchor(plainText(node, source)))
		}
		return ast.WalkContinue, nil
	}))
	return p
}

func (p *page) addBlock(t *testing.T, block step) {
	if block.language != "sh" {
		p.steps = append(p.steps, block)
		return
	}
	for _, command := range parseShell(t, block.text).Stmts {
		line := block.line + int(command.Pos().Line()) - 1
		var printed strings.Builder
		must(t, syntax.NewPrinter().Print(&printed, command))
		p.steps = append(p.steps, step{line, "sh", printed.String()})
	}
}

func parseShell(t *testing.T, script string) *syntax.File {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), script)
	must(t, err)
	return file
}

func plainText(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plainText(child, source))
	}
	return all.String()
}

var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

// anchor names a heading as GitHub does.
func anchor(heading string) string {
	return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

func checkout(t *testing.T) string {
	root, err := scratch.Checkout()
	must(t, err)
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
