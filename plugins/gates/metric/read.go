package metric

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/plugins/gates/internal/project"
	"github.com/goalhost/goalhost/sdk"
)

// noNumber is the error of a reading that more work on the project may mend.
type noNumber struct{ why, output string }

func (e noNumber) Error() string { return e.why }

// read returns one number or more.
func read(req *sdk.Request, config Config) ([]float64, error) {
	text, err := source(req, config.File)
	if err != nil {
		return nil, err
	}
	values, err := numbers(text, config)
	if err == nil {
		return values, nil
	}
	if config.File != "" {
		return nil, noNumber{why: config.File + " " + err.Error()}
	}
	return nil, noNumber{"the output " + err.Error(), text}
}

func source(req *sdk.Request, file string) (string, error) {
	switch {
	case file == "" && req.Run == nil:
		return "", errors.New("there is nothing to read the number from; set the gate's `run`, or `file`")
	case file == "" && req.Run.Truncated:
		return "", errors.New("the output is too long to be read whole; have the command print less, or write to a `file`")
	case file == "":
		return req.Run.Output, nil
	}
	name, err := project.Path(req, file)
	if err != nil {
		return "", err
	}
	info, err := fs.Stat(req.Project, name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", noNumber{why: file + " does not exist"}
	}
	if err == nil && req.Run != nil && !project.WrittenBy(req.Run, info) {
		return "", noNumber{why: file + " is stale: this run did not write it"}
	}
	data, err := project.ReadText(req.Project, name)
	return string(data), err
}

func numbers(text string, config Config) ([]float64, error) {
	if config.Key != "" {
		value := gjson.GetBytes(firstJSON(text), config.Key)
		if !value.Exists() {
			return nil, fmt.Errorf("has no JSON with the key %s", config.Key)
		}
		text = value.String()
	}
	found := []string{text}
	if config.Pattern != "" {
		found = nil
		for _, match := range regexp.MustCompile("(?m)"+config.Pattern).FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("has no match of %s", config.Pattern)
	}
	values := make([]float64, len(found))
	for i, s := range found {
		var ok bool
		if values[i], ok = parseNumber(s); !ok {
			return nil, fmt.Errorf("has %q where a number should be", excerpt.Clip(strings.TrimSpace(s), 60))
		}
	}
	return values, nil
}

// firstJSON passes over the lines that a tool prints before its JSON.
func firstJSON(text string) json.RawMessage {
	const tries = 100
	for at, tried := 0, 0; at < len(text) && tried < tries; {
		line, _, _ := strings.Cut(text[at:], "\n")
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
			var value json.RawMessage
			if json.NewDecoder(strings.NewReader(text[at:])).Decode(&value) == nil {
				return value
			}
			tried++
		}
		at += len(line) + 1
	}
	return nil
}

// parseNumber reads 81.5, 81.5%, 81,5 and 1,234,567.8.
func parseNumber(s string) (float64, bool) {
	s = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(s), "%"))
	whole, _, _ := strings.Cut(s, ".")
	groups := strings.Split(whole, ",")
	comma := ""
	for _, group := range groups[1:] {
		if len(group) != 3 || groups[0] == "0" {
			comma = "."
		}
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(whole, ",", comma)+s[len(whole):], 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}
