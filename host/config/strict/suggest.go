package strict

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns the next step for a word that is not among the known ones:
// the near one, or else all of them.
func Suggest(word string, known []string) string {
	if near := Near(word, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(known) == 0 {
		return "remove it"
	}
	return "use one of: " + strings.Join(known, ", ")
}

// Near returns the known word that word is probably a slip for, or "".
func Near(word string, known []string) string {
	const longestWord = 100
	if len(word) > longestWord {
		return ""
	}
	word = strings.ToLower(word)
	near, least := "", min(len(word)/3+1, 3)+1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(word, lower)
		if len(word) > 3 && strings.Contains(lower, word) {
			distance = min(distance, 2)
		}
		if distance < least {
			near, least = candidate, distance
		}
	}
	return near
}

// suggestKey also knows a key that was written above its table, or below another's.
func (d Doc) suggestKey(key string, fields []reflect.StructField) string {
	if slices.ContainsFunc(Fields(d.top), func(f reflect.StructField) bool { return Key(f) == key }) {
		return "move it above the first [table], since a key belongs to the header before it"
	}
	var known []string
	for _, field := range fields {
		known = append(known, Key(field))
		if field.Type.Kind() != reflect.Struct {
			continue
		}
		for _, inner := range Fields(field.Type) {
			if Key(inner) == key {
				return fmt.Sprintf("move it under [%s]", Key(field))
			}
		}
	}
	return Suggest(key, known)
}
