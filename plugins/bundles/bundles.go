// Package bundles holds the presets that ship with goalhost. Each folder is a
// bundle in the same format as anyone's.
package bundles

import "embed"

// FS has a folder for each preset, named as the preset is.
//
//go:embed */bundle.toml
var FS embed.FS
