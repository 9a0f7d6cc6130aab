package layer

import (
	"reflect"

	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/goal"
)

type object = map[string]any

// Schema returns the JSON schema of a config file, for editors. Loading checks more than a schema can say.
func Schema() map[string]any {
	schema := schemaOf(reflect.TypeFor[File]())
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", "goalhost config"
	return schema
}

func schemaOf(t reflect.Type) object {
	switch t {
	case reflect.TypeFor[Count]():
		return object{"type": "integer", "minimum": 1, "maximum": maxCount}
	case reflect.TypeFor[Port]():
		return object{"type": "integer", "minimum": 1, "maximum": maxPort}
	case reflect.TypeFor[Duration]():
		return object{"type": "string", "pattern": `^([0-9]*\.?[0-9]+(ms|s|m|h))+$`}
	case reflect.TypeFor[BlockedPolicy]():
		return object{"type": "string", "enum": []goal.BlockedPolicy{goal.ParkAndGoOn, goal.StopTheRun}}
	case reflect.TypeFor[Text]():
		return object{"type": []string{"string", "integer", "boolean"}}
	case reflect.TypeFor[map[string]any]():
		return object{"type": "object"}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Slice:
		return object{"type": "array", "items": schemaOf(t.Elem())}
	case reflect.Map:
		return object{"type": "object", "additionalProperties": schemaOf(t.Elem())}
	case reflect.Struct:
		return object{"type": "object", "additionalProperties": false, "properties": propertiesOf(t)}
	default:
		return object{"type": "string"}
	}
}

func propertiesOf(t reflect.Type) object {
	properties := object{}
	for _, field := range strict.Fields(t) {
		property := schemaOf(field.Type)
		property["description"] = field.Tag.Get("doc")
		properties[strict.Key(field)] = property
	}
	return properties
}
