package brief

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/markdown"
)

// field ties a bullet's key to the variable that it shows, so that writing and reading cannot drift apart.
type field struct {
	key   string
	value any
}

func blockedFields(c *goal.Contract) []field { return []field{{"on_blocked_item", &c.OnBlockedItem}} }

func resourceFields(c *goal.Contract) []field {
	r := &c.Resources
	return []field{{"port", &r.Ports}, {"process", &r.Processes}, {"simulator", &r.Simulators}, {"max_parallel", &r.MaxParallel}}
}

func scopeFields(c *goal.Contract) []field {
	return []field{{"preset", &c.Presets}, {"set", &c.PresetParams}, {"protect", &c.Protect}, {"allow", &c.Allow}, {"unattended", &c.Unattended}}
}

func limitFields(c *goal.Contract) []field {
	l := &c.Limits
	return []field{{"max_iterations", &l.MaxIterations}, {"deadline", &l.Deadline}, {"timeout", &l.Timeout}, {"stall_after", &l.StallAfter}}
}

func gateFields(g *goal.Gate) []field {
	return []field{
		{"type", &g.Type}, {"run", &g.Run}, {"with", &g.With}, {"cwd", &g.Cwd}, {"env", &g.Env}, {"needs", &g.Needs},
		{"inputs", &g.Inputs}, {"timeout", &g.Timeout}, {"optional", &g.Optional}, {"must_start_red", &g.MustStartRed},
	}
}

func formatFields(indent string, fields []field) string {
	var b strings.Builder
	for _, f := range fields {
		for _, value := range f.texts() {
			b.WriteString(markdown.Field(indent, f.key, value))
		}
	}
	return b.String()
}

// texts returns one text for each of the field's bullets; a zero value has none.
func (f field) texts() (texts []string) {
	switch v := f.value.(type) {
	case *string:
		return []string{*v}
	case *goal.BlockedPolicy:
		return []string{string(*v)}
	case *json.RawMessage:
		return []string{string(*v)}
	case *[]string:
		return *v
	case *[]int:
		for _, n := range *v {
			texts = append(texts, strconv.Itoa(n))
		}
	case *map[string]string:
		for _, name := range slices.Sorted(maps.Keys(*v)) {
			texts = append(texts, name+"="+(*v)[name])
		}
	case *int:
		texts = []string{strconv.Itoa(*v)}
	case *bool:
		texts = []string{strconv.FormatBool(*v)}
	case *goal.Duration:
		texts = []string{formatDuration(*v)}
	}
	return slices.DeleteFunc(texts, func(s string) bool { return s == "0" || s == "0s" || s == "false" })
}

// isFull says that the field holds the one value that it has room for.
func (f field) isFull() bool {
	switch f.value.(type) {
	case *[]string, *[]int, *map[string]string:
		return false
	}
	return !reflect.ValueOf(f.value).Elem().IsZero()
}

// formatDuration writes 8h for 8h0m0s.
func formatDuration(d goal.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(time.Duration(d).String())
}

// set takes the text of one bullet.
func (f field) set(s string) (err error) {
	switch v := f.value.(type) {
	case *string:
		*v = s
	case *goal.BlockedPolicy:
		if *v = goal.BlockedPolicy(s); *v != goal.ParkAndGoOn && *v != goal.StopTheRun {
			return fmt.Errorf("%q is no policy; write park or stop", s)
		}
	case *json.RawMessage:
		if *v = json.RawMessage(s); !json.Valid(*v) {
			return errors.New("this is not JSON; write an object such as {\"min\":80}")
		}
	case *[]string:
		*v = append(*v, s)
	case *[]int:
		var n int
		n, err = config.ParseCount(s)
		*v = append(*v, n)
	case *map[string]string:
		name, value, _ := strings.Cut(s, "=")
		if *v == nil {
			*v = map[string]string{}
		}
		(*v)[name] = value
	case *int:
		*v, err = config.ParseCount(s)
	case *bool:
		if *v, err = strconv.ParseBool(s); err != nil {
			return fmt.Errorf("%q is neither true nor false; write one of them", s)
		}
	case *goal.Duration:
		*v, err = config.ParseDuration(s)
	}
	return err
}
