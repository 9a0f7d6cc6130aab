package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/goal"
	"github.com/goalhost/goalhost/host/shell"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

const notifyTimeout = 15 * time.Second

// concernsPerson says that an event ends the run, or leaves it waiting for a person who may not know.
func concernsPerson(e goal.Event) bool {
	return e.State != "" && e.State.Ended() || e.State == goal.Paused && e.By != goal.Person || e.Kind == goal.Asked
}

// notify runs the user's own command for a goal that has ended or needs a
// person. The texts are passed as variables, so that none is read as shell.
func (e *Engine) notify(g *goal.Goal, event goal.Event) {
	if err := e.runNotify(g, event); err != nil {
		e.Store.LogFailure(store.Failure{Time: e.Now(), Dir: g.Repo, Hook: "notify", Message: e.Mask(err.Error())})
	}
}

func (e *Engine) runNotify(g *goal.Goal, event goal.Event) error {
	command, err := config.Notify(e.Env)
	if err != nil || command == "" {
		return err
	}
	state, reason, message := g.State, g.Reason, views.Ending(g, e.Now())
	if event.Kind == goal.Asked {
		state, reason = goal.Waiting, event.Reason
		message = fmt.Sprintf("goalhost: goal %s is waiting for you: %s", g.ID, text.Line(reason, 300))
	}
	how := goal.Contract{Path: g.Path, Shell: shell.Default(e.Env), Limits: goal.Limits{Timeout: goal.Duration(notifyTimeout)}}
	result := e.runOnce(context.Background(), how, e.Env.Home(), "", goal.Gate{
		Name: "notify", Type: goal.DefaultGateType, Run: command,
		Env: map[string]string{
			"GOAL_ID": g.ID, "GOAL_STATE": string(state), "GOAL_PROJECT": g.Project, "GOAL_MESSAGE": e.Mask(message),
			"GOAL_REASON": text.Line(reason, 2000), "GOAL_OBJECTIVE": e.Mask(text.Line(g.Objective, 2000)),
		},
	})
	if result.Status != goal.Pass {
		return fmt.Errorf("the command %s: %s; check `notify` in your config", views.Outcome(result.Status), result.Summary)
	}
	return nil
}
