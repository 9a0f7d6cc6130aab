package worklist

import (
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
)

// Format returns items as a checklist that [Parse] reads back. What would not
// survive on an item's first line goes in a field below it.
func Format(items []goal.Item) string {
	var b strings.Builder
	field := func(key, value string) { b.WriteString(markdown.Field("  ", key, value)) }
	for _, item := range items {
		box := "- [ ]"
		if item.Claimed || item.Status == goal.ItemPassed {
			box = "- [x]"
		}
		id, title := headline(item)
		b.WriteString(strings.Join(strings.Fields(box+" "+id+" "+title), " ") + "\n")
		if id == "" {
			field("id", item.ID)
		}
		if title == "" {
			field("title", item.Title)
		}
		field("verify", item.Verify)
		field("cwd", item.Cwd)
		for _, path := range item.Paths {
			field("path", path)
		}
		field("source", item.Source)
		if item.Status != goal.ItemOpen {
			field("status", string(item.Status))
		}
		field("blocker", item.Blocker)
	}
	return b.String()
}

// headline returns those of an item's id and title that read back as they are.
func headline(item goal.Item) (id, title string) {
	if found, _ := cutID(item.ID); found == item.ID {
		id = item.ID
	}
	_, after := cutID("W-1 " + item.Title)
	plain := !strings.Contains(markdown.MaskCode(item.Title), "<") && !strings.Contains(strings.ToLower(item.Title), "verify")
	if plain && oneLine(after) == item.Title {
		title = item.Title
	}
	return id, title
}

// setField takes a field that stands under an item, and reports whether it knows the key.
func setField(item *goal.Item, key, value string) bool {
	switch key {
	case "id":
		item.ID = value
	case "title":
		item.Title = value
	case "cwd":
		item.Cwd = value
	case "path":
		item.Paths = append(item.Paths, value)
	case "source":
		item.Source = value
	case "status":
		item.Status = goal.ItemStatus(value)
	case "blocker":
		item.Blocker = value
	default:
		return false
	}
	return true
}
