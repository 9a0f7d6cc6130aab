package preflight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/goalhost/goalhost/sdk"
)

func skills(req *sdk.Request, agent *sdk.AgentFacts) sdk.Result {
	const stuck = "The model cannot do what the objective asks, so it improvises or tries until the goal stalls."
	prefix := cmp.Or(agent.SkillPrefix, "/")
	var f findings
	var usable []string
	for _, m := range mentions(req.Goal.Objective, prefix) {
		name := prefix + m.name
		at := slices.IndexFunc(agent.Skills, func(s sdk.Skill) bool { return strings.EqualFold(s.Name, m.name) })
		switch {
		case at < 0:
			f.add(m.invoked, fmt.Sprintf("%s has no skill or command %s", agent.Title, name), stuck,
				"install it, correct its name, or put the steps in the objective")
		case agent.Skills[at].ModelInvocable:
			usable = appendNew(usable, name)
		default:
			skill := agent.Skills[at]
			// Built-in commands have everyday names, such as /login.
			f.add(m.invoked || skill.Source != "", fmt.Sprintf("only a person can invoke %s: %s%s", name, skill.Why, from(skill.Source)), stuck,
				"let the model invoke it, or put the steps in the objective")
		}
	}
	if len(usable) == 0 {
		return f.or(sdk.Pass("the objective names no skill"))
	}
	return f.or(sdk.Pass("the model can invoke %s", some(usable, ", ")))
}

// mention is what may be a skill's name in an objective.
type mention struct {
	name string
	// invoked says that the words around it ask for it to be run. Otherwise
	// it may as well be a route or a folder, as in "speed up /search".
	invoked bool
}

func mentions(objective, prefix string) []mention {
	var found []mention
	for line := range strings.Lines(objective) {
		words := strings.FieldsFunc(line, func(r rune) bool {
			return unicode.IsSpace(r) || unicode.Is(unicode.Han, r) || strings.ContainsRune("\"'`“”‘’()[],;!?，。、", r)
		})
		word := func(i int) string {
			if i < 0 || i >= len(words) {
				return ""
			}
			return strings.ToLower(strings.TrimRight(words[i], ".:"))
		}
		for i := range words {
			name, prefixed := strings.CutPrefix(strings.TrimRight(words[i], ".:"), prefix)
			before, after := word(i-1), word(i+1)
			switch {
			case !isSkillName(name) || prefixed && isPlace(before, name, after):
			case prefixed:
				found = append(found, mention{name, asksToRun(before) || before == "the" && asksToRun(word(i-2)) || strings.Contains(name, ":")})
			case before == "the" && after == "skill" && asksToRun(word(i-2)):
				found = append(found, mention{name, strings.Contains(name, "-")})
			}
		}
	}
	return found
}

// isSkillName refuses a path, a file's name, a number and a variable such as HOME.
func isSkillName(name string) bool {
	return name != "" && name[0] >= 'a' && name[0] <= 'z' && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_:", r)
	})
}

// isPlace reports whether a name is plainly a folder, a route, or something yet to be written.
func isPlace(before, name, after string) bool {
	return oneOf(name, "api app bin dev etc home lib mnt opt proc root srv sys tmp usr var") ||
		oneOf(before, "a an new add create implement get post put patch delete at under in into from on endpoint route") ||
		oneOf(after, "endpoint endpoints route routes page path url handler api folder directory returns responds")
}

func asksToRun(word string) bool {
	return word == "" || oneOf(word, "run runs running rerun use using invoke invoking execute then with via - *")
}

func oneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
