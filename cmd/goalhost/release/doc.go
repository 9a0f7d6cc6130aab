// Package release tests goalhost as users get it: from an archive, from a
// clone, and after an upgrade over what an earlier release stored.
package release
