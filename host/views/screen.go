package views

import (
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

const (
	// minRoom keeps text readable beside a wide margin on a narrow terminal.
	minRoom = 24
	// maxNameWidth keeps one long name from pushing a whole table to the right.
	maxNameWidth = 24
)

// Screen lays text out for a terminal. The zero value is for a pipe: no colour, and no line is folded.
type Screen struct {
	Colour bool
	Width  int
}

// Word returns a state or a status in its colour, padded to width.
func (sc Screen) Word(word string, width int) string {
	padding := strings.Repeat(" ", max(width-len(word), 0))
	if !sc.Colour {
		return word + padding
	}
	const red, green, yellow, cyan = 31, 32, 33, 36
	colour := yellow
	switch word {
	case string(goal.Met), string(goal.Pass), string(goal.ItemPassed):
		colour = green
	case string(goal.Active), string(goal.ItemInProgress), running:
		colour = cyan
	case string(goal.Fail), string(goal.TimedOut), string(goal.Errored), string(goal.Stalled), string(goal.Exhausted):
		colour = red
	case string(goal.ItemOpen), string(goal.Skipped), string(pending):
		return word + padding
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m%s", colour, word, padding)
}

// Hang returns label and body, with each further line of the body under its first.
func (sc Screen) Hang(label, body string) string {
	margin := text.Columns(text.Clean(label))
	var folded []string
	for line := range strings.SplitSeq(body, "\n") {
		if sc.Width == 0 {
			folded = append(folded, line)
		} else {
			folded = append(folded, text.Fold(line, max(sc.Width-margin, minRoom))...)
		}
	}
	return strings.TrimRight(label+strings.Join(folded, "\n"+strings.Repeat(" ", margin)), " ")
}

// Prose folds each line of a view at its own indent.
func (sc Screen) Prose(view string) string {
	var out lines
	for line := range strings.SplitSeq(view, "\n") {
		body := strings.TrimLeft(line, " ")
		out.add("%s", sc.Hang(line[:len(line)-len(body)], body))
	}
	return out.text()
}

// row is a line of a table. Its texts are clean.
type row struct{ status, name, about string }

func (sc Screen) table(rows []row) string {
	statusWidth, nameWidth := 0, 0
	for _, r := range rows {
		statusWidth, nameWidth = max(statusWidth, len(r.status)), max(nameWidth, min(text.Columns(r.name), maxNameWidth))
	}
	var out lines
	for _, r := range rows {
		padding := strings.Repeat(" ", max(nameWidth-text.Columns(r.name), 0))
		out.add("%s", sc.Hang("  "+sc.Word(r.status, statusWidth)+"  "+r.name+padding+"  ", r.about))
	}
	return out.text()
}

// Summaries lists results, one a line.
func (sc Screen) Summaries(results []goal.Result) string {
	var rows []row
	for _, r := range results {
		rows = append(rows, row{string(r.Status), text.Line(r.Name, 80), text.Line(r.Summary, 400)})
	}
	return sc.table(rows)
}

// Results lists results, with the detail of each that did not pass.
func (sc Screen) Results(results []goal.Result) string {
	const margin = "           "
	var out lines
	for _, r := range results {
		out.add("%s", sc.Hang("  "+sc.Word(string(r.Status), 7)+"  ", text.Line(r.Name, 80)+": "+text.Line(r.Summary, 500)))
		if r.Status == goal.Pass {
			continue
		}
		if detail := strings.TrimSpace(r.Detail); !strings.HasSuffix(r.Summary, detail) {
			out.add("%s", sc.Prose(indent(margin, text.Clean(r.Detail))))
		}
		if r.Fix != "" {
			out.add("%s", sc.Hang(margin+"fix: ", text.Line(r.Fix, 800)))
		}
		out.labelled(margin+"log", text.Line(r.Log, 400))
	}
	return out.text()
}
