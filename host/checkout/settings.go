package checkout

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

const packageFile = "package.json"

// steersScripts knows the package managers' configs. They may hold keys, so
// the host compares their settings itself and hands on nothing but names.
func steersScripts(name string) bool {
	switch path.Base(name) {
	case ".npmrc", ".yarnrc", ".yarnrc.yml", "pnpm-workspace.yaml":
		return true
	}
	return false
}

// settings holds a digest of the value of each setting that decides how package scripts run.
type settings map[string]string

// settingsIn reads `script-shell=x`, `script-shell "x"` and `scriptShell: x` alike.
func settingsIn(name, config string) settings {
	if !steersScripts(name) {
		return nil
	}
	found := settings{}
	for line := range strings.Lines(config) {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("=:[]{}\"' \t\r\n", r) })
		if len(words) == 0 {
			continue
		}
		key, value := strings.ReplaceAll(words[0], "-", ""), strings.Join(words[1:], " ")
		// `yarn set version` points yarn-path at a release.
		if value == "false" || strings.HasPrefix(path.Clean(value), ".yarn/releases/") {
			continue
		}
		for _, setting := range []string{"script-shell", "node-options", "yarn-path", "workspace", "workspaces", "ignore-scripts"} {
			if strings.EqualFold(key, strings.ReplaceAll(setting, "-", "")) {
				found[setting] += fmt.Sprintf("%.16x", sha256.Sum256([]byte(value)))
			}
		}
	}
	return found
}

// settingsNow reads a file of the working tree, even one whose text is kept from plugins.
func (s *survey) settingsNow(name string) settings {
	if !steersScripts(name) {
		return nil
	}
	return settingsIn(name, s.readText(name).Text)
}

// newSettings names the settings whose value in a changed file is neither that at arming nor upstream's.
func (s *survey) newSettings(ctx context.Context, h history) ([]string, error) {
	now := s.settingsNow(h.change.Path)
	if len(now) == 0 {
		return nil, nil
	}
	drop := func(earlier settings) {
		maps.DeleteFunc(now, func(setting, value string) bool { return earlier[setting] == value })
	}
	var ids []string
	if file, ok := s.kept(h); ok {
		drop(file.Settings)
	} else if h.start != absent {
		ids = append(ids, h.start.id())
	}
	for _, step := range h.steps {
		ids = append(ids, step.To.id())
	}
	// These stay out of the blobs that a stop remembers.
	blobs := map[string]content{}
	err := s.repos[h.prefix].readBlobs(ctx, ids, blobs, maxContents)
	for _, blob := range blobs {
		drop(settingsIn(h.change.Path, blob.Text))
	}
	return slices.Sorted(maps.Keys(now)), err
}
