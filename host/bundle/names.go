package bundle

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

// Name names a bundle or a parameter.
type Name string

// Validate implements strict.Validator.
func (n Name) Validate() error {
	if strings.Trim(string(n), "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" || strings.HasPrefix(string(n), "-") {
		return fmt.Errorf("%s is not a valid name; use lower-case letters, digits, - and _", strict.Show(string(n)))
	}
	return layer.Name(n).Validate()
}

// Version is a semantic version, with no "v".
type Version string

// Validate implements strict.Validator.
func (v Version) Validate() error {
	if !semver.IsValid("v" + string(v)) {
		return fmt.Errorf(`%s is not a version; write one such as "1.2.0"`, strict.Show(string(v)))
	}
	return nil
}

// NewerThan reports whether v comes after other.
func (v Version) NewerThan(other Version) bool {
	return semver.Compare("v"+string(v), "v"+string(other)) > 0
}

// Path is a slash-separated path inside a bundle.
type Path string

// Validate implements strict.Validator.
func (p Path) Validate() error {
	unfit := func(part string) bool { return layer.Name(part).Validate() != nil }
	if slices.ContainsFunc(strings.Split(string(p), "/"), unfit) || p == SignatureFile {
		return fmt.Errorf(`%s is not a path inside the bundle; write one such as "plugins/house.wasm"`, strict.Show(string(p)))
	}
	return nil
}

// Platform is OS/ARCH, as Go names them.
type Platform string

// Split returns the system and the architecture.
func (p Platform) Split() (system, arch string) {
	system, arch, _ = strings.Cut(string(p), "/")
	return system, arch
}

// Validate implements strict.Validator.
func (p Platform) Validate() error {
	if system, arch := p.Split(); Name(system).Validate() != nil || Name(arch).Validate() != nil {
		return fmt.Errorf(`%s is not a platform; write one such as "linux/amd64"`, strict.Show(string(p)))
	}
	return nil
}
