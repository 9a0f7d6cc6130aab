package main

import (
	"os"
	"regexp"
	"testing"

	"mvdan.cc/sh/v3/shell"
)

// A model follows the skill to the letter, so each command in it must exist, with those flags.
func TestSkillTeachesRealCommands(t *testing.T) {
	skill, err := os.ReadFile("../../host/agent/skill/skill.md")
	if err != nil {
		t.Fatal(err)
	}
	taught := regexp.MustCompile("(?m)(?:`|^   )goalhost ([^`\n]+)").FindAllStringSubmatch(string(skill), -1)
	if len(taught) < 10 {
		t.Fatalf("found only %q", taught)
	}
	for _, match := range taught {
		words, err := shell.Fields(match[1], nil)
		if err != nil {
			t.Fatal(err)
		}
		cmd, rest, err := (&app{}).rootCommand().Find(words)
		if err == nil {
			err = cmd.ParseFlags(rest)
		}
		if err == nil {
			err = cmd.ValidateArgs(cmd.Flags().Args())
		}
		if err != nil || cmd.HasSubCommands() {
			t.Errorf("goalhost %s: %v", match[1], err)
		}
	}
}
