package worklist

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
)

// document is a Markdown file.
type document struct {
	name string
	// front holds the front matter by key, each with its line.
	front map[string]markdown.Line
	body  []markdown.Line
}

func newDocument(name, content string) (document, error) {
	doc := document{name: name, front: map[string]markdown.Line{}}
	lines := markdown.Split(content)
	doc.takeFrontMatter(lines)
	var err error
	doc.body, err = markdown.Scan(strings.Join(lines, "\n"))
	return doc, markdown.InFile(name, err)
}

// takeFrontMatter reads the front matter and blanks its lines. It is not read
// as one YAML document, which would alter a command such as `! grep x` or `[ -f x ]`.
func (d *document) takeFrontMatter(lines []string) {
	isRule := func(line string) bool { return strings.TrimSpace(line) == "---" }
	start := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if start < 0 || !isRule(lines[start]) {
		return
	}
	end := start + 1 + slices.IndexFunc(lines[start+1:], isRule)
	if slices.ContainsFunc(lines[start:end], func(line string) bool { _, _, box := cutBox(line); return box }) {
		return // a checklist between two rules
	}
	key := ""
	for i := start + 1; i < end; i++ {
		if name, value, ok := strings.Cut(lines[i], ":"); ok && name != "" && !strings.ContainsAny(name[:1], " \t-#") {
			key = strings.ToLower(strings.TrimSpace(name))
			d.front[key] = markdown.Line{Number: i + 1, Text: value}
		} else if field, ok := d.front[key]; ok && !strings.HasPrefix(lines[i], "#") {
			field.Text += "\n" + lines[i]
			d.front[key] = field
		}
		lines[i] = ""
	}
}

// field returns a value of the front matter: as written, unless it is quoted or on several lines.
func (d *document) field(key string) (string, error) {
	field := d.front[key]
	value := strings.TrimSpace(field.Text)
	if code, rest, ok := markdown.CutCode(value); ok && rest == "" {
		return code, nil
	}
	if strings.IndexAny(value, `"'`) != 0 && !strings.Contains(strings.TrimRight(field.Text, " \n"), "\n") {
		return value, nil
	}
	var decoded map[string]string
	if err := yaml.Unmarshal([]byte("value: "+field.Text), &decoded); err != nil {
		return "", markdown.Errorf(field.Number, "`%s:` is not one piece of text; write it on one line, in backticks", key)
	}
	return strings.TrimSpace(decoded["value"]), nil
}

// status returns the document's first status. One under the heading of a part, such as "Phase 1", may be only that part's.
func (d *document) status() (status string, ofPart bool) {
	for _, key := range []string{"status", "state", "done"} {
		if field, ok := d.front[key]; ok {
			return field.Text, false
		}
	}
	underHeading := false
	for _, line := range d.body {
		rest, _ := cutBullet(line.Text)
		if _, _, box := cutBox(line.Text); box || line.Blank() || line.Fenced {
			continue
		}
		if m := statusPattern().FindStringSubmatch(rest); m != nil && line.Indent < 2 {
			return m[1], ofPart
		}
		if underHeading {
			return rest, ofPart
		}
		heading, _ := line.Heading()
		underHeading = strings.EqualFold(heading, "status")
		ofPart = ofPart || strings.HasPrefix(line.Text, "##") && !underHeading
	}
	return "", false
}

// item returns the document as one piece of work. loose holds its `verify:` lines.
func (d *document) item(loose [][]markdown.Line) (goal.Item, error) {
	item := goal.Item{Source: d.name, Claimed: d.done()}
	for key, into := range map[string]*string{"id": &item.ID, "title": &item.Title, "verify": &item.Verify, "cwd": &item.Cwd} {
		var err error
		if *into, err = d.field(key); err != nil {
			return item, err
		}
	}
	at := d.front["verify"].Number
	if err := cmp.Or(checkSpaces(item.Verify, at), checkCommand(item.Verify, at)); err != nil {
		return item, err
	}
	for _, lines := range append(loose, d.verifySection()...) {
		if item.Verify != "" {
			return item, markdown.Errorf(lines[0].Number, "the document has a second `verify:`; join the commands with &&")
		}
		var err error
		label := findVerify(lines[0].Text)
		if item.Verify, _, err = readCommand(lines[0].Text[label[1]:], lines); err != nil {
			return item, err
		}
	}
	file := strings.TrimSuffix(path.Base(d.name), path.Ext(d.name))
	id, title := cutID(cmp.Or(item.Title, d.heading(), file))
	item.ID = cmp.Or(item.ID, id)
	item.Title = cmp.Or(oneLine(title), oneLine(file), d.name)
	return item, nil
}

// verifySection returns a "Verify" heading that has a fenced block under it, as if it were a label.
func (d *document) verifySection() [][]markdown.Line {
	for i, line := range d.body {
		if heading, _ := line.Heading(); slices.Equal(words(heading), []string{"verify"}) {
			if lines := withBlocks(d.body[i:]); len(lines) > 1 {
				lines[0] = markdown.Line{Number: line.Number, Text: "verify:"}
				return [][]markdown.Line{lines}
			}
		}
	}
	return nil
}

func (d *document) heading() string {
	for _, line := range d.body {
		if heading, ok := line.Heading(); ok && strings.HasPrefix(line.Text, "# ") {
			line.Text = heading
			title, _, _ := cutVerify([]markdown.Line{line}) // its gate is read as a loose one
			return title
		}
	}
	return ""
}

func (d *document) done() bool {
	status, _ := d.status()
	return saysDone(status) || d.archived()
}

// closed says that not even the document's open boxes are work.
func (d *document) closed() bool {
	status, ofPart := d.status()
	return saysDone(status) && !ofPart || d.archived()
}

func (d *document) archived() bool { return d.inFolder("done", "completed", "archive", "archived") }

func (d *document) inFolder(names ...string) bool {
	return slices.Contains(names, strings.ToLower(path.Base(path.Dir(d.name))))
}
