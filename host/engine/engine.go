// Package engine carries goals out: it arms them, answers the agents' hooks,
// and does what a person or an agent asks of them. It gathers facts and acts
// on decisions; the policies decide, and the adapters know the agents.
package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/agent/setup"
	"github.com/goalhost/goalhost/host/checkout"
	"github.com/goalhost/goalhost/host/env"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/secret"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/sdk"
)

// RunVariable holds the goal's id in the environment of an agent that `goalhost run` drives.
const RunVariable = "GOALHOST_RUN"

// Engine acts for one caller, in one folder.
type Engine struct {
	Env    env.Env
	Dirs   env.Dirs
	Store  store.Store
	Caller Caller
	// Dir is where the caller is, and Checkout the project around it.
	Dir      string
	Checkout checkout.Checkout
	Now      func() time.Time
	// Linked and Served are the first-party plugins.
	Linked, Served sdk.Module
	// Started and Finished, if set, are told of each gate and check.
	Started  func(name string)
	Finished func(goal.Result)

	keys *secret.Ring
}

// Caller is who asks, and from which session, if any.
type Caller struct {
	goal.Actor
	agent.Session
	// Hooked says that the call came by a hook, which alone knows Transcript and PermissionMode.
	Hooked                     bool
	Transcript, PermissionMode string
}

// New returns an engine for whoever runs goalhost in dir with this environment.
func New(environ env.Env, dir string) (*Engine, error) {
	dirs, err := environ.Dirs()
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	// A hook may come from a folder that is gone, and must still find its goal by session.
	here, err := checkout.Find(dir)
	if err != nil {
		here = checkout.Checkout{Root: dir, Repo: dir}
	}
	e := &Engine{Env: environ, Dirs: dirs, Store: store.Store{Dir: dirs.State}, Dir: dir, Checkout: here, Now: time.Now}
	e.keys = &secret.Ring{Env: environ}
	e.Caller.Actor = goal.Person
	if session, isAgent := agent.Caller(environ); isAgent {
		e.Caller = Caller{Actor: goal.Agent, Session: session}
	}
	return e, nil
}

// As returns an engine that acts for another party to the same session.
func (e *Engine) As(actor goal.Actor) *Engine {
	other := *e
	other.Caller.Actor = actor
	return &other
}

// Setup reads and changes the agents' settings, as an agent in this folder would see them.
func (e *Engine) Setup() setup.Machine {
	return setup.Machine{Env: e.Env, Dirs: e.Dirs, Project: e.Checkout.Root, Dir: e.Dir, PermissionMode: e.Caller.PermissionMode}
}

// personOnly refuses from an agent's shell what would loosen a goal.
func (e *Engine) personOnly(what string) error {
	if e.Caller.Actor == goal.Person {
		return nil
	}
	return fmt.Errorf("%s is for a person, and this is an agent's shell; ask the person, with `goalhost escalate \"why\"` if a goal is running", what)
}

// relativeDir is the caller's folder under the checkout's root, slash-separated; "" at the root.
func (e *Engine) relativeDir() string {
	if rel, _ := checkout.Within(e.Checkout.Root, e.Dir); rel != "." {
		return rel
	}
	return ""
}

// checkStateOutside refuses a state folder that a repository could have shipped, or that the agent's edits reach.
func (e *Engine) checkStateOutside(root string) error {
	if _, inside := checkout.Within(root, resolve(e.Dirs.State)); inside {
		return fmt.Errorf("the state folder %s is inside the project %s; set GOALHOST_STATE_DIR to a folder outside it", e.Dirs.State, root)
	}
	return nil
}

// resolve follows the links in as much of path as exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
