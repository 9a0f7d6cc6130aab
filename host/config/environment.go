package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	koanfmaps "github.com/knadh/koanf/maps"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/env"
)

const envPrefix = "GOALHOST_"

// isNotConfig knows the variables that goalhost uses for other things.
func isNotConfig(name string) bool {
	return slices.Contains([]string{"GOALHOST_RUN", "GOALHOST_STATE_DIR", "GOALHOST_PLUGIN"}, name) || strings.HasPrefix(name, "GOALHOST_TEST_")
}

// envKey is a key that a variable can set.
type envKey struct {
	dotted string
	kind   reflect.Kind
}

// envSources returns a layer for each GOALHOST_ variable, so that messages name it.
func envSources(environ env.Env) ([]source, error) {
	var sources []source
	keys := envKeys(reflect.TypeFor[layer.File](), "")
	for _, entry := range environ {
		name, _, _ := strings.Cut(entry, "=")
		value := environ.Get(name)
		if !strings.HasPrefix(name, envPrefix) || isNotConfig(name) || value == "" {
			continue
		}
		key, known := keys[strings.ReplaceAll(name, "__", "_")]
		if !known {
			return nil, unknownVariable(name, slices.Sorted(maps.Keys(keys)))
		}
		values := koanfmaps.Unflatten(strict.Table{key.dotted: key.parse(value)}, ".")
		s, err := newSource(strict.Doc{Name: name, Values: values}, byCaller, "")
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

func unknownVariable(name string, known []string) error {
	for i := range known {
		known[i] = strings.TrimPrefix(known[i], envPrefix)
	}
	if near := strict.Near(strings.TrimPrefix(name, envPrefix), known); near != "" {
		return fmt.Errorf("unknown variable %s; did you mean %s%s?", name, envPrefix, near)
	}
	return fmt.Errorf("unknown variable %s; unset it, or see docs/config.md for the known ones", name)
}

// envKeys lists the keys that hold plain values or lists of them, by their variables.
func envKeys(table reflect.Type, prefix string) map[string]envKey {
	keys := map[string]envKey{}
	for _, field := range strict.Fields(table) {
		dotted := prefix + strict.Key(field)
		switch kind := field.Type.Kind(); {
		case kind == reflect.Struct:
			maps.Copy(keys, envKeys(field.Type, dotted+"."))
		case kind != reflect.Map && field.Type != reflect.TypeFor[[]layer.Gate]():
			keys[envPrefix+strings.ToUpper(strings.ReplaceAll(dotted, ".", "_"))] = envKey{dotted, kind}
		}
	}
	return keys
}

func (k envKey) parse(value string) any {
	if k.kind == reflect.Slice {
		return splitList(value)
	}
	if truth, err := strconv.ParseBool(value); k.kind == reflect.Bool && err == nil {
		return truth
	}
	return value
}

// splitList reads a list that is separated by commas.
func splitList(written string) (list []string) {
	if written == "" {
		return nil
	}
	for element := range strings.SplitSeq(written, ",") {
		list = append(list, strings.TrimSpace(element))
	}
	return list
}
