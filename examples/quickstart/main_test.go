package main

import (
	"strings"
	"testing"
)

func TestGoalGoesFromRedToMet(t *testing.T) {
	var out strings.Builder
	if err := run(&out); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	rest := out.String()
	for _, want := range []string{"All done!", "Add(2, 3) = -1, want 5", "Fixed.", "no licence header in 1 of 2 files", "is met after 3 turns"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("the story lacks %q in its place:\n%s", want, &out)
		}
	}
}
