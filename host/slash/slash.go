// Package slash reads what a person types after /goalhost. No shell sees the
// text: nothing in it is expanded.
package slash

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"
)

// Typed is what a prompt asks of goalhost. It is zero for an ordinary prompt.
type Typed struct {
	// Args is the command line that carries the prompt out with no model.
	Args []string
	// Start asks for the latest draft; SetsGoing, that the agent should then work.
	Start, SetsGoing bool
	// Objective is a request that the skill must turn into a goal, byte for byte.
	Objective string
	// Accepts holds the words after a leading "accept". They make a command if all are ids of items.
	Accepts []string
	// Hint is for the person, about a prompt that goes ahead.
	Hint string
}

// Parse reads a prompt. armFlags says whether words are nothing but flags of `arm`,
// of which the last may lack its value.
func Parse(prompt string, armFlags func(words []string) bool) Typed {
	name, rest := firstWord(prompt)
	if name == "/goal" && isCommandName(strings.TrimSpace(rest)) {
		return Typed{Hint: "goalhost: /goal takes a condition and does not run " + strings.TrimSpace(rest) +
			", so it cannot tell when that is done. Try `/goalhost WHAT DONE MEANS`."}
	}
	if name != "/goalhost" {
		return Typed{}
	}
	if typed, ok := command(rest); ok {
		return typed
	}
	if slices.Contains([]string{"stop", "cancel", "off", "help"}, strings.ToLower(strings.TrimSpace(rest))) {
		return Typed{Hint: "goalhost: that is not one of its commands, so any goal stays as it is. " +
			"They are `/goalhost status`, `pause`, `resume`, `accept`, `start`, and `clear`, which cancels the goal."}
	}
	if word, objective := firstWord(rest); word == "plan" && objective != "" {
		return Typed{Objective: objective}
	}
	if objective, flags, ok := splitFlags(rest, armFlags); ok {
		return Typed{Args: slices.Concat([]string{"arm"}, flags, []string{"--", objective}), SetsGoing: true}
	}
	if word, ids := firstWord(rest); strings.EqualFold(word, "accept") {
		return Typed{Objective: rest, Accepts: strings.Fields(ids)}
	}
	return Typed{Objective: rest}
}

func firstWord(s string) (word, rest string) {
	s = strings.TrimLeftFunc(s, unicode.IsSpace)
	if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
		return s[:end], strings.TrimLeftFunc(s[end:], unicode.IsSpace)
	}
	return s, ""
}

func isCommandName(s string) bool {
	name, ok := strings.CutPrefix(s, "/")
	return ok && name != "" && !strings.ContainsAny(name, "/. \t\r\n")
}

// command knows the bare words, which may take flags but no other text:
// "clear the cache bug" is an objective.
func command(text string) (Typed, bool) {
	word, rest := firstWord(text)
	flags, err := shellquote.Split(rest)
	if err != nil || len(flags) > 0 && !strings.HasPrefix(flags[0], "--") {
		return Typed{}, false
	}
	typed := Typed{}
	switch word = strings.ToLower(word); word {
	case "":
		word = "status"
	case "status", "pause", "accept":
	case "clear", "disarm":
		word = "disarm"
	case "resume", "start":
		typed.Start, typed.SetsGoing, word = word == "start", true, "resume"
	default:
		return Typed{}, false
	}
	typed.Args = append([]string{word}, flags...)
	return typed, true
}

// splitFlags finds the first point after which the text is all flags. In a
// quoted objective that must be after the closing quote.
func splitFlags(text string, armFlags func([]string) bool) (objective string, flags []string, ok bool) {
	for at := 1; at < len(text); at++ {
		if !strings.HasPrefix(text[at:], "--") || !strings.ContainsRune(" \t\r\n", rune(text[at-1])) {
			continue
		}
		// One word rules most places out, so that a pasted diff or query is not split again at each of its dashes.
		if word, _ := firstWord(text[at:]); word == "--" || !armFlags([]string{word}) {
			continue
		}
		objective, closed := unquote(strings.TrimRightFunc(text[:at], unicode.IsSpace))
		if flags, err := shellquote.Split(text[at:]); closed && err == nil && armFlags(flags) {
			return objective, flags, true
		}
	}
	return "", nil, false
}

// unquote takes off the quotes around a whole objective. Where each quote
// inside has a backslash, as a shell would need, those go too.
func unquote(s string) (objective string, closed bool) {
	if s == "" || s[0] != '"' && s[0] != '\'' {
		return s, true
	}
	quote := s[:1]
	inner, closed := strings.CutSuffix(s[1:], quote)
	if !closed {
		return s, strings.Count(s, quote)%2 == 0
	}
	if strings.Count(inner, quote) == strings.Count(inner, `\`+quote) {
		inner = strings.ReplaceAll(inner, `\`+quote, quote)
	}
	return inner, true
}
