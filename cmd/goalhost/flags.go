package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// parsed is a flag that the config's own rules read, so that 0 never means "no limit".
type parsed[T any] struct {
	value *T
	parse func(string) (T, error)
	kind  string
}

func (p parsed[T]) Set(s string) (err error) { *p.value, err = p.parse(s); return err }
func (p parsed[T]) Type() string             { return p.kind }
func (parsed[T]) String() string             { return "" }

// commandFlag takes one command.
func commandFlag(command *string) pflag.Value {
	return onlyOne(command, "command", "join the commands with &&")
}

// sourceFlag takes the one place that a goal's work is read from.
func sourceFlag(source *string) pflag.Value {
	return onlyOne(source, "source", "put all the work in one file")
}

// onlyOne refuses a second value, and a blank one such as an unset variable
// gives. Either would narrow a goal without a word.
func onlyOne(value *string, kind, instead string) pflag.Value {
	return parsed[string]{value, func(s string) (string, error) {
		switch {
		case strings.TrimSpace(s) == "":
			return "", fmt.Errorf("the %s is blank; give one, or leave the flag out", kind)
		case *value != "":
			return "", fmt.Errorf("the flag takes one %s, and this is a second; %s", kind, instead)
		}
		return s, nil
	}, kind}
}
