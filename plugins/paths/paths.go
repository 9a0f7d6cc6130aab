// Package paths gives the host and its plugins one meaning for a pattern such
// as those of --protect and --allow. Paths are slash-separated and relative to
// the project's root.
package paths

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether any pattern covers name. As in .gitignore, a pattern
// with no slash before its end matches at any depth, `**` spans folders, and
// a pattern that matches a folder covers all that is in it.
func Match(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return covered(pattern, name) != "" })
}

// Protected is [Match], except that a folder's protection does not extend to
// the caches and build products that tools leave in it.
func Protected(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		part := covered(pattern, name)
		return part != "" && !Generated(name[len(part):])
	})
}

// Within reports whether any pattern spells out a path inside the folder dir.
func Within(patterns []string, dir string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return strings.HasPrefix(glob(pattern), dir+"/")
	})
}

// covered returns the shortest of name and its folders that pattern matches, or "".
func covered(pattern, name string) string {
	pattern, literal := glob(pattern), strings.Trim(path.Clean(pattern), "/")
	part := ""
	for at := name; at != "." && at != "/"; at = path.Dir(at) {
		// The literal form serves names such as app/[id]/page.tsx.
		if at == literal || doublestar.MatchUnvalidated(pattern, at) {
			part = at
		}
	}
	return part
}

func glob(pattern string) string {
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") && pattern != "." {
		return "**/" + pattern
	}
	if pattern = strings.TrimPrefix(path.Clean(pattern), "/"); pattern == "." {
		return "*"
	}
	// dir/** and dir/**/* say no more than dir does.
	return strings.TrimSuffix(strings.TrimSuffix(pattern, "/**/*"), "/**")
}

// Generated reports whether name is, or lies in, something that tools write
// and people do not: a dependency folder, a cache, an object file.
func Generated(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		switch part {
		case ".git", ".hg", ".svn", "node_modules", ".venv", "venv", "site-packages", "__pycache__",
			".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox", ".gradle",
			".next", ".turbo", ".cache", ".terraform", ".DS_Store", ".coverage":
			return true
		}
	}
	switch path.Ext(name) {
	case ".pyc", ".o", ".class", ".swp":
		return true
	}
	return false
}
