// Package manual tests the README, docs/ and the examples' READMEs against the
// real binary: their commands run, their snippets load, their links resolve,
// and the commands and flags in their prose exist.
//
// Each page runs from top to bottom in one shell, in a scratch home and project.
// It starts from testdata/common.txtar, whose setup also says how each kind of
// snippet is checked, and then from its own testdata/PAGE.txtar, if it has one.
// The files of those fixtures are:
//
//	project/…, tmp/…   files to start with
//	bin/…              stand-ins for other programs, first on PATH
//	setup              shell to run first; $CHECKOUT is goalhost's source
//	before: TEXT       shell to run before each command or snippet that begins with TEXT
//	instead: TEXT      shell to run in its place; a snippet is in the file $SNIPPET
//	skip: TEXT         why it cannot run here
//	foreign            flags in the prose that are other programs'
package manual
