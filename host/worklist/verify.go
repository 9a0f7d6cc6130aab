package worklist

import (
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/markdown"
)

const maxCommand = 16 << 10

// findVerify returns the bounds of the first `verify:` label outside code, or nil.
func findVerify(s string) []int {
	if !strings.ContainsAny(s, ":：") {
		return nil
	}
	return verifyPattern().FindStringIndex(markdown.MaskCode(s))
}

func startsWithVerify(line markdown.Line) bool {
	rest, _ := cutBullet(line.Text)
	at := findVerify(rest)
	return !line.Fenced && at != nil && strings.TrimFunc(rest[:at[0]], isSeparator) == ""
}

// hasGate reports whether a label and a code span stand anywhere in line.
func hasGate(line markdown.Line) bool {
	at := findVerify(line.Text)
	return !line.Fenced && at != nil && strings.HasPrefix(line.Text[at[1]:], "`")
}

// paragraphs joins each run of wrapped lines into one.
func paragraphs(lines []markdown.Line) []markdown.Line {
	var joined []markdown.Line
	for start := 0; start < len(lines); {
		end := start + 1
		texts := []string{lines[start].Text}
		for ; end < len(lines) && wraps(lines[end-1], lines[end]); end++ {
			texts = append(texts, lines[end].Text)
		}
		paragraph := lines[start]
		paragraph.Text = strings.Join(texts, "\n")
		joined, start = append(joined, paragraph), end
	}
	return joined
}

func wraps(before, line markdown.Line) bool {
	_, bullet := cutBullet(line.Text)
	return !before.Fenced && !line.Fenced && !bullet && line.Number == before.Number+1 && !startsWithVerify(line)
}

// cutVerify splits an item's lines into its title, which is the first
// paragraph, and the command after its one `verify:`.
func cutVerify(lines []markdown.Line) (title, command string, err error) {
	parts := paragraphs(lines)
	title = parts[0].Text
	for i, part := range parts {
		at := findVerify(part.Text)
		switch {
		case part.Fenced, at == nil && !hidesVerify(part.Text):
			continue
		case at == nil:
			return title, "", markdown.Errorf(part.Number, "a stray backtick hides this `verify:`; close or remove it")
		case i == 0 && at[0] == 0 && at[1] < len(title) && title[at[1]] != '`':
			continue // "Verify: the page loads" is a title
		case command != "":
			return title, "", markdown.Errorf(part.Number, "the item has a second `verify:`; join the commands with &&, or make two items")
		}
		var remark string
		command, remark, err = readCommand(part.Text[at[1]:], parts[i:])
		if i == 0 {
			title = joinRemark(part.Text[:at[0]], remark)
		}
		if err != nil {
			return title, "", err
		}
	}
	return title, command, nil
}

// hidesVerify reports whether s has a label and a command that a lone backtick turned inside out.
func hidesVerify(s string) bool {
	return strings.Count(s, "`")%2 == 1 && strings.Contains(strings.ToLower(s), "verify: `")
}

// readCommand reads what follows the label in parts[0]: a code span, or else a fenced block.
func readCommand(s string, parts []markdown.Line) (command, remark string, err error) {
	line := parts[0].Number
	command, remark, ok := markdown.CutCode(s)
	remark, notes, _ := strings.Cut(remark, "\n")
	another := strings.Contains(remark, "`") || continuesCommand(notes)
	if s == "" && len(parts) > 1 && parts[1].Fenced {
		command, ok, another = parts[1].Text, true, len(parts) > 2 && parts[2].Fenced
	} else if err := checkSpaces(command, line); err != nil {
		return "", "", err
	}
	switch {
	case !ok || strings.TrimSpace(command) == "":
		return "", "", markdown.Errorf(line, "no command can be read after `verify:`; put it in backticks, as in verify: `make test`")
	case another:
		return "", "", markdown.Errorf(line, "more code follows the `verify:` command; write one command, joined with &&, in double backticks if it holds a backtick")
	}
	return command, remark, checkCommand(command, line)
}

// continuesCommand reports whether the line after a command gives another, as "and `make lint`" does, and is no note.
func continuesCommand(notes string) bool {
	line, _, _ := strings.Cut(notes, "\n")
	before, _, hasCode := strings.Cut(line, "`")
	if !hasCode {
		return false
	}
	_, after, _ := markdown.CutCode(line[len(before):])
	if lead := words(before); len(lead) > 0 {
		return !slices.ContainsFunc(lead, func(word string) bool { return !slices.Contains([]string{"and", "then", "also", "plus"}, word) })
	}
	return len(words(after)) == 0 || strings.Contains(before, "&")
}

// checkSpaces catches text pasted from a web page, which looks right and means something else to a shell.
func checkSpaces(command string, line int) error {
	if strings.Contains(command, markdown.NoBreakSpace) {
		return markdown.Errorf(line, "the command holds a no-break space; type its spaces again, or put it in a fenced block if that is meant")
	}
	return nil
}

func checkCommand(command string, line int) error {
	switch {
	case len(command) > maxCommand:
		return markdown.Errorf(line, "the command is over the limit of %d bytes; move it into a script", maxCommand)
	case strings.ContainsAny(command, "\x00\uFFFD"):
		return markdown.Errorf(line, "the command is not UTF-8 text; save the file as UTF-8")
	}
	return nil
}

// joinRemark makes a title of what stood before a label and after its command.
func joinRemark(before, remark string) string {
	before = strings.TrimRightFunc(before, isSeparator)
	if opened := strings.TrimRight(before, "(["); opened != before {
		before, remark = strings.TrimRightFunc(opened, isSeparator), strings.TrimLeft(remark, ")]")
	}
	if len(words(remark)) == 0 {
		return before
	}
	return before + " " + remark
}
