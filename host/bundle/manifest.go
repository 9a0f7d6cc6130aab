package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"

	koanfmaps "github.com/knadh/koanf/maps"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/version"
)

// manifestFormat is the newest format of bundle.toml that this goalhost reads.
const manifestFormat = 1

// Manifest is a bundle.toml.
type Manifest struct {
	Format      layer.Count    `toml:"format"`
	Name        Name           `toml:"name"`
	Version     Version        `toml:"version"`
	Description string         `toml:"description"`
	MinGoalhost Version        `toml:"min_goalhost"`
	Guidance    string         `toml:"guidance"`
	Params      map[Name]Param `toml:"params"`
	Asks        Asks           `toml:"grants"`

	layer.Shared
	Gates         []Entry               `toml:"gates"`
	Preflight     []Entry               `toml:"preflight"`
	PolicyModules []Entry               `toml:"policies"`
	Plugins       map[layer.Name]Plugin `toml:"plugins"`

	doc strict.Doc
}

// Entry is a gate, check or policy module that may depend on a parameter.
// Of several with one name, the first whose When holds is used.
type Entry struct {
	layer.Gate
	When Conditions `toml:"when"`
}

// Conditions must all hold. Each is PARAM, which holds if that is not empty, or PARAM=VALUE.
type Conditions []string

// UnmarshalValue implements strict.Unmarshaler, so that one condition needs no list.
func (c *Conditions) UnmarshalValue(value any) error {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, element := range list {
		condition, isText := element.(string)
		if !isText {
			return fmt.Errorf(`%s is not a condition; write "PARAM" or "PARAM=VALUE"`, strict.Show(element))
		}
		*c = append(*c, condition)
	}
	return nil
}

// Plugin is a module that a bundle carries.
type Plugin struct {
	WASM Path `toml:"wasm"`
	// Exec holds a go-plugin binary for each platform.
	Exec map[Platform]Path `toml:"exec"`
	// Source is the Go package that `bundle build` compiles those files from.
	Source Path             `toml:"source"`
	Env    []layer.Variable `toml:"env"`
}

// Validate implements strict.Validator.
func (p Plugin) Validate() error {
	if (p.WASM == "") == (len(p.Exec) == 0) {
		return errors.New("a plugin has one runtime; give either `wasm` or `exec`")
	}
	return nil
}

// ReadManifest reads the manifest in a bundle's folder.
func ReadManifest(folder fs.FS) (Manifest, error) {
	if !exists(folder, ManifestFile) {
		return Manifest{}, fmt.Errorf("there is no %s; name a bundle's own folder, or make one with `goalhost bundle new`", ManifestFile)
	}
	source, err := layer.ReadText(folder, ManifestFile, ManifestFile)
	if err != nil {
		return Manifest{}, err
	}
	return ParseManifest(source)
}

// ParseManifest reads and checks the text of a bundle.toml.
func ParseManifest(source string) (Manifest, error) {
	doc, err := strict.Parse(ManifestFile, source)
	if err != nil {
		return Manifest{}, err
	}
	// A newer bundle may have keys unknown here, so its age is the first thing said.
	if format, _ := doc.Values["format"].(int64); format > manifestFormat {
		return Manifest{}, fmt.Errorf("%s has format %d and this goalhost reads %d; upgrade goalhost", ManifestFile, format, manifestFormat)
	}
	if least, _ := doc.Values["min_goalhost"].(string); Version(least).NewerThan(Version(version.Number)) {
		return Manifest{}, fmt.Errorf("the bundle needs goalhost %s and this is %s; upgrade goalhost", least, version.Number)
	}
	m := Manifest{doc: doc}
	if err := doc.Decode(&m); err != nil {
		return m, err
	}
	return m, m.check()
}

// ArchiveName is the usual name of the bundle's archive.
func (m Manifest) ArchiveName() string { return fmt.Sprintf("%s-%s.tar.gz", m.Name, m.Version) }

// Settings lists the plain settings that the manifest makes, as KEY = VALUE.
func (m Manifest) Settings() []string {
	var lines []string
	flat, _ := koanfmaps.Flatten(m.settings(), nil, ".")
	for _, key := range slices.Sorted(maps.Keys(flat)) {
		lines = append(lines, fmt.Sprintf("%s = %v", key, flat[key]))
	}
	return lines
}

func (m Manifest) settings() strict.Table {
	settings := strict.Table{}
	for _, field := range strict.Fields(reflect.TypeFor[layer.Shared]()) {
		if written, ok := m.doc.Values[strict.Key(field)]; ok {
			settings[strict.Key(field)] = written
		}
	}
	return settings
}

// list is one of a manifest's lists of entries.
type list struct {
	key     string
	entries []Entry
}

func (m Manifest) lists() []list {
	return []list{{"gates", m.Gates}, {"preflight", m.Preflight}, {"policies", m.PolicyModules}}
}

func (m Manifest) pluginFiles() []string {
	var files []Path
	for _, p := range m.Plugins {
		if p.WASM != "" {
			files = append(files, p.WASM)
		}
		files = slices.AppendSeq(files, maps.Values(p.Exec))
	}
	return layer.Strings(files)
}
