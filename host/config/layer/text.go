package layer

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
)

// Name is a name that can also name a file, on any system.
type Name string

// Validate implements strict.Validator.
func (n Name) Validate() error {
	const longest = 100
	s := string(n)
	unfit := func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	if s == "" || len(s) > longest || strings.ContainsFunc(s, unfit) || strings.Trim(s, ". ") != s || isDevice(s) {
		return fmt.Errorf("%s could not be a file's name; use up to %d letters, digits and dashes", strict.Show(s), longest)
	}
	return nil
}

// isDevice knows the names that Windows keeps for itself.
func isDevice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	numbered := len(stem) == 4 && unicode.IsDigit(rune(stem[3])) && (stem[:3] == "com" || stem[:3] == "lpt")
	return numbered || slices.Contains([]string{"con", "prn", "aux", "nul"}, stem)
}

// Folder is a place inside the project, slash-separated; the root is "".
type Folder string

// UnmarshalValue implements strict.Unmarshaler.
func (f *Folder) UnmarshalValue(value any) error {
	written, isText := value.(string)
	clean := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if !isText || leavesProject(clean) {
		return fmt.Errorf("%s is not a folder inside the project; give a path relative to its root", strict.Show(value))
	}
	if *f = Folder(clean); clean == "." {
		*f = ""
	}
	return nil
}

func leavesProject(clean string) bool {
	first, _, _ := strings.Cut(clean, "/")
	return first == "" || first == ".." || first == "~" || len(first) == 2 && first[1] == ':'
}

// Glob matches paths relative to the project's root, with ** for any folders.
type Glob string

// UnmarshalValue implements strict.Unmarshaler.
func (g *Glob) UnmarshalValue(value any) error {
	written, _ := value.(string)
	clean := path.Clean(written)
	switch {
	case written == "" || !doublestar.ValidatePattern(clean):
		return fmt.Errorf(`%s is not a valid glob; write one such as "src/**/*.go"`, strict.Show(value))
	case leavesProject(clean), strings.HasPrefix(clean, "!"), hasBackslashSeparator(clean):
		return fmt.Errorf(`the glob %s would match nothing; write it relative to the project's root, with "/" and no leading "!"`, strict.Show(value))
	case clean == ".":
		clean = "**"
	case strings.HasSuffix(written, "/"):
		clean += "/**"
	}
	*g = Glob(clean)
	return nil
}

// hasBackslashSeparator tells a Windows path from a glob that escapes a bracket.
func hasBackslashSeparator(glob string) bool {
	return slices.ContainsFunc(strings.Split(glob, `\`)[1:], func(after string) bool {
		return after == "" || !strings.ContainsAny(after[:1], "[]{}?")
	})
}

// Variable is the name of an environment variable.
type Variable string

// Validate implements strict.Validator.
func (v Variable) Validate() error {
	if v == "" || strings.ContainsFunc(string(v), func(r rune) bool { return r == '=' || r == ' ' || !unicode.IsPrint(r) }) {
		return fmt.Errorf("%s is not a variable's name; give the name alone", strict.Show(string(v)))
	}
	return nil
}

// Text is a string, for which a whole number or a boolean may stand.
type Text string

// UnmarshalValue implements strict.Unmarshaler.
func (t *Text) UnmarshalValue(value any) error {
	switch value.(type) {
	case string, int64, bool:
		*t = Text(fmt.Sprint(value))
		return nil
	}
	return fmt.Errorf(`%s is not text; put the value in "quotes", and a key that has dots too`, strict.Show(value))
}

// BlockedPolicy is a [goal.BlockedPolicy] that checks itself.
type BlockedPolicy goal.BlockedPolicy

// Validate implements strict.Validator.
func (p BlockedPolicy) Validate() error {
	if policy := goal.BlockedPolicy(p); policy != goal.ParkAndGoOn && policy != goal.StopTheRun {
		return fmt.Errorf("%s is not a blocked-item policy; use %q or %q", strict.Show(string(p)), goal.ParkAndGoOn, goal.StopTheRun)
	}
	return nil
}

// Strings converts a list of any string type.
func Strings[S ~string](list []S) []string {
	var plain []string
	for _, s := range list {
		plain = append(plain, string(s))
	}
	return plain
}
