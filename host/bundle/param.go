package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
)

// The types of a parameter.
const (
	textParam   = "text"
	numberParam = "number"
	folderParam = "folder"
	// A wordsParam is several arguments in a `run`, parted by spaces.
	wordsParam = "words"
	// A commandParam is the whole of a `run`, and is the only type that the shell interprets.
	commandParam = "command"
)

// Param is a value that the user of a preset may set.
type Param struct {
	Description string `toml:"description"`
	// Type is "text" if empty.
	Type string `toml:"type"`
	// Default is nil for a parameter that must be set or detected.
	Default *layer.Text `toml:"default"`
	Choices []string    `toml:"choices"`
	// Detect is tried in order, before Default.
	Detect []Clue `toml:"detect"`
}

// Clue gives a parameter its value if the project has a file.
type Clue struct {
	File string `toml:"file"`
	// Key is a dotted path that the file, as JSON, must have. Contains is text that the file must hold.
	Key      string `toml:"key"`
	Contains string `toml:"contains"`
	Value    string `toml:"value"`
}

// Validate implements strict.Validator.
func (p Param) Validate() error {
	if types := []string{textParam, wordsParam, numberParam, folderParam, commandParam}; p.Type != "" && !slices.Contains(types, p.Type) {
		return fmt.Errorf("unknown type %s; %s", strict.Show(p.Type), strict.Suggest(p.Type, types))
	}
	if slices.ContainsFunc(p.Detect, func(c Clue) bool { return c.File == "" }) {
		return errors.New("an entry of `detect` has no file; add file = \"...\"")
	}
	for _, value := range p.ownValues() {
		if err := p.check(value); err != nil {
			return err
		}
	}
	return nil
}

// ownValues lists the values that the bundle itself can give p.
func (p Param) ownValues() []string {
	var values []string
	if p.Default != nil {
		values = append(values, string(*p.Default))
	}
	for _, clue := range p.Detect {
		values = append(values, clue.Value)
	}
	return values
}

// sample returns the default, or for a parameter that has none any value that fits.
func (p Param) sample() string { return slices.Concat(p.ownValues(), p.Choices, []string{"1"})[0] }

func (p Param) check(value string) error {
	if len(p.Choices) > 0 && !slices.Contains(p.Choices, value) {
		return fmt.Errorf("%s is not among the choices; %s", strict.Show(value), strict.Suggest(value, p.Choices))
	}
	switch p.Type {
	case numberParam:
		if n, err := strconv.ParseFloat(value, 64); err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return fmt.Errorf("%s is not a number; give one such as 80 or 0.5", strict.Show(value))
		}
	case folderParam:
		return new(layer.Folder).UnmarshalValue(value)
	}
	return nil
}

// holds looks for the clue in the project; file is c.File with its parameters filled in.
func (c Clue) holds(project fs.FS, file string) (bool, error) {
	file = path.Clean(file)
	if found := exists(project, file); !found || c.Key == "" && c.Contains == "" {
		return found, nil
	}
	content, err := layer.ReadText(project, file, file)
	if err != nil || !strings.Contains(content, c.Contains) {
		return false, err
	}
	if c.Key == "" {
		return true, nil
	}
	var value any
	if err := json.Unmarshal([]byte(content), &value); err != nil {
		return false, fmt.Errorf("%s is not valid JSON: %w; mend it", file, err)
	}
	for key := range strings.SplitSeq(c.Key, ".") {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value != nil, nil
}

func exists(folder fs.FS, name string) bool {
	_, err := fs.Stat(folder, name)
	return err == nil
}
