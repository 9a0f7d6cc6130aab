package worklist

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/host/goal"
)

const idPrefix = "W-"

// NextID returns an id that none of items has: W-1, W-2 and so on.
func NextID(items []goal.Item) string { return idPrefix + strconv.Itoa(highestID(items)+1) }

func highestID(items []goal.Item) int {
	highest := 0
	for _, item := range items {
		if digits, ok := strings.CutPrefix(strings.ToUpper(item.ID), idPrefix); ok {
			if n, err := strconv.ParseInt(digits, 10, 32); err == nil {
				highest = max(highest, int(n))
			}
		}
	}
	return highest
}

// identify gives the missing ids, and refuses those that could not name an item on a command line.
func identify(items []goal.Item) error {
	if len(items) > goal.MaxItems {
		return errTooMany
	}
	next := highestID(items)
	sources := map[string]string{}
	for i := range items {
		item := &items[i]
		if item.ID == "" {
			next++
			item.ID = idPrefix + strconv.Itoa(next)
		}
		if !goal.ValidItemID(item.ID) {
			return fmt.Errorf("%s: %q cannot be an id; use one short word of letters, digits, dots, dashes and underscores", item.Source, item.ID)
		}
		key := strings.ToUpper(item.ID)
		if first, taken := sources[key]; taken {
			return fmt.Errorf("%s: the id %s is already used at %s; give each item an id of its own, or none", item.Source, item.ID, first)
		}
		sources[key] = item.Source
	}
	return nil
}
