// Package metric is the gate type that holds a number, such as coverage or a
// bundle's size, to a threshold or to its value at arming.
package metric

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
)

// The values of [Config.Baseline].
const (
	atLeast = "at_least"
	atMost  = "at_most"
)

// Config is the gate's `with` table.
type Config struct {
	// File is read instead of the command's output.
	File string `json:"file"`
	// Key is a dotted path to the number in JSON.
	Key string `json:"key"`
	// Pattern is a regular expression whose group is the number.
	Pattern string `json:"pattern"`

	Min *float64 `json:"min"`
	Max *float64 `json:"max"`
	// Baseline is "at_least" or "at_most" the value at arming, give or take Tolerance.
	Baseline  string  `json:"baseline"`
	Tolerance float64 `json:"tolerance"`
}

// Validate refuses a config that cannot work, or that any number would meet.
func (c Config) Validate() error {
	pattern, err := regexp.Compile(cmp.Or(c.Pattern, "()"))
	switch {
	case err != nil:
		return fmt.Errorf("`pattern`: %w; write it in RE2 syntax", err)
	case pattern.NumSubexp() != 1:
		return errors.New("`pattern` needs exactly one group; put the number in parentheses, and write others as (?:…)")
	case c.Min == nil && c.Max == nil && c.Baseline == "":
		return errors.New("the number is held to nothing; set `min`, `max` or `baseline`")
	case c.Min != nil && c.Max != nil && *c.Min > *c.Max:
		return errors.New("`min` is above `max`; swap them")
	case c.Baseline != "" && c.Baseline != atLeast && c.Baseline != atMost:
		return fmt.Errorf("`baseline` is %q; use %s or %s", c.Baseline, atLeast, atMost)
	case c.Tolerance < 0 || c.Tolerance > 0 && c.Baseline == "":
		return errors.New("`tolerance` is how far the number may fall behind its baseline; make it positive, and set `baseline`")
	}
	return project.CheckPath("file", cmp.Or(c.File, "."))
}

// Gate returns the gate type.
func Gate() sdk.Handler {
	return sdk.Gate("metric", "A number is within a threshold, or no worse than at arming", judge)
}

// state is what the gate remembers.
type state struct {
	Baseline *float64 `json:"baseline"`
}

func judge(_ context.Context, req *sdk.Request, config Config) (sdk.Result, error) {
	if req.Run != nil && req.Run.ExitCode != 0 {
		return excerpt.Failure(req.Run), nil
	}
	values, err := read(req, config)
	if missing, ok := errors.AsType[noNumber](err); ok {
		return sdk.Fail("%s", missing.why).WithDetail(excerpt.Of(missing.output, excerpt.Budget/2)), nil
	}
	if err != nil {
		return sdk.Result{}, err
	}
	// Where there are several, as with coverage by package, each must hold.
	lowest, highest := slices.Min(values), slices.Max(values)
	var bounds []bound
	if config.Min != nil {
		bounds = append(bounds, bound{lowest, *config.Min, atLeast, ""})
	}
	if config.Max != nil {
		bounds = append(bounds, bound{highest, *config.Max, atMost, ""})
	}
	if config.Baseline == "" {
		return verdict(bounds), nil
	}

	worst, slack := lowest, -config.Tolerance
	if config.Baseline == atMost {
		worst, slack = highest, config.Tolerance
	}
	var kept state
	if json.Unmarshal(req.State, &kept) != nil || kept.Baseline == nil {
		if !project.MaySetBaseline(req) {
			return project.NoBaseline(format(worst)), nil
		}
		kept.Baseline = &worst
	}
	result := verdict(append(bounds, bound{worst, *kept.Baseline + slack, config.Baseline, " (" + format(*kept.Baseline) + " at arming)"}))
	result.State, err = json.Marshal(kept)
	return result, err
}

// bound is one demand on a value.
type bound struct {
	value, limit float64
	side, origin string
}

func (b bound) shortfall() float64 {
	if b.side == atLeast {
		return round(b.limit - b.value)
	}
	return round(b.value - b.limit)
}

// verdict goes by the bound that is furthest from being met.
func verdict(bounds []bound) sdk.Result {
	b := slices.MaxFunc(bounds, func(a, b bound) int { return cmp.Compare(a.shortfall(), b.shortfall()) })
	demand := strings.ReplaceAll(b.side, "_", " ") + " " + format(b.limit) + b.origin
	if b.shortfall() > 0 {
		return sdk.Fail("the value is %s, and must be %s", format(b.value), demand).WithMeasure(b.shortfall())
	}
	return sdk.Pass("the value is %s, which is %s", format(b.value), demand).WithMeasure(0)
}

// round removes the noise of binary fractions, as in 80.1 - 0.1.
func round(x float64) float64 {
	if math.Abs(x) > 1e6 {
		return x
	}
	return math.Round(x*1e12) / 1e12
}

func format(x float64) string { return strconv.FormatFloat(round(x), 'f', -1, 64) }
