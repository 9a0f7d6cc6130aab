package policy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// ParseInput reads an input that a person wrote. What it leaves out is as at the
// first stop of an ordinary goal, and gates and items are required and fresh.
func ParseInput(data []byte, now time.Time) (sdk.PolicyInput, error) {
	limits := sdk.Limits{MaxIterations: 20, DeadlineSeconds: 8 * time.Hour.Seconds(), StallAfter: 3}
	var written struct {
		sdk.PolicyInput
		Gates []writtenGate `json:"gates"`
		Items []writtenItem `json:"items"`
	}
	written.Goal = sdk.PolicyGoal{Iteration: 1, Limits: limits, SecondsLeft: limits.DeadlineSeconds, OnBlockedItem: "park"}
	written.Now = now.Format(time.RFC3339)
	if err := unmarshalStrictly(data, &written); err != nil {
		return sdk.PolicyInput{}, err
	}
	root, err := inputShape()
	if err != nil {
		return sdk.PolicyInput{}, err
	}
	checkStatus := func(list, status string) {
		if field := root.Properties[list].Items.Properties["status"]; !field.allows(status) {
			err = fmt.Errorf("the status %q in %s is not one of %s", status, list, strings.Join(field.Enum, ", "))
		}
	}
	input := written.PolicyInput
	for _, gate := range written.Gates {
		checkStatus("gates", gate.Status)
		input.Gates = append(input.Gates, sdk.PolicyGate(gate))
	}
	for _, item := range written.Items {
		checkStatus("items", item.Status)
		input.Items = append(input.Items, sdk.PolicyItem(item))
	}
	return withLists(input), err
}

type writtenGate sdk.PolicyGate

func (g *writtenGate) UnmarshalJSON(data []byte) error {
	g.Required, g.Fresh = true, true
	return unmarshalStrictly(data, (*sdk.PolicyGate)(g))
}

type writtenItem sdk.PolicyItem

func (i *writtenItem) UnmarshalJSON(data []byte) error {
	i.Status, i.Gated, i.Fresh = "open", true, true
	return unmarshalStrictly(data, (*sdk.PolicyItem)(i))
}

// unmarshalStrictly refuses fields that v lacks, and anything after the value.
func unmarshalStrictly(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		return err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("there is more after the first JSON value")
	}
	return nil
}
