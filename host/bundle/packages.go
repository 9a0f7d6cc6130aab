package bundle

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

// dirParam scopes a preset to a package of a monorepo, or to several, parted by commas.
const dirParam = "dir"

// packages returns the folders that dir lists, or none if it is no list.
func (v values) packages() ([]string, error) {
	written := v.set[dirParam]
	if v.Params[dirParam].Type != folderParam || !strings.Contains(written, ",") || exists(v.project, path.Clean(written)) {
		return nil, nil
	}
	var dirs []string
	for part := range strings.SplitSeq(written, ",") {
		if part = strings.TrimSpace(part); part == "" {
			continue
		}
		dir, err := v.existingFolder(dirParam, part)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}

// presetForEach applies b to each folder by itself, so that each has its own detected values.
func (b *Bundle) presetForEach(dirs []string, project fs.FS, set map[string]string) (Preset, error) {
	var all Preset
	set = maps.Clone(set)
	for i, dir := range dirs {
		set[dirParam] = dir
		p, err := b.preset(values{b.Manifest, project, set})
		if err != nil {
			return p, fmt.Errorf("in %s: %w", strict.Show(dir), err)
		}
		b.nameEntriesAfter(dir, p)
		if i == 0 {
			all = p
		} else if err := all.add(p); err != nil {
			return all, err
		}
	}
	return all, nil
}

// nameEntriesAfter turns NAME into NAME@FOLDER. Those of the project's root keep their names.
func (m Manifest) nameEntriesAfter(dir string, p Preset) {
	if dir == "." {
		return
	}
	suffix := "@" + strings.ReplaceAll(dir, "/", "-")
	for _, l := range m.lists() {
		for _, entry := range p.Values[l.key].([]any) {
			table := entry.(strict.Table)
			name, _ := table["name"].(string)
			kind, _ := table["type"].(string)
			table["name"] = layer.Gate{Name: layer.Name(name), Type: kind}.ID() + suffix
			needs := table["needs"].([]string)
			for i := range needs {
				needs[i] += suffix
			}
		}
	}
}

// add takes in the same bundle's preset for another folder. Lists add up, and all else must agree.
func (p *Preset) add(other Preset) error {
	for _, key := range slices.Sorted(maps.Keys(other.Values)) {
		if list, isList := other.Values[key].([]any); isList {
			p.Values[key] = append(p.Values[key].([]any), list...)
		} else if !reflect.DeepEqual(p.Values[key], other.Values[key]) {
			return fmt.Errorf("its `%s` differs from one folder to the next; give %s one folder, and arm a goal for each", key, dirParam)
		}
	}
	if p.Guidance != other.Guidance {
		p.Guidance += "\n\n" + other.Guidance
	}
	return nil
}
