package strict

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/text"
)

// Unmarshaler is a type that reads itself from whatever value was written.
type Unmarshaler interface{ UnmarshalValue(value any) error }

// Validator is a type that checks itself once read. A map's keys may be Validators too.
type Validator interface{ Validate() error }

// Decode fills the struct that target points to. Its fields are named by
// their `toml` tags, and those of an embedded struct count as its own.
func (d Doc) Decode(target any) error {
	d.top = reflect.TypeOf(target).Elem()
	return d.decode(nil, d.Values, reflect.ValueOf(target).Elem())
}

// Fields returns the fields of a struct type that are keys, in order.
func Fields(t reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return Key(f) == "" })
}

// Key returns the key that a field is written as.
func Key(field reflect.StructField) string {
	key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
	return key
}

func (d Doc) decode(path Path, value any, into reflect.Value) error {
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	if custom, ok := into.Addr().Interface().(Unmarshaler); ok {
		return d.locate(path, custom.UnmarshalValue(value))
	}
	if err := d.decodeKind(path, value, into); err != nil {
		return err
	}
	if validator, ok := into.Interface().(Validator); ok {
		return d.locate(path, validator.Validate())
	}
	return nil
}

func (d Doc) locate(path Path, err error) error {
	switch {
	case err == nil:
		return nil
	case len(path) == 0:
		return d.Errorf(path, "%w", err)
	}
	return d.Errorf(path, "%s: %w", path, err)
}

func (d Doc) decodeKind(path Path, value any, into reflect.Value) error {
	table, isTable := value.(Table)
	switch from := reflect.ValueOf(value); {
	case into.Kind() == reflect.Struct && isTable:
		return d.decodeStruct(path, table, into)
	case into.Kind() == reflect.Map && isTable:
		return d.decodeMap(path, table, into)
	case into.Kind() == reflect.Slice && from.Kind() == reflect.Slice:
		return d.decodeList(path, from, into)
	case into.Kind() == reflect.Interface, into.Kind() == from.Kind() && into.Kind() != reflect.Struct,
		into.CanInt() && from.CanInt():
		into.Set(from.Convert(into.Type()))
		return nil
	}
	return d.Errorf(path, "%s cannot be %s; write %s", path, Show(value), wanted(path, into.Type()))
}

func (d Doc) decodeStruct(path Path, table Table, into reflect.Value) error {
	fields := Fields(into.Type())
	for _, key := range slices.Sorted(maps.Keys(table)) {
		i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return Key(f) == key })
		if i < 0 {
			return d.Errorf(path.Add(key), "unknown key %s; %s", Show(path.Add(key).String()), d.suggestKey(key, fields))
		}
		if err := d.decode(path.Add(key), table[key], into.FieldByIndex(fields[i].Index)); err != nil {
			return err
		}
	}
	return nil
}

func (d Doc) decodeMap(path Path, table Table, into reflect.Value) error {
	into.Set(reflect.MakeMap(into.Type()))
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key, value := reflect.New(into.Type().Key()).Elem(), reflect.New(into.Type().Elem()).Elem()
		if err := d.decode(path.Add(name), name, key); err != nil {
			return err
		}
		if err := d.decode(path.Add(name), table[name], value); err != nil {
			return err
		}
		into.SetMapIndex(key, value)
	}
	return nil
}

func (d Doc) decodeList(path Path, from, into reflect.Value) error {
	into.Set(reflect.MakeSlice(into.Type(), from.Len(), from.Len()))
	for i := range from.Len() {
		if err := d.decode(path.Add(i), from.Index(i).Interface(), into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// Show returns a value as a message should name it.
func Show(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("%q", text.Clip(value, 80))
	case Table:
		return "a table"
	case []any:
		return "a list"
	}
	return fmt.Sprint(value)
}

func wanted(path Path, t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return `text in "quotes"`
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.Struct, reflect.Map:
		return "a table of keys"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Struct {
			return fmt.Sprintf("[[%s]] above each entry", path)
		}
		return "a list in [brackets]"
	default:
		return "a whole number"
	}
}
