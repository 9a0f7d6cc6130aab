package integrity

import (
	"encoding/json"
	"errors"

	"github.com/goalhost/goalhost/sdk"
)

// state is what the gate keeps between stops.
type state struct {
	Version int `json:"version"`
	// Hooks holds each agent's settings as first seen, and then as last seen working.
	Hooks map[string]hook `json:"hooks"`
}

const stateVersion = 1

type hook struct {
	Registered bool   `json:"registered"`
	DisabledBy string `json:"disabled_by,omitempty"`
}

// checkHook objects if goalhost's hook has been switched off since it was first seen.
func checkHook(req *sdk.Request) ([]sdk.Finding, json.RawMessage, error) {
	agent := req.Facts.Agent
	if agent == nil {
		return nil, nil, nil
	}
	kept := state{Version: stateVersion, Hooks: map[string]hook{}}
	if len(req.State) > 0 && req.Goal.Iteration > 0 {
		if err := json.Unmarshal(req.State, &kept); err != nil || kept.Version != stateVersion || kept.Hooks == nil {
			return nil, nil, errors.New("the gate's state is damaged or from a newer goalhost; upgrade goalhost, or arm a new goal")
		}
	}
	now := hook{agent.Registered, agent.HooksDisabledBy}
	switch was, known := kept.Hooks[agent.Name]; {
	case known && now.DisabledBy != "" && now.DisabledBy != was.DisabledBy:
		return []sdk.Finding{finding("hook", "goalhost's hook was switched off by "+now.DisabledBy)}, nil, nil
	case known && was.Registered && !now.Registered:
		return []sdk.Finding{finding("hook", "goalhost's stop hook was removed from the settings of "+agent.Name)}, nil, nil
	case known && was == now:
		return nil, nil, nil
	}
	kept.Hooks[agent.Name] = now
	encoded, err := json.Marshal(kept)
	return nil, encoded, err
}
