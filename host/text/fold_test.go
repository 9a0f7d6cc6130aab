package text

import (
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for line, want := range map[string]string{
		"":                         "",
		"exactly 10":               "exactly 10",
		"exactly 10 and some more": "exactly 10|and some|more",
		"see /a/very/long/path ok": "see|/a/very/long/path|ok",
		"now run `a b c` too":      "now run|`a b c`|too",
		"`too long to stay whole`": "`too long|to stay|whole`",
		"a lone ` mark here":       "a lone `|mark here",
		"修复 构建 错误":                 "修复 构建|错误",
	} {
		if got := strings.Join(Fold(line, 10), "|"); got != want {
			t.Errorf("Fold(%q) = %q, want %q", line, got, want)
		}
	}
}
