package report

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

//go:embed page.html
var page string

// HTML writes the report as one page that loads nothing and runs no script.
func (r Report) HTML(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{"mark": mark, "clean": text.Clean}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, r)
}

// mark tells a cell's status without its colour.
func mark(status string) string {
	switch status {
	case string(goal.Pass), "remembered":
		return "✓"
	case string(goal.Fail):
		return "✗"
	case string(goal.ItemParked):
		return "P"
	case string(goal.Skipped), "":
		return "·"
	}
	return "!"
}
