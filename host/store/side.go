package store

import (
	"bufio"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// The files here stand beside the ledger. No decision rests on them, so they are not synced.

// Pulse is the latest sign of life from the goal's hooks.
type Pulse struct {
	Time time.Time `json:"time"`
	Hook string    `json:"hook"`
	// PID and Process identify the process that is running the gates named in Running.
	PID     int      `json:"pid,omitempty"`
	Process string   `json:"process,omitempty"`
	Running []string `json:"running,omitempty"`
}

// Beat records a sign of life.
func (l *Ledger) Beat(p Pulse) { writeSide(l.path("pulse.json"), p) }

// Pulse returns the latest sign of life; it is zero if no hook has fired.
func (l *Ledger) Pulse() Pulse { return readSide[Pulse](l.path("pulse.json")) }

// Failure is an error inside a hook, kept for `status` to show.
type Failure struct {
	Time    time.Time `json:"time"`
	Hook    string    `json:"hook"`
	Message string    `json:"message"`
	// Dir is where the hook was called, or the goal's project.
	Dir string `json:"dir"`
}

// LogFailure keeps a hook's error in place of the one before.
func (s Store) LogFailure(f Failure) {
	if os.MkdirAll(s.Dir, privateDir) == nil {
		writeSide(filepath.Join(s.Dir, "hook-error.json"), f)
	}
}

// LastFailure returns the latest error of any hook; it is zero if there was none.
func (s Store) LastFailure() Failure {
	return readSide[Failure](filepath.Join(s.Dir, "hook-error.json"))
}

const inputsFile = "inputs.jsonl"

// KeptInput is what the policies were given at a stop.
type KeptInput struct {
	Input   sdk.PolicyInput `json:"input"`
	Modules sdk.Verdict     `json:"modules,omitzero"`
}

// KeepInput records a stop's policy input, for `policy replay`.
func (l *Ledger) KeepInput(in KeptInput) {
	line, _, err := seal("", in)
	if err != nil {
		return
	}
	if f, err := os.OpenFile(l.path(inputsFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, privateFile); err == nil {
		_, _ = f.Write(line)
		_ = f.Close()
	}
}

// Inputs returns the kept inputs by iteration.
func (l *Ledger) Inputs() (map[int]KeptInput, error) {
	f, err := os.Open(l.path(inputsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	inputs := map[int]KeptInput{}
	lines := bufio.NewScanner(f)
	lines.Buffer(nil, 1<<28)
	for lines.Scan() {
		var in KeptInput
		if json.Unmarshal(lines.Bytes(), &in) == nil {
			inputs[in.Input.Goal.Iteration] = in
		}
	}
	return inputs, lines.Err()
}

func writeSide(path string, v any) {
	type side struct {
		Value any `json:"value"`
	}
	if line, _, err := seal("", side{v}); err == nil {
		_ = overwrite(path, line)
	}
}

func readSide[T any](path string) T {
	var side struct {
		Value T `json:"value"`
	}
	if data, err := os.ReadFile(path); err == nil {
		_, _ = unseal("", data, &side)
	}
	return side.Value
}
