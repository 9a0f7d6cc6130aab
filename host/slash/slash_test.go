package slash

import (
	"reflect"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	verifyOnly := func(words []string) bool { return len(words) <= 2 && words[0] == "--verify" }
	arm := func(objective, verify string) Typed {
		return Typed{Args: []string{"arm", "--verify", verify, "--", objective}, SetsGoing: true}
	}
	for prompt, want := range map[string]Typed{
		"hello":                           {},
		"/goalhost/main.go is broken":     {},
		"/goalhostile status":             {},
		"/goal the tests pass":            {},
		"/goal /usr/bin/x":                {},
		"/goalhost":                       {Args: []string{"status"}},
		"  /goalhost  Status \n":          {Args: []string{"status"}},
		"/goalhost clear":                 {Args: []string{"disarm"}},
		"/goalhost start":                 {Args: []string{"resume"}, Start: true, SetsGoing: true},
		"/goalhost resume --deadline 2h":  {Args: []string{"resume", "--deadline", "2h"}, SetsGoing: true},
		"/goalhost clear the cache bug":   {Objective: "clear the cache bug"},
		"/goalhost pause isn't working":   {Objective: "pause isn't working"},
		"/goalhost plan the \"move\"\n$x": {Objective: "the \"move\"\n$x"},

		`/goalhost document the --verify flag and more`: {Objective: "document the --verify flag and more"},
		`/goalhost fix it --verify 'a "b" $c'`:          arm("fix it", `a "b" $c`),
		`/goalhost "say \"hi\"" --verify x`:             arm(`say "hi"`, "x"),
		`/goalhost "say "hi" \n" --verify x`:            arm(`say "hi" \n`, "x"),
		`/goalhost "status" --verify x`:                 arm("status", "x"),
		"/goalhost \"$(id)\n修复\"\n--verify \"`id`\"":    arm("$(id)\n修复", "`id`"),
	} {
		if got := Parse(prompt, verifyOnly); !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, want %+v", prompt, got, want)
		}
	}
}

func TestPastedDashesAreNotSplitAgainAndAgain(t *testing.T) {
	pasted := "fix this query\n" + strings.Repeat("select 1; -- a comment --on it\n", 5000)
	looked := 0
	got := Parse("/goalhost "+pasted, func(words []string) bool { looked += len(words); return false })
	if got.Objective != pasted || looked > 5000 {
		t.Errorf("looked at %d words, for an objective of %d bytes", looked, len(got.Objective))
	}
}

// FuzzParse checks that whatever is typed, an objective for the skill is the end of the prompt, unchanged.
func FuzzParse(f *testing.F) {
	f.Add(`/goalhost "fix it" --verify 'go test'`)
	f.Add("/goalhost plan a\n$(b)")
	f.Fuzz(func(t *testing.T, prompt string) {
		typed := Parse(prompt, func(words []string) bool { return words[0] == "--verify" })
		if !strings.HasSuffix(prompt, typed.Objective) || typed.Objective != "" && len(typed.Args) > 0 {
			t.Errorf("Parse(%q) = %+v", prompt, typed)
		}
	})
}
