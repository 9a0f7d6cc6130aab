package worklist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
)

// usualSources are where projects keep their plans, specs, to-do files and orchestrator notes.
func usualSources() []string {
	const kinds = "{todo,todos,tasks,plan,spec,roadmap,backlog,worklist,orchestrator}"
	return []string{
		"todo", "**/" + kinds + ".{md,txt}", "**/" + kinds + "[-_.]*.md", "**/*[-_.]" + kinds + ".md",
		"**/{todo,todos,tasks,plans,specs,backlog,goals,orchestrator,.orchestrator,.planning}/**/*.md",
	}
}

// discover finds the open work in the project's documents, earlier goals and worktrees.
func (o Options) discover(ctx context.Context) ([]goal.Item, error) {
	sources := o.Sources
	if len(sources) == 0 {
		sources = usualSources()
	}
	var items []goal.Item
	err := walk(ctx, o.Root, true, func(name string) error {
		if !matchesAny(sources, name) {
			return nil
		}
		doc, err := o.open(filepath.Join(o.Root, name))
		if err != nil || doc.closed() {
			return err
		}
		more, err := doc.foundWork()
		items = append(items, more...)
		return markdown.InFile(doc.name, err)
	})
	if err != nil {
		return nil, err
	}
	items = openOnce(slices.Concat(items, o.stillOpen(items), o.worktreeItems()))
	if len(items) == 0 {
		return nil, errors.New("no open work was found in the project's plans, specs or to-do files; name a file or a folder with --worklist, or say where to look with worklist_sources in the config")
	}
	return items, nil
}

// matchesAny ignores letter case. A source that is a folder stands for the documents in it.
func matchesAny(sources []string, name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(sources, func(source string) bool {
		source = strings.Trim(strings.TrimPrefix(strings.ToLower(source), "./"), "/")
		return isDocument(name) && strings.HasPrefix(name, source+"/") ||
			(isDocument(name) || filepath.Ext(name) == "") && doublestar.MatchUnvalidated(source, name)
	})
}

// foundWork returns a document's list. One without a list is itself an item,
// if its folder, its status or its gate says that it is work.
func (d *document) foundWork() ([]goal.Item, error) {
	list := parser{name: d.name, found: true}
	if err := list.parse(d.body); err != nil {
		return nil, err
	}
	if len(list.items) == 0 && slices.Contains([]string{"todo", "todos", "backlog"}, stem(d.name)) {
		list = parser{name: d.name, found: true, bullets: true}
		err := list.parse(d.body)
		return list.items, err
	}
	_, gated := d.front["verify"]
	status, _ := d.status()
	if gated || d.inFolder("todo", "todos", "tasks", "backlog") && (len(list.items) == 0 || len(list.loose) > 0) ||
		len(list.items) == 0 && (status != "" || len(list.loose) == 1) {
		return d.work()
	}
	return list.items, nil
}

// stillOpen returns the items of earlier goals that no document lists as open.
// A tick settles only an item without a gate: the others never passed theirs.
func (o Options) stillOpen(listed []goal.Item) []goal.Item {
	seen, ticked := map[string]bool{}, map[string]bool{}
	for _, item := range listed {
		if item.Claimed {
			ticked[item.Title] = true
		} else {
			seen[item.Title] = true
		}
	}
	var open []goal.Item
	for _, item := range o.Earlier {
		settled := ticked[item.Title] && item.Verify == ""
		if !seen[item.Title] && !settled && !strings.HasPrefix(item.Source, worktreeSource) {
			seen[item.Title] = true
			item.Claimed, item.Source = false, cmp.Or(item.Source, "an earlier goal")
			open = append(open, item)
		}
	}
	return open
}

const worktreeSource = "worktree "

func (o Options) worktreeItems() []goal.Item {
	var items []goal.Item
	for _, worktree := range o.Worktrees {
		// A linked worktree's .git is a file. The main checkout is not work to finish.
		if info, err := os.Stat(filepath.Join(worktree.Path, ".git")); err == nil && !info.IsDir() {
			items = append(items, goal.Item{
				Title:  oneLine(fmt.Sprintf("Finish and merge the work on %s", cmp.Or(worktree.Branch, filepath.Base(worktree.Path)))),
				Source: worktreeSource + o.name(worktree.Path),
			})
		}
	}
	return items
}

// openOnce keeps the open items. Documents number their items apart, so an id
// that is taken moves into the title, and the item gets a new one.
func openOnce(items []goal.Item) []goal.Item {
	items = slices.DeleteFunc(items, func(item goal.Item) bool { return item.Claimed })
	taken := map[string]bool{}
	for i := range items {
		item := &items[i]
		if key := strings.ToUpper(item.ID); key != "" && (taken[key] || !goal.ValidItemID(item.ID)) {
			item.ID, item.Title = "", fmt.Sprintf("%s (%s)", item.Title, oneLine(item.ID))
		} else {
			taken[key] = true
		}
	}
	return items
}
