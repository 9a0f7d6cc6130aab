// Package worklist turns the lists that people write into a goal's items.
package worklist

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/sdk"
)

// The sources that are no file.
const (
	// Auto stands for all open work in the project.
	Auto = "auto"
	// Earlier stands for what earlier goals left open.
	Earlier = "earlier"
)

const (
	maxFileSize = 4 << 20
	maxTitle    = 1000
)

var errTooMany = fmt.Errorf("the worklist has more than %d items; split it over several goals", goal.MaxItems)

// Options say where to look.
type Options struct {
	// Root is the project; a relative source starts from Dir.
	Root, Dir string
	// Sources are the globs that [Auto] searches, in place of the usual ones.
	Sources []string
	// Earlier holds the open items of earlier goals, for [Auto] and [Earlier].
	Earlier []goal.Item
	// Worktrees are the repository's other checkouts, for [Auto].
	Worktrees []sdk.Worktree
}

// Read returns the items of a Markdown file, of a folder of documents, of [Auto]
// or of [Earlier]. Each is open and has an id of its own, and there is at least one.
func Read(ctx context.Context, source string, opts Options) ([]goal.Item, error) {
	items, err := opts.gather(ctx, source)
	if err != nil {
		return nil, err
	}
	for i := range items {
		items[i].Status = goal.ItemOpen
	}
	return items, identify(items)
}

func (o Options) gather(ctx context.Context, source string) ([]goal.Item, error) {
	switch {
	case source == Auto:
		return o.discover(ctx)
	case source == Earlier && len(o.Earlier) == 0:
		return nil, errors.New("no earlier goal of this project left an item open; name a file, a folder or auto with --worklist")
	case source == Earlier:
		return openOnce(slices.Clone(o.Earlier)), nil
	}
	path := source
	if !filepath.IsAbs(path) {
		path = filepath.Join(o.Dir, path)
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the worklist %s does not exist; name a Markdown file, a folder, or auto", source)
	case err != nil:
		return nil, fmt.Errorf("%w; name a worklist that can be read", err)
	case info.IsDir():
		return o.readFolder(ctx, path)
	}
	doc, err := o.open(path)
	if err != nil {
		return nil, err
	}
	if gate, ok := doc.front["verify"]; ok {
		return nil, fmt.Errorf("%s:%d: this `verify:` belongs to no item; name the document's folder, which makes the document an item", doc.name, gate.Number)
	}
	items, err := parseList(doc.name, doc.body)
	if err == nil && len(items) == 0 {
		err = fmt.Errorf("%s has no items; write each as \"- [ ] TITLE — verify: `COMMAND`\", or as a row of a table with a Title column", doc.name)
	}
	return items, err
}

// Parse returns the items in part of the document called name, as [Format] or
// a person wrote them. They keep their statuses, and there may be none.
func Parse(name string, lines []markdown.Line) ([]goal.Item, error) {
	items, err := parseList(name, lines)
	if err != nil {
		return nil, err
	}
	return items, identify(items)
}

func parseList(name string, lines []markdown.Line) ([]goal.Item, error) {
	list := parser{name: name}
	err := list.parse(lines)
	if err == nil && len(list.loose) > 0 {
		err = markdown.Errorf(list.loose[0][0].Number, "this `verify:` belongs to no item; start the item with \"- [ ]\", or indent this under it")
	}
	return list.items, markdown.InFile(name, err)
}

func (o Options) open(path string) (document, error) {
	content, err := text.ReadFile(path, maxFileSize)
	if err != nil {
		return document{}, err
	}
	return newDocument(o.name(path), content)
}

// name is how messages and sources refer to path: from the root, where it is inside.
func (o Options) name(path string) string {
	if rel, inside := checkout.Within(o.Root, path); inside {
		return rel
	}
	return path
}

// oneLine makes a title of s. The source has the rest of a long one.
func oneLine(s string) string { return text.Line(s, maxTitle) }
