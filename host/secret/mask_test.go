package secret

import (
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/env"
)

func TestClean(t *testing.T) {
	for _, test := range []struct{ variable, text, want string }{
		{"API_KEY=hunter22", "a hunter22 b", "a [secret] b"},
		{"PGPASSWORD=ab12", "ab12ab12", "[secret][secret]"},
		{"npm_config__authToken=abcdefgh", "abc\x1b[1;31mdef\x1b[0mgh", "[secret]"},
		{"TOKEN=abcdefgh", "abcd\x00efgh", "[secret]"},
		{"TOKEN=0123456789abcdefghijklmnop", "'0123456789abcdefghi...'", "'[secret]...'"},
		{"PASSWORD=p<ss w\"rd", `p\u003css w\"rd p%3Css+w%22rd cDxzcyB3InJk`, "[secret] [secret] [secret]"},
		{"TOKEN=0123456789abcdefghijklmnop", "'...789abcdefghijklmnop'", "'...[secret]'"},
		{`PASSWORD=p&ss<"x9`, `p&amp;ss&lt;"x9 p&amp;ss&lt;&quot;x9 p&amp;ss&lt;&#34;x9`, "[secret] [secret] [secret]"},
		{"PASSWORD=secret", "a secret [secret]", "a [secret] [secret]"},
		{"SIGNING_KEY=first-line\nsecond-line", "  first-line\n  second-line", "  [secret]\n  [secret]"},
		{"DATABASE_URL=postgres://app:s3%40cret@db/shop", "app s3@cret db", "app [secret] db"},
		{"CONN=Server=db;Password=opensesame;", "db opensesame", "db [secret]"},
		{"HEADERS=Authorization: Bearer abcdefgh", "abcdefgh", "[secret]"},
		{"ODD=ghp_aaaabbbbccccddddeeee", "ghp_aaaabbbbccccddddeeee", "[secret]"},
		{"A=1", "https://me:p@ss@host/a@b ssh://git@host http://host:80/", "https://me:[secret]@host/a@b ssh://git@host http://host:80/"},
		{"A=1", "\x1b]0;a title with no end\nFAIL\r\n\xff", "0;a title with no end\nFAIL\n\uFFFD"},

		{"PWD=/home/dev", "/home/dev", "/home/dev"},
		{"SSH_AUTH_SOCK=/run/agent", "/run/agent", "/run/agent"},
		{"GIT_AUTHOR_EMAIL=a@example.com", "a@example.com", "a@example.com"},
		{"MAX_THINKING_TOKENS=128000", "128000", "128000"},
		{"USE_AUTH=false", "false", "false"},
		{"DB_PASSWORD=test", "go test", "go test"},
	} {
		if got := From(env.Env{test.variable}).Clean(test.text); got != test.want {
			t.Errorf("with %s, %q became %q, want %q", test.variable, test.text, got, test.want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("https://a:", "@b\x1b[", "X=a://b:c@d")
	f.Fuzz(func(t *testing.T, before, after, other string) {
		const value = "Zq81Lm40Xv"
		if got := From(env.Env{other, "TOKEN=" + value}).Clean(before + value + after); strings.Contains(got, value) {
			t.Errorf("the secret is in %q", got)
		}
	})
}
