package setup

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/settings"
	"github.com/goalhost/goalhost/host/shell"
)

// hookEntry has the fields of every agent's hooks; each agent uses a few.
type hookEntry struct {
	Name       string          `json:"name,omitempty"`
	Type       string          `json:"type,omitempty"`
	Command    string          `json:"command,omitempty"`
	Bash       string          `json:"bash,omitempty"`
	PowerShell string          `json:"powershell,omitempty"`
	Timeout    int64           `json:"timeout,omitempty"`
	TimeoutSec int64           `json:"timeoutSec,omitempty"`
	LoopLimit  json.RawMessage `json:"loop_limit,omitempty"`
}

// ownEntry is one of goalhost's hooks, as found in a file.
type ownEntry struct {
	agent.HookName
	key     settings.Key
	value   gjson.Result
	command string
	argv    []string
}

// ownEntries lists goalhost's hooks in a document, in their order there.
func (m Machine) ownEntries(c *client, doc *settings.Document) []ownEntry {
	var own []ownEntry
	for _, e := range c.Events {
		for _, key := range c.entryKeys(doc, e) {
			entry := ownEntry{HookName: e, key: key, value: doc.Get(key...)}
			entry.command = cmp.Or(entry.value.Get("command").Str, entry.value.Get("bash").Str, entry.value.Get("powershell").Str)
			if args := entry.value.Get("args"); args.IsArray() {
				entry.command = joinCommand(entry.command, args)
			}
			if !strings.Contains(entry.command, " hook "+string(e.Hook)) {
				continue
			}
			if entry.argv = splitCommand(entry.command, m.Env); m.isOwn(entry.argv) {
				own = append(own, entry)
			}
		}
	}
	return own
}

func joinCommand(program string, args gjson.Result) string {
	command := shell.Quote(program)
	for _, arg := range args.Array() {
		command += " " + shell.Quote(arg.Str)
	}
	return command
}

func (c *client) entryKeys(doc *settings.Document, e agent.HookName) []settings.Key {
	keys := itemKeys(doc, settings.Key{"hooks", e.Name})
	if !c.grouped {
		return keys
	}
	var inner []settings.Key
	for _, group := range keys {
		inner = append(inner, itemKeys(doc, group.Child("hooks"))...)
	}
	return inner
}

func itemKeys(doc *settings.Document, list settings.Key) []settings.Key {
	var keys []settings.Key
	if value := doc.Get(list...); value.IsArray() {
		for i := range value.Array() {
			keys = append(keys, list.Child(strconv.Itoa(i)))
		}
	}
	return keys
}

// register leaves a document with exactly one entry of goalhost's for each event.
func (m Machine) register(c *client, doc *settings.Document, program string) error {
	if c.versioned && !doc.Get("version").Exists() {
		if err := doc.Set(settings.Key{"version"}, 1); err != nil {
			return err
		}
	}
	found := m.ownEntries(c, doc)
	for _, e := range c.Events {
		own := slices.DeleteFunc(slices.Clone(found), func(o ownEntry) bool { return o.HookName != e })
		if err := c.place(doc, e, own, c.entry(e.Hook, c.command(program, e.Hook))); err != nil {
			return err
		}
	}
	return nil
}

// place updates an entry where it stands, because Codex keeps its trust by position.
func (c *client) place(doc *settings.Document, e agent.HookName, own []ownEntry, want hookEntry) error {
	list := settings.Key{"hooks", e.Name}
	switch {
	case len(own) == 0 && c.grouped:
		return doc.Append(list, map[string][]hookEntry{"hooks": {want}})
	case len(own) == 0:
		return doc.Append(list, want)
	}
	c.unregister(doc, own[1:])
	if wanted, _ := json.Marshal(want); maps.Equal(fields(own[0].value), fields(gjson.ParseBytes(wanted))) {
		return nil
	}
	return doc.Set(own[0].key, want)
}

func fields(object gjson.Result) map[string]string {
	values := map[string]string{}
	for name, value := range object.Map() {
		values[name] = value.String()
	}
	return values
}

// unregister works from the last entry, so that the keys of the others hold.
func (c *client) unregister(doc *settings.Document, own []ownEntry) {
	for _, entry := range slices.Backward(own) {
		key := entry.key
		if c.grouped && len(itemKeys(doc, key[:len(key)-1])) == 1 {
			key = key[:len(key)-2]
		}
		doc.Prune(key)
	}
}
