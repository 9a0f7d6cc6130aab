package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/goalhost/goalhost/host/shell"
)

// The stand-in for Claude Code. Like the real client, it finds each hook's
// command in its settings, and runs it with a payload on standard input.

// What the story expects at the end of a turn.
const held, letGo = true, false

// trustProject stands for the person's answer to Claude Code's first question, which preflight looks for.
func (d *demo) trustProject() {
	d.write(filepath.Join(d.Home, ".claude.json"), fmt.Sprintf(`{"projects": {%q: {"hasTrustDialogAccepted": true}}}`, d.Project))
}

func (d *demo) startSession() {
	reply := d.fire("SessionStart", map[string]any{"source": "startup"})
	d.show("person  < ", reply.Get("systemMessage").Str)
}

func (d *demo) endTurn(lastMessage string, wantHeld bool) {
	d.show("agent   > ", lastMessage)
	reply := d.fire("Stop", map[string]any{"last_assistant_message": lastMessage})
	switch isHeld := reply.Get("decision").Str == "block"; {
	case d.err != nil:
	case isHeld != wantHeld:
		d.err = fmt.Errorf("the stop hook's reply is not the one that the story expects: %s", reply.Raw)
	case isHeld:
		d.show("agent   < ", reply.Get("reason").Str)
	default:
		d.show("person  < ", reply.Get("systemMessage").Str)
	}
}

// fire runs the command registered for an event, and returns its reply.
func (d *demo) fire(event string, payload map[string]any) gjson.Result {
	var reply []byte
	if d.err == nil {
		payload["hook_event_name"], payload["session_id"], payload["cwd"] = event, "quickstart", d.Project
		reply, d.err = d.runHook(event, payload)
	}
	return gjson.ParseBytes(reply)
}

func (d *demo) runHook(event string, payload map[string]any) ([]byte, error) {
	settings, err := os.ReadFile(filepath.Join(d.Home, ".claude", "settings.json"))
	if err != nil {
		return nil, err
	}
	input, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	command := gjson.GetBytes(settings, "hooks."+event+".0.hooks.0.command").Str
	hook := d.Command(context.Background(), shell.Default(d.Env), "-c", command)
	hook.Stdin, hook.Stderr = bytes.NewReader(input), os.Stderr
	reply, err := hook.Output()
	if err != nil {
		return nil, fmt.Errorf("the %s hook, %s: %w", event, command, err)
	}
	return reply, nil
}
