package layer

import (
	"cmp"
	"errors"
	"strings"
)

// IntegrityGate is the name and the type of the gate that every goal has by default.
const IntegrityGate = "integrity"

// Gate is an entry of [[gates]], [[preflight]] or [[policies]].
type Gate struct {
	Name         Name              `toml:"name" doc:"The name that layers merge by. Default: the type."`
	Type         string            `toml:"type" doc:"What judges the outcome: a first-party type, PLUGIN or PLUGIN/NAME. Default exit."`
	Run          string            `toml:"run" doc:"A shell command."`
	With         map[string]any    `toml:"with" doc:"The type's own settings."`
	Cwd          Folder            `toml:"cwd" doc:"Where the command runs, relative to the project's root."`
	Env          map[Variable]Text `toml:"env" doc:"Environment variables for the command."`
	Needs        []string          `toml:"needs" doc:"Gates that must pass first."`
	Inputs       []Glob            `toml:"inputs" doc:"The files that the result depends on, so that it need not run again while they are unchanged."`
	Timeout      Duration          `toml:"timeout" doc:"Default: limits.timeout."`
	Required     *bool             `toml:"required" doc:"With false, the gate is reported but does not decide."`
	MustStartRed bool              `toml:"must_start_red" doc:"Refuse to arm if the gate already passes."`
	Enabled      *bool             `toml:"enabled" doc:"With false, switches off the gate of this name from a lower layer."`
}

// ID returns the name that g merges by.
func (g Gate) ID() string {
	return cmp.Or(string(g.Name), strings.ReplaceAll(g.Type, "/", "-"))
}

// Defines reports whether g is a whole gate, and not an adjustment to a lower layer's.
func (g Gate) Defines() bool { return g.Run != "" || g.Type != "" }

// Validate implements strict.Validator.
func (g Gate) Validate() error {
	switch {
	case g.ID() == "":
		return errors.New("an entry has no name; add name = \"...\"")
	case g.Run != "" && strings.TrimSpace(g.Run) == "":
		return errors.New("`run` is blank, so it would always pass; give a command")
	case strings.ContainsRune(g.Run, 0):
		return errors.New("`run` holds a NUL byte; remove it")
	case strings.HasPrefix(g.ID(), "item "):
		return errors.New(`names that begin with "item " belong to the worklist; choose another`)
	}
	return Name(g.ID()).Validate()
}
