package shellword

import (
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

func TestWords(t *testing.T) {
	for _, test := range []struct {
		word, literal, text string
		known               bool
	}{
		{`a\ b'\c'"\d\""`, `a b\c\d"`, `a b\c\d"`, true},
		{`'it'\''s'`, "it's", "it's", true},
		{`"*.go"`, "*.go", "*.go", true},
		{`*.go`, "", "*.go", true},
		{`"$HOME/bin"`, "", "/home/dev/bin", true},
		{`${HOME:-x}/bin`, "", "/bin", false},
		{`"$(pwd)"/check.sh`, "", "/check.sh", false},
	} {
		file, err := syntax.NewParser().Parse(strings.NewReader(test.word), "")
		if err != nil {
			t.Fatal(err)
		}
		word := file.Stmts[0].Cmd.(*syntax.CallExpr).Args[0]
		text, known := Text(word, map[string]string{"HOME": "/home/dev"})
		if literal := Literal(word); literal != test.literal || text != test.text || known != test.known {
			t.Errorf("%s: literal %q, text %q, known %v; want %+v", test.word, literal, text, known, test)
		}
	}
}
