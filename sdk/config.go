package sdk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// decodeConfig reads a `with` table strictly, and validates it if C can.
func decodeConfig[C any](raw json.RawMessage) (C, error) {
	var config C
	if len(raw) > 0 {
		dec := json.NewDecoder(bytes.NewReader(raw))
		dec.DisallowUnknownFields()
		if err := dec.Decode(&config); err != nil {
			return config, explain(err, reflect.TypeFor[C]())
		}
	}
	if v, ok := any(&config).(interface{ Validate() error }); ok {
		return config, v.Validate()
	}
	return config, nil
}

// explain puts a decoding error in the words of someone who wrote TOML.
func explain(err error, config reflect.Type) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be this %s; give it a value of type %s", wrong.Field, wrong.Value, wrong.Type)
	}
	key, unknown := strings.CutPrefix(err.Error(), "json: unknown field ")
	if !unknown || config.Kind() != reflect.Struct {
		return err
	}
	var keys []string
	for _, field := range reflect.VisibleFields(config) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !field.Anonymous && name != "-" {
			keys = append(keys, cmp.Or(name, strings.ToLower(field.Name)))
		}
	}
	if len(keys) == 0 {
		return fmt.Errorf("unknown key %s; this type takes none, so remove it", key)
	}
	return fmt.Errorf("unknown key %s; use one of: %s", key, strings.Join(keys, ", "))
}
