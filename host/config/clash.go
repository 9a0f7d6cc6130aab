package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

// findClash refuses two presets that give a setting different values, unless
// a layer above both settles it.
func findClash(sources []source) error {
	type setting struct {
		preset string
		value  any
	}
	set, clashes := map[string]setting{}, map[string]error{}
	for _, s := range sources {
		tree := newTree()
		if err := overlay(tree, s.settings()); err != nil {
			return err
		}
		for key, value := range tree.All() {
			key = strings.ReplaceAll(key, delimiter, ".")
			earlier, isSet := set[key]
			switch _, isEmptyTable := value.(strict.Table); {
			case isEmptyTable || addsUp(key):
			case s.author != byPreset:
				delete(clashes, key)
				delete(set, key)
			case isSet && !agree(earlier.value, value):
				clashes[key] = fmt.Errorf("%s sets %s to %s and %s to %s; use only one of them, or settle it with a flag",
					earlier.preset, key, strict.Show(earlier.value), s.Name, strict.Show(value))
			default:
				set[key] = setting{s.Name, value}
			}
		}
	}
	if len(clashes) > 0 {
		return clashes[slices.Min(slices.Collect(maps.Keys(clashes)))]
	}
	return nil
}

func addsUp(key string) bool {
	return slices.Contains([]string{"protect", "allow", "resources.ports", "resources.processes", "resources.simulators"}, key)
}

// agree knows that "1h" is "60m".
func agree(a, b any) bool {
	var first, second layer.Duration
	return reflect.DeepEqual(a, b) || first.UnmarshalValue(a) == nil && second.UnmarshalValue(b) == nil && first == second
}
