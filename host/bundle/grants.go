package bundle

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/config/layer"
	"github.com/goalhost/goalhost/host/config/strict"
	"github.com/goalhost/goalhost/host/shell"
)

// Asks is the manifest's [grants] table: the kinds of power that the author admits to.
type Asks struct {
	Commands bool             `toml:"commands"`
	Native   bool             `toml:"native"`
	Env      []layer.Variable `toml:"env"`
}

// checkAsks refuses a bundle that does more than its [grants] say.
func (m Manifest) checkAsks() error {
	for _, l := range m.lists() {
		if i := slices.IndexFunc(l.entries, func(e Entry) bool { return e.Run != "" }); i >= 0 && !m.Asks.Commands {
			return m.doc.Errorf(strict.Path{l.key, i, "run"}, "the bundle runs a command but does not ask to; add commands = true under [grants]")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Plugins)) {
		p, path := m.Plugins[name], strict.Path{"plugins", string(name)}
		if len(p.Exec) > 0 && !m.Asks.Native {
			return m.doc.Errorf(path, "the bundle has a native plugin but does not ask to; add native = true under [grants]")
		}
		for _, variable := range p.Env {
			if !slices.Contains(m.Asks.Env, variable) {
				return m.doc.Errorf(path, "the plugin %q reads %s, which the bundle does not ask for; add it to env under [grants]", name, variable)
			}
		}
	}
	return nil
}

// Grants is exactly what a bundle can do outside the sandbox, or loosen. Each entry needs consent.
type Grants struct {
	Commands []string `toml:"commands,omitempty" json:"commands,omitempty"`
	// Values are those that the bundle can give the parameters of its other grants, as NAME=VALUE.
	Values []string `toml:"values,omitempty" json:"values,omitempty"`
	// Native plugins are named with their digests, so that a rebuilt one is a new grant.
	Native []string `toml:"native,omitempty" json:"native,omitempty"`
	Env    []string `toml:"env,omitempty" json:"env,omitempty"`
	// Allow holds the globs that the bundle exempts from the integrity gate.
	Allow []string `toml:"allow,omitempty" json:"allow,omitempty"`
}

// Grants returns what b needs consent for.
func (b *Bundle) Grants() Grants {
	g := Grants{Allow: layer.Strings(b.Allow)}
	for _, name := range b.placeholders(strings.Join(g.Allow, "\n")) {
		for _, value := range b.Params[Name(name)].ownValues() {
			g.Values = append(g.Values, name+"="+value)
		}
	}
	for _, l := range b.lists() {
		for _, e := range l.entries {
			if e.Run != "" {
				g.addCommand(b.Manifest, e)
			}
		}
	}
	for name, p := range b.Plugins {
		for platform, file := range p.Exec {
			g.Native = append(g.Native, fmt.Sprintf("%s %s %s", name, platform, b.sums[string(file)]))
		}
		g.Env = append(g.Env, layer.Strings(p.Env)...)
	}
	for _, list := range g.lists() {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return g
}

// addCommand grants a command with all that decides what it does: its folder, its variables and its parameters.
func (g *Grants) addCommand(m Manifest, e Entry) {
	var setting strings.Builder
	if e.Cwd != "" {
		fmt.Fprintf(&setting, "cd %s; ", quoteTemplate(string(e.Cwd)))
	}
	for _, name := range slices.Sorted(maps.Keys(e.Env)) {
		fmt.Fprintf(&setting, "export %s=%s; ", shell.Quote(string(name)), quoteTemplate(string(e.Env[name])))
	}
	command := setting.String() + e.Run
	g.Commands = append(g.Commands, command)
	for _, name := range m.placeholders(command) {
		param := m.Params[Name(name)]
		for _, value := range param.ownValues() {
			if param.Type == commandParam && value != "" {
				g.Commands = append(g.Commands, setting.String()+value)
			}
			if param.Type == wordsParam {
				// Split, the same value is another command.
				value += " (as words)"
			}
			if param.Type != commandParam || e.Run != placeholder(name) || strings.Count(command, placeholder(name)) > 1 {
				g.Values = append(g.Values, name+"="+value)
			}
		}
	}
}

// quoteTemplate is [shell.Quote], but leaves a lone placeholder readable.
func quoteTemplate(s string) string {
	if name := strings.Trim(s, "{}"); s == placeholder(name) && Name(name).Validate() == nil {
		return s
	}
	return shell.Quote(s)
}

func (g *Grants) lists() []*[]string {
	return []*[]string{&g.Commands, &g.Values, &g.Native, &g.Env, &g.Allow}
}

// Without returns the grants that are not among given.
func (g Grants) Without(given Grants) Grants {
	for i, list := range g.lists() {
		*list = slices.DeleteFunc(slices.Clone(*list), func(grant string) bool { return slices.Contains(*given.lists()[i], grant) })
	}
	return g
}

// Empty reports whether nothing is granted.
func (g Grants) Empty() bool {
	return !slices.ContainsFunc(g.lists(), func(list *[]string) bool { return len(*list) > 0 })
}
