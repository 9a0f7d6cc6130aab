package setup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent/settings"
)

// validateClaude knows the common keys, one of which with the wrong type voids the file.
func validateClaude(doc *settings.Document) error {
	for _, known := range []struct{ kind, keys string }{
		{"a string", "model apiKeyHelper outputStyle language"},
		{"true or false", "disableAllHooks includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers spinnerTipsEnabled"},
		{"a number", "cleanupPeriodDays"},
		{"an object", "env permissions enabledPlugins statusLine sandbox attribution"},
		{"a list", "permissions.allow permissions.deny permissions.ask permissions.additionalDirectories"},
	} {
		for key := range strings.FieldsSeq(known.keys) {
			if value := doc.Get(strings.Split(key, ".")...); value.Exists() && kindOf(value) != known.kind {
				return &settings.SyntaxError{Line: doc.Line(value), Problem: fmt.Sprintf("%q must be %s", key, known.kind)}
			}
		}
	}
	modes := []string{"default", "manual", "acceptEdits", "plan", "dontAsk", "auto", "bypassPermissions"}
	if mode := doc.Get("permissions", "defaultMode"); mode.Exists() && !slices.Contains(modes, mode.Str) {
		return &settings.SyntaxError{Line: doc.Line(mode), Problem: `"permissions.defaultMode" must be one of ` + strings.Join(modes, ", ")}
	}
	return nil
}

func kindOf(value gjson.Result) string {
	switch {
	case value.IsObject():
		return "an object"
	case value.IsArray():
		return "a list"
	case value.IsBool():
		return "true or false"
	case value.Type == gjson.Number:
		return "a number"
	case value.Type == gjson.String:
		return "a string"
	}
	return "null"
}
