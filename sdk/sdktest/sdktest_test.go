package sdktest_test

import (
	"context"
	"errors"
	"io/fs"
	"testing"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/sdktest"
)

type config struct {
	File string `json:"file"`
}

var exists = sdk.Gate("exists", "", func(_ context.Context, req *sdk.Request, c config) (sdk.Result, error) {
	if c.File == "" {
		return sdk.Pass("nothing to check"), errors.New("no file is named")
	}
	if _, err := fs.Stat(req.Project, c.File); err != nil {
		return sdk.Fail("it is missing").WithFix("Write " + c.File), nil
	}
	return sdk.Pass("it is there"), nil
})

// spy notes a failure instead of failing the test.
type spy struct {
	testing.TB
	failed bool
}

func (s *spy) Errorf(string, ...any) { s.failed = true }

func TestAssertionsFailWhenTheyShould(t *testing.T) {
	missing := sdktest.Case{With: config{"a"}}
	for name, c := range map[string]struct {
		sdktest.Case
		assert func(sdktest.Answer)
		holds  bool
	}{
		"status and text":     {missing, func(a sdktest.Answer) { a.Want(sdk.StatusFail, "missing", "Write a") }, true},
		"another status":      {missing, func(a sdktest.Answer) { a.Want(sdk.StatusPass) }, false},
		"another text":        {missing, func(a sdktest.Answer) { a.Want(sdk.StatusFail, "Write b") }, false},
		"no error":            {missing, func(a sdktest.Answer) { a.WantError() }, false},
		"no reason":           {missing, func(a sdktest.Answer) { a.WantKeepGoing() }, false},
		"an error is no pass": {sdktest.Case{}, func(a sdktest.Answer) { a.Want(sdk.StatusPass) }, false},
		"nor is it consent":   {sdktest.Case{}, func(a sdktest.Answer) { a.WantNoObjection() }, false},
	} {
		s := &spy{TB: t}
		if c.assert(sdktest.Run(s, exists, c.Case)); s.failed == c.holds {
			t.Errorf("%s: failed is %v", name, s.failed)
		}
	}
}

func TestConfigMistakesAreExplained(t *testing.T) {
	sdktest.Run(t, exists, sdktest.Case{With: map[string]any{"fiel": "a"}}).WantError(`unknown key "fiel"; use one of: file`)
	sdktest.Run(t, exists, sdktest.Case{With: map[string]any{"file": 1}}).WantError("file cannot be this number; give it a value of type string")
}
