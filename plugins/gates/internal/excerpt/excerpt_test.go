package excerpt

import (
	"fmt"
	"strings"
	"testing"
)

func repeat(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func TestOf(t *testing.T) {
	for name, test := range map[string]struct{ output, want string }{
		"short output is whole":      {"ok 1\nwhat now\n", "ok 1\nwhat now"},
		"an odd line among the same": {repeat("step %d", 1500) + "the widget is upside down\n" + repeat("step %d", 1500), "upside down"},
		"a failure behind chatter":   {repeat("Error: retry %d", 900) + "--- FAIL: TestTotal\n" + repeat("step %d", 900), "TestTotal"},
		"the first of many alike":    {repeat("a.go:%d:1: undefined: cost", 500), "a.go:0:1"},
		"deep in a long line":        {strings.Repeat("é", 100_000) + " error: no widget " + strings.Repeat("x", 100_000), "error: no widget"},
		"the last line":              {repeat("step %d", 3000), "step 2999"},
	} {
		if got := Of(test.output, Budget); !strings.Contains(got, test.want) || len(got) > Budget {
			t.Errorf("%s: got %d bytes without %q:\n%s", name, len(got), test.want, got)
		}
	}
}

func FuzzOf(f *testing.F) {
	f.Add("a.go:1:2: no\n\n--- FAIL: a\n" + strings.Repeat("É", 200) + "failed")
	f.Fuzz(func(t *testing.T, output string) {
		if got := Of(output, Budget); got == "" && strings.Trim(output, " \t\n") != "" {
			t.Errorf("nothing is shown of %q", output)
		}
	})
}
