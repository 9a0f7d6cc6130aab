package worklist

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
)

// readFolder makes an item of each document under dir.
func (o Options) readFolder(ctx context.Context, dir string) ([]goal.Item, error) {
	var items []goal.Item
	err := walk(ctx, dir, false, func(name string) error {
		if !isDocument(name) {
			return nil
		}
		doc, err := o.open(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		more, err := doc.work()
		if items = append(items, more...); len(items) > goal.MaxItems {
			return errTooMany
		}
		return markdown.InFile(doc.name, err)
	})
	if err == nil && len(items) == 0 {
		err = fmt.Errorf("the folder %s has no documents; put a Markdown file in it for each item", o.name(dir))
	}
	return items, err
}

// work returns the document as an item. A list in it that has gates is not lost:
// its items follow, and stand for a document that has no gate of its own.
func (d *document) work() ([]goal.Item, error) {
	list := parser{name: d.name, found: true}
	if err := list.parse(d.body); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(list.items, func(item goal.Item) bool { return item.Verify != "" }) {
		list.items = nil
	}
	item, err := d.item(list.loose)
	if item.Verify == "" && (len(list.items) > 0 || isIndex(d.name)) {
		return list.items, err
	}
	return append([]goal.Item{item}, list.items...), err
}

func isDocument(name string) bool {
	return !strings.HasPrefix(path.Base(name), ".") &&
		slices.Contains([]string{".md", ".markdown", ".mdx", ".txt"}, strings.ToLower(path.Ext(name)))
}

// isIndex reports whether a document is about its folder, not a piece of work.
func isIndex(name string) bool {
	return slices.Contains([]string{"readme", "index", "template"}, stem(name))
}

func stem(name string) string {
	return strings.Trim(strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name))), "_")
}

// walk visits the files under dir by their slash-separated names, in order.
// It leaves out installed packages and other checkouts. A search also passes over
// other people's code, links, which may lead anywhere, and folders that it may not read.
func walk(ctx context.Context, dir string, search bool, visit func(name string) error) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case search && (errors.Is(err, fs.ErrPermission) || err == nil && entry.Type()&fs.ModeSymlink != 0):
			return nil
		case err != nil:
			return fmt.Errorf("in %s: %w; make it readable", dir, err)
		case !entry.IsDir():
			return visit(name)
		case name == ".":
			return nil
		case slices.Contains([]string{".git", ".goalhost", ".venv", "node_modules"}, entry.Name()),
			search && slices.Contains([]string{"venv", "vendor", "third_party", "target", "testdata"}, entry.Name()):
			return fs.SkipDir
		}
		if _, err := os.Lstat(filepath.Join(dir, name, ".git")); err == nil {
			return fs.SkipDir
		}
		return ctx.Err()
	})
}
