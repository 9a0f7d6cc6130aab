package views

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/text"
)

// Items lists items, one a line.
func (sc Screen) Items(items []goal.Item) string {
	var rows []row
	for _, item := range items {
		rows = append(rows, row{string(item.Status), text.Line(item.ID, 80), text.Line(item.Title, 160) + ItemRemark(item)})
	}
	return sc.table(rows)
}

// ItemRemark says, in brackets, what an item's status leaves out.
func ItemRemark(item goal.Item) string {
	remark := ""
	switch {
	case item.Settled:
		remark = "settled by a person"
	case item.Status == goal.ItemPassed:
	case item.PassedOn != "":
		remark = "passes on the unmerged branch " + item.PassedOn + ", which is not proof"
	case item.Proposed != "":
		remark = fmt.Sprintf("its gate %q waits for `goalhost accept`", item.Proposed)
	case item.Claimed && item.Status != goal.ItemParked:
		remark = strings.TrimSuffix("called done, not proved: "+item.Blocker, ": ")
	case item.Verify == "":
		remark = cmp.Or(item.Blocker, "no gate")
	default:
		remark = item.Blocker
	}
	if remark == "" {
		return ""
	}
	return " (" + text.Line(remark, 300) + ")"
}
