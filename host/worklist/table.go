package worklist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
)

// table is the table being read. Its columns are nil until a header names a worklist's.
type table struct {
	begun   bool
	width   int
	columns map[string]int
	// rivals are the other columns whose header could name the gate.
	rivals []int
}

// headers lists, for each column, the headers that name it, best first.
func headers() map[string][]string {
	return map[string][]string{
		"id":     {"id", "item id", "task id", "key", "ref", "ticket", "no", "number", "#"},
		"title":  {"title", "task", "item", "work", "work item", "todo", "to do", "summary", "what", "feature", "step", "name", "description"},
		"verify": {"verify", "verify command", "verify cmd", "verify with", "verified by", "verification", "verification command", "gate", "command", "cmd", "test command", "check", "test", "proof"},
		"status": {"status", "state", "done"},
		"cwd":    {"cwd"},
		"path":   {"path", "paths", "file", "files"},
	}
}

// readRow reads line i if it is part of a table. Blank lines do not end one.
func (p *parser) readRow(t *table, lines []markdown.Line, i int) (isRow bool, err error) {
	line := lines[i]
	cells := splitRow(line.Text)
	heads := i+1 < len(lines) && !lines[i+1].Fenced && delimiterPattern().MatchString(lines[i+1].Text)
	follows := t.begun && len(cells) > 1 && !lines[i-1].Blank()
	if line.Fenced || !heads && !follows && !strings.HasPrefix(line.Text, "|") {
		*t = table{}
		return false, nil
	}
	switch {
	case delimiterPattern().MatchString(line.Text) || strings.Join(cells, "") == "":
		return true, nil
	case heads || t.columns == nil:
		*t, err = p.readHeader(cells, line, heads)
		return true, err
	case slices.ContainsFunc(cells[min(t.width, len(cells)):], func(cell string) bool { return cell != "" }):
		return true, markdown.Errorf(line.Number, "the row has more cells than its header; write a pipe inside a cell as \\|")
	}
	item, err := p.rowItem(t, cells, line)
	if err != nil && (!p.found || !item.Claimed) {
		return true, err
	}
	p.items = append(p.items, item)
	return true, nil
}

// readHeader also tries the rows of a table whose first row is only a caption.
func (p *parser) readHeader(cells []string, line markdown.Line, first bool) (table, error) {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = cmp.Or(strings.Join(words(cell), " "), cell)
	}
	columns := map[string]int{}
	for column, candidates := range headers() {
		for _, name := range slices.Backward(candidates) {
			if at := slices.Index(names, name); at >= 0 {
				columns[column] = at
			}
		}
	}
	has := func(column string) bool { _, ok := columns[column]; return ok }
	if !has("title") && has("id") && has("verify") {
		columns["title"] = columns["id"]
	}
	switch {
	case !has("title") && first && slices.Contains(names, "verify") && !p.found:
		return table{}, markdown.Errorf(line.Number, "the table has no column for the items' titles; name one Title")
	case !has("title"):
		return table{begun: true}, nil
	}
	// "Name | Description" or "Command | Description" is a reference table, not work.
	vague := slices.Contains([]string{"name", "description", "summary", "what"}, names[columns["title"]])
	gated := has("verify") && (!vague || strings.HasPrefix(names[columns["verify"]], "verif"))
	if has("status") || gated || !p.found && (has("id") || !vague) {
		t := table{begun: true, width: len(cells), columns: columns}
		for at, name := range names {
			if at != columns["verify"] && slices.Contains(headers()["verify"], name) {
				t.rivals = append(t.rivals, at)
			}
		}
		return t, nil
	}
	return table{begun: true}, nil
}

func (p *parser) rowItem(t *table, cells []string, line markdown.Line) (goal.Item, error) {
	cell := func(column string) string {
		if at, ok := t.columns[column]; ok && at < len(cells) && !isPlaceholder(cells[at]) {
			return cells[at]
		}
		return ""
	}
	title, ticked, _ := cutBox(cell("title"))
	item := goal.Item{
		ID:      strings.Join(strings.Fields(strings.Trim(cell("id"), "*_`#[].")), "-"),
		Cwd:     strings.Trim(cell("cwd"), "`"),
		Source:  p.source(line),
		Claimed: ticked || saysDone(cell("status")),
	}
	if paths := cell("path"); paths != "" {
		item.Paths = strings.Fields(strings.NewReplacer("`", " ", ",", " ").Replace(paths))
	}
	line.Text = title
	title, inTitle, err := cutVerify([]markdown.Line{line})
	if err != nil {
		return item, err
	}
	item.Verify, err = p.cellCommand(cell("verify"), line)
	inRival := slices.ContainsFunc(t.rivals, func(at int) bool { return at < len(cells) && strings.HasPrefix(cells[at], "`") })
	if inRival || inTitle != "" && item.Verify != "" && inTitle != item.Verify {
		err = markdown.Errorf(line.Number, "the row has a command in two columns; join them with && in one, or rename the column that is no gate")
	}
	item.Verify = cmp.Or(item.Verify, inTitle)
	if item.ID == "" {
		item.ID, title = cutID(title)
	}
	item.Title = cmp.Or(oneLine(title), item.ID, oneLine(item.Verify))
	return item, err
}

// cellCommand needs no backticks, except in a found table, where the cell is likely to be prose.
func (p *parser) cellCommand(cell string, line markdown.Line) (string, error) {
	if at := findVerify(cell); at != nil && at[0] == 0 {
		cell = cell[at[1]:]
	}
	switch {
	case p.found && !strings.HasPrefix(cell, "`"):
		return "", nil
	case !strings.Contains(cell, "`"):
		return cell, cmp.Or(checkSpaces(cell, line.Number), checkCommand(cell, line.Number))
	}
	command, _, err := readCommand(cell, []markdown.Line{line})
	return command, err
}

func isPlaceholder(cell string) bool {
	return strings.TrimFunc(cell, isSeparator) == "" || slices.Contains([]string{"n/a", "none", "tbd", "manual", "?"}, strings.ToLower(cell))
}

// splitRow cuts at each pipe that is neither escaped nor in a code span.
func splitRow(row string) []string {
	row = strings.TrimPrefix(row, "|")
	masked := strings.ReplaceAll(markdown.MaskCode(row), `\|`, "``")
	var cells []string
	for part := range strings.SplitSeq(strings.TrimSuffix(masked, "|"), "|") {
		cells = append(cells, strings.TrimSpace(strings.ReplaceAll(row[:len(part)], `\|`, "|")))
		row = row[min(len(part)+1, len(row)):]
	}
	return cells
}
