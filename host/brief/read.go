package brief

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/worklist"
)

const maxFileSize = 16 << 20

var readSections = []string{objectiveSection, worklistSection, gatesSection, blockedSection, resourcesSection, scopeSection, stopSection}

// Contents is a goal to arm.
type Contents struct {
	Objective string
	Flags     config.Flags
	// Items are those that have not passed, open again.
	Items []goal.Item
}

// Read reads a brief, or a contract of goal-loop or goal-harness.
func Read(path string) (Contents, error) {
	content, err := text.ReadFile(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Contents{}, fmt.Errorf("%s does not exist; name a goal's brief.md, or a goal-loop or goal-harness contract", path)
	}
	if err != nil {
		return Contents{}, err
	}
	if strings.HasPrefix(strings.TrimSpace(content), "{") {
		return readContract(path, content, time.Now())
	}
	contents, err := readBrief(path, content)
	return contents, markdown.InFile(path, err)
}

func readBrief(name, content string) (Contents, error) {
	var written int
	if _, err := fmt.Sscanf(strings.TrimSpace(content), versionLine, &written); err == nil && written > version {
		return Contents{}, fmt.Errorf("%s is a brief of version %d, and this goalhost reads %d; upgrade goalhost", name, written, version)
	}
	lines, err := markdown.Scan(content)
	if err != nil {
		return Contents{}, err
	}
	sections, stray := splitSections(lines)
	section := func(heading string) []markdown.Line { return sections[strings.ToLower(heading)] }

	c := goal.Contract{Objective: readObjective(section(objectiveSection))}
	if c.Objective == "" {
		return Contents{}, fmt.Errorf("%s has no Objective section, so it is no brief; give a list of items to --worklist instead", name)
	}
	if stray > 0 {
		return Contents{}, markdown.Errorf(stray, "this would not be read; put it under one of the headings %s", strings.Join(readSections[1:], ", "))
	}
	items, err := worklist.Parse(name, section(worklistSection))
	if err != nil {
		return Contents{}, err
	}
	if c.Gates, err = readGates(section(gatesSection)); err != nil {
		return Contents{}, err
	}
	settings := slices.Concat(section(blockedSection), section(resourcesSection), section(scopeSection), section(stopSection))
	if err := readFields(settings, slices.Concat(blockedFields(&c), resourceFields(&c), scopeFields(&c), limitFields(&c))); err != nil {
		return Contents{}, err
	}
	return Contents{Objective: c.Objective, Items: reopen(items), Flags: config.Flags{
		Gates: c.Gates, Presets: c.Presets, Set: c.PresetParams, Protect: c.Protect, Allow: c.Allow,
		Limits: c.Limits, Resources: c.Resources, OnBlockedItem: c.OnBlockedItem, Unattended: c.Unattended,
	}}, nil
}

// splitSections returns the lines of each section that is read, by its heading in lower case.
// stray is the first line with an item or a setting that stands anywhere else, or 0.
func splitSections(lines []markdown.Line) (sections map[string][]markdown.Line, stray int) {
	sections = map[string][]markdown.Line{}
	current := ""
	for at, line := range lines {
		heading, isHeading := line.Heading()
		switch isKnown := slices.ContainsFunc(readSections, func(name string) bool { return strings.EqualFold(name, heading) }); {
		case isHeading && isKnown:
			current = strings.ToLower(heading)
		case isHeading && strings.HasPrefix(line.Text, "## ") && line.Indent == 0:
			current = ""
		case current != "":
			sections[current] = append(sections[current], line)
		case stray == 0 && meansWork(lines[at:]):
			stray = line.Number
		}
	}
	return sections, stray
}

// meansWork reports whether lines begin with a setting or an item.
func meansWork(lines []markdown.Line) bool {
	_, _, _, isField := markdown.CutField(lines)
	items, err := worklist.Parse("", lines[:1])
	return isField && strings.IndexAny(lines[0].Text, "-*+") == 0 || len(items) > 0 || err != nil
}

// readObjective takes the fenced block, or else the prose that a person wrote.
func readObjective(lines []markdown.Line) string {
	var texts []string
	for _, line := range lines {
		if !line.Blank() {
			texts = append(texts, line.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func readFields(lines []markdown.Line, fields []field) error {
	return eachField(lines, func(key, value string) error { return setField(fields, key, value) })
}

// eachField visits the fields among lines. Prose is skipped, but a bullet or a
// table row that is no field is refused: it may be a gate or a limit.
func eachField(lines []markdown.Line, visit func(key, value string) error) error {
	for len(lines) > 0 {
		line := lines[0]
		if line.Fenced || strings.IndexAny(line.Text, "-*+|") != 0 {
			lines = lines[1:]
			continue
		}
		key, value, rest, ok := markdown.CutField(lines)
		if !ok {
			return markdown.Errorf(line.Number, "this is not a setting; write it as \"- KEY: `VALUE`\"")
		}
		if err := visit(key, value); err != nil {
			return markdown.Errorf(line.Number, "%s: %v", key, err)
		}
		lines = rest
	}
	return nil
}

func setField(fields []field, key, value string) error {
	var keys []string
	for _, f := range fields {
		if f.key == key && f.isFull() {
			return errors.New("this is set twice; keep one, or join two commands with &&")
		} else if f.key == key {
			return f.set(value)
		}
		keys = append(keys, f.key)
	}
	return fmt.Errorf("there is no such setting; use one of %s", strings.Join(keys, ", "))
}

func reopen(items []goal.Item) []goal.Item {
	items = slices.DeleteFunc(items, func(item goal.Item) bool { return item.Status == goal.ItemPassed })
	for i := range items {
		items[i].Status = goal.ItemOpen
	}
	return items
}
