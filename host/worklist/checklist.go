package worklist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
)

// parser collects the items of one document's checklists and tables.
type parser struct {
	name string
	// found marks a document that `auto` came upon, which was not written for goalhost.
	found bool
	// bullets makes an item of each top-level bullet, as in a plain to-do file.
	bullets bool

	items []goal.Item
	// loose holds the paragraphs that have a `verify:` outside any item.
	loose [][]markdown.Line
}

// entry is an item's own lines: its first, without the box, and those that continue it.
type entry struct {
	lines  []markdown.Line
	ticked bool
	// slot is the entry's place in parser.items.
	slot int
}

func (p *parser) parse(lines []markdown.Line) error {
	var (
		entries []*entry
		open    []*entry // the entries that a line may still continue, outermost first
		rows    table
		section string
	)
	for i, line := range lines {
		if heading, ok := line.Heading(); ok {
			open, section = nil, heading
		}
		if line.Blank() || line.Rule() {
			continue
		}
		if e := p.begin(lines[i:], len(open) > 0, section); e != nil {
			open = append(enclosing(open, line), e)
			entries, rows = append(entries, e), table{}
		} else if isRow, err := p.readRow(&rows, lines, i); isRow || err != nil {
			if open = nil; err != nil {
				return err
			}
		} else if open = continued(open, lines, i); len(open) > 0 {
			e := open[len(open)-1]
			e.lines = append(e.lines, line)
		} else if startsWithVerify(line) || hasGate(line) {
			p.loose = append(p.loose, withBlocks(lines[i:]))
		}
		if len(p.items) > 5*goal.MaxItems { // `auto` may yet drop those that are done
			return errTooMany
		}
	}
	return p.finish(entries)
}

// begin returns the entry that lines start with, or nil. A bullet needs no box if it has a gate.
func (p *parser) begin(lines []markdown.Line, nested bool, section string) *entry {
	line := lines[0]
	if line.Fenced || startsWithVerify(line) {
		return nil
	}
	rest, ticked, ok := cutBox(line.Text)
	if !ok {
		rest, ok = cutBullet(line.Text)
		gated := hasGate(line) ||
			len(lines) > 1 && lines[1].Indent > line.Indent && startsWithVerify(lines[1]) && (!nested || line.Indent == 0)
		if !ok || !gated && (!p.bullets || line.Indent > 0) {
			return nil
		}
		ticked = saysDone(section) || strings.HasPrefix(rest, "~~")
	}
	line.Text = rest
	p.items = append(p.items, goal.Item{})
	return &entry{lines: []markdown.Line{line}, ticked: ticked, slot: len(p.items) - 1}
}

// enclosing drops the entries under which line is not indented.
func enclosing(open []*entry, line markdown.Line) []*entry {
	for len(open) > 0 && open[len(open)-1].lines[0].Indent >= line.Indent {
		open = open[:len(open)-1]
	}
	return open
}

// continued returns the open entries, ending with the one that line i continues.
// Text straight after an item needs no indent.
func continued(open []*entry, lines []markdown.Line, i int) []*entry {
	line := lines[i]
	outer := enclosing(open, line)
	if i == 0 || lines[i-1].Blank() || len(outer) > 0 && startsWithVerify(line) {
		return outer
	}
	if _, bullet := cutBullet(line.Text); bullet && !line.Fenced && !startsWithVerify(line) {
		return outer
	}
	return open
}

// withBlocks returns the first of lines, and the fenced blocks straight after it.
func withBlocks(lines []markdown.Line) []markdown.Line {
	taken := []markdown.Line{lines[0]}
	for _, line := range lines[1:] {
		if line.Fenced {
			taken = append(taken, line)
		} else if !line.Blank() {
			break
		}
	}
	return taken
}

func (p *parser) finish(entries []*entry) error {
	for _, e := range entries {
		item, err := e.item()
		if err != nil && (!p.found || !e.ticked) {
			return err
		}
		item.Claimed = e.ticked
		item.Source = cmp.Or(item.Source, p.source(e.lines[0]))
		p.items[e.slot] = item
	}
	// An empty box is a template's blank row.
	p.items = slices.DeleteFunc(p.items, func(item goal.Item) bool { return item.Title == "" })
	return nil
}

func (p *parser) source(line markdown.Line) string { return fmt.Sprintf("%s:%d", p.name, line.Number) }

func (e *entry) item() (goal.Item, error) {
	var item goal.Item
	prose := []markdown.Line{e.lines[0]}
	for rest := e.lines[1:]; len(rest) > 0; {
		if key, value, after, ok := markdown.CutField(rest); ok && setField(&item, key, value) {
			rest = after
		} else {
			prose, rest = append(prose, rest[0]), rest[1:]
		}
	}
	title, command, err := cutVerify(prose)
	item.Verify = command
	if item.ID == "" {
		item.ID, title = cutID(title)
	}
	item.Title = cmp.Or(item.Title, oneLine(title), item.ID, oneLine(command))
	return item, err
}
