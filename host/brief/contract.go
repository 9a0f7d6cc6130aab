package brief

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/goal"
)

// loopContract is goal-loop's .cursor/goal/active.json.
type loopContract struct {
	Version   uint32 `json:"version"`
	Objective string `json:"objective"`
	Verify    struct {
		Commands  []string `json:"commands"`
		Cwd       string   `json:"cwd"`
		TimeoutMS uint32   `json:"timeout_ms"`
	} `json:"verify"`
	Limits struct {
		MaxIterations     uint32 `json:"max_iterations"`
		MaxWallMS         uint32 `json:"max_wall_ms"`
		MaxRepeatFailures uint32 `json:"max_repeat_failures"`
	} `json:"limits"`
}

// harnessContract is goal-harness's .claude/goal-state.json, or better-goal's .claude/goals/SLUG.json.
type harnessContract struct {
	Objective string `json:"objective"`
	Slug      string `json:"slug"`
	GoalFile  string `json:"goal_file"`
	Verify    []struct {
		Name    string `json:"name"`
		Cmd     string `json:"cmd"`
		Seconds uint32 `json:"timeout"`
	} `json:"verify"`
	MaxIterations uint32 `json:"max_iterations"`
	StuckAfter    uint32 `json:"stuck_after"`
	StartedAt     string `json:"started_at"`
	Deadline      string `json:"deadline"`
}

// readContract tells the two tools apart by the shape of `verify`. A limit
// that is 0 or absent, which they may read as "none", gets goalhost's default.
func readContract(name, content string, now time.Time) (Contents, error) {
	var shape struct {
		Verify any `json:"verify"`
	}
	if err := json.Unmarshal([]byte(content), &shape); err != nil {
		return Contents{}, fmt.Errorf("%s is not valid JSON (%w); mend it", name, err)
	}
	var contents Contents
	var err error
	switch shape.Verify.(type) {
	case map[string]any:
		contents, err = readLoop([]byte(content))
	case []any:
		contents, err = readHarness([]byte(content), now)
	default:
		err = errors.New("there is no `verify` object or list; name a goal-loop or goal-harness contract")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("`%s` cannot be %s; mend it", wrong.Field, wrong.Value)
	}
	if err != nil {
		return Contents{}, fmt.Errorf("%s: %w", name, err)
	}
	return contents, nil
}

func readLoop(data []byte) (Contents, error) {
	var c loopContract
	if err := json.Unmarshal(data, &c); err != nil {
		return Contents{}, err
	}
	if c.Version > 1 {
		return Contents{}, fmt.Errorf("this goal-loop contract has version %d, and goalhost reads 1; arm it with --verify instead", c.Version)
	}
	if c.Verify.Cwd != "" && !filepath.IsLocal(c.Verify.Cwd) {
		return Contents{}, fmt.Errorf("`verify.cwd` is %s; make it relative to the project's root, and inside it", c.Verify.Cwd)
	}
	contents := Contents{Objective: c.Objective}
	for _, command := range c.Verify.Commands {
		if strings.TrimSpace(command) != "" {
			contents.Flags.Verify = append(contents.Flags.Verify, command)
		}
	}
	if dir := filepath.ToSlash(filepath.Clean(c.Verify.Cwd)); dir != "." {
		contents.Flags.VerifyDir = dir
	}
	contents.Flags.Limits = goal.Limits{
		MaxIterations: int(c.Limits.MaxIterations),
		Deadline:      span(c.Limits.MaxWallMS, time.Millisecond),
		Timeout:       span(c.Verify.TimeoutMS, time.Millisecond),
		StallAfter:    int(c.Limits.MaxRepeatFailures),
	}
	return contents, nil
}

func readHarness(data []byte, now time.Time) (Contents, error) {
	var c harnessContract
	if err := json.Unmarshal(data, &c); err != nil {
		return Contents{}, err
	}
	contents := Contents{Objective: c.objective()}
	for i, v := range c.Verify {
		if strings.TrimSpace(v.Cmd) == "" {
			return Contents{}, fmt.Errorf("`verify[%d]` has no `cmd`; give it one, or remove it", i)
		}
		contents.Flags.Gates = append(contents.Flags.Gates, goal.Gate{
			Name:    cmp.Or(strings.Join(strings.Fields(v.Name), "-"), fmt.Sprintf("verify-%d", i+1)),
			Type:    goal.DefaultGateType,
			Run:     v.Cmd,
			Timeout: span(v.Seconds, time.Second),
		})
	}
	deadline, err := c.timeLeft(now)
	contents.Flags.Limits = goal.Limits{MaxIterations: int(c.MaxIterations), Deadline: deadline, StallAfter: int(c.StuckAfter)}
	return contents, err
}

// objective points at goal-harness's own brief, since its contract has none.
func (c harnessContract) objective() string {
	if c.Objective == "" && c.GoalFile != "" {
		return "Finish the goal described in " + c.GoalFile
	}
	return cmp.Or(c.Objective, c.Slug)
}

// timeLeft turns an instant into running time. If it has passed, the new goal gets as long as the old one had.
func (c harnessContract) timeLeft(now time.Time) (goal.Duration, error) {
	if c.Deadline == "" {
		return 0, nil
	}
	end, ok := parseInstant(c.Deadline, now.Location())
	if !ok {
		return 0, fmt.Errorf("`deadline` is %q; write an instant such as 2030-01-31T09:00:00Z", c.Deadline)
	}
	if left := end.Sub(now).Round(time.Second); left > 0 {
		return goal.Duration(left), nil
	}
	if start, ok := parseInstant(c.StartedAt, now.Location()); ok && end.After(start) {
		return goal.Duration(end.Sub(start)), nil
	}
	return 0, fmt.Errorf("the deadline %s has passed; move it, or remove it", c.Deadline)
}

func parseInstant(s string, local *time.Location) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly} {
		if instant, err := time.ParseInLocation(layout, strings.Replace(s, " ", "T", 1), local); err == nil {
			return instant, true
		}
	}
	return time.Time{}, false
}

func span(n uint32, unit time.Duration) goal.Duration { return goal.Duration(time.Duration(n) * unit) }
