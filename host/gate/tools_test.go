//go:build unix

package gate

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/goalhost/goalhost/host/goal"
)

// replay fails with a real tool's output, between the outputs of two commands.
func replay(t *testing.T, before, fixture, after string) goal.Result {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../../plugins/gates/testdata", fixture))
	if err != nil {
		t.Fatal(err)
	}
	return newRunner(t).Run(t.Context(), goal.Gate{Name: "a", Run: before + `; cat "$F"; ` + after + "; exit 1", Env: map[string]string{"F": path}})
}

func TestTheLinesThatMatterAreShown(t *testing.T) {
	// No two of its lines are alike.
	const noise = "seq 3000 | tr 0-9 a-j | sed 's/^/building the module /'"
	for fixture, wants := range map[string][]string{
		"go-test.txt":     {"--- FAIL: TestTotal", "Total() = 41, want 42", "the discount is applied twice"},
		"go-verbose.txt":  {"Total() = 41, want 42", "undefined: cost"},
		"go-panic.txt":    {"nil pointer dereference", "boom/b_test.go:7"},
		"go-build.txt":    {"broken/b.go:3:27: undefined: cost"},
		"pytest.txt":      {"assert 41 == 42", "test_cart.py:7", "FileNotFoundError", "test_cart.py::test_receipt"},
		"vitest.txt":      {"cart > adds prices", "expected 41 to be 42", "cart.test.mjs:3:46", "to deeply equal"},
		"jest.txt":        {"cart › adds prices", "Expected: 42", "Received: 41", "cart.test.js:2", `"milk"`},
		"tsc.txt":         {"cart.ts(1,7): error TS2322", "Did you mean 'length'?"},
		"cargo-test.txt":  {"tests::adds", "src/lib.rs:4:25", "left: 38", "right: 42"},
		"cargo-build.txt": {"error[E0308]: mismatched types", "--> src/lib.rs:1:", "expected `i32`"},
	} {
		for _, around := range []string{":", noise} {
			result := replay(t, around, fixture, around)
			for _, want := range wants {
				if !strings.Contains(result.Detail, want) {
					t.Errorf("%s, with %q around it, lacks %q:\n%s", fixture, around, want, result.Detail)
				}
			}
		}
	}
}

func TestSignatureOfRealRuns(t *testing.T) {
	seen := map[string]string{}
	for _, fixture := range []string{"go-test.txt", "go-panic.txt", "pytest.txt", "vitest.txt", "jest.txt", "cargo-test.txt", "node.tap"} {
		first, second := replay(t, ":", fixture, ":"), replay(t, ":", strings.Replace(fixture, ".", ".again.", 1), ":")
		if first.Signature != second.Signature {
			t.Errorf("two runs of %s differ:\n%s\n\n%s", fixture, first.Detail, second.Detail)
		}
		if other, ok := seen[first.Signature]; ok {
			t.Errorf("%s has the signature of %s", fixture, other)
		}
		seen[first.Signature] = fixture
	}
}

func TestSignature(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"failed in 1m2.5s", "failed in 900ms", true},
		{"2031-04-05T10:00:01.123Z no", "2031-04-06T11:30:00.9Z no", true},
		{"Sat Apr  5 10:00:01 UTC 2031", "Sat Apr  5 10:00:02 UTC 2031", true},
		{"open /tmp/TestA123/001/a.txt", "open /tmp/TestA98/001/a.txt", true},
		{"in /tmp/tmp.Xa81bQ", "in /tmp/tmp.k2PPz0", true},
		{"<Cart at 0x7f3a2c10>", "<Cart at 0x7e001b20>", true},
		{"dial 127.0.0.1:40123, pid 12", "dial 127.0.0.1:39001, pid 977", true},
		{"order 3f2b8c1e-0a4d-4e6f-9b1a-5c7d8e9f0a1b", "order 00000000-0a4d-4e6f-9b1a-5c7d8e9f0a1c", true},
		{"at 1933149601123456789, id 9f86d081", "at 1933149602000000001, id 2c26b46b", true},
		{"a\nb", "b\na", true},
		{"got 41, want 42", "got 40, want 42", false},
		{"3 failed", "2 failed", false},
		{"got 12345678", "got 12345679", false},
		{"a_test.go:12: no", "a_test.go:30: no", false},
		{"open /tmp/x/a.txt", "open /tmp/x/b.txt", false},
	} {
		if same := signature(goal.Fail, test.a) == signature(goal.Fail, test.b); same != test.same {
			t.Errorf("%q and %q: same is %t", test.a, test.b, same)
		}
	}
}
