package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/engine"
	"github.com/goalhost/goalhost/host/store"
	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

type statusView struct {
	*app
	asJSON, resume, watch, all, line bool
}

func (a *app) statusCommand() *cobra.Command {
	s := &statusView{app: a}
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Say whether the goal is still going, and if not, why",
		Example: "  goalhost status\n  goalhost status --watch\n  goalhost status --all --json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.run(cmd.Context()) },
	}
	a.goalFlag(cmd)
	f := cmd.Flags()
	f.BoolVar(&s.asJSON, "json", false, "print one JSON object; with --all an array, and with --watch a line for each change")
	f.BoolVar(&s.watch, "watch", false, "keep the view live until the goal ends")
	f.BoolVar(&s.all, "all", false, "list the goals of every project")
	f.BoolVar(&s.line, "line", false, "print one short line for an agent's status line, or nothing without a goal")
	f.BoolVar(&s.resume, "resume", false, "print the block that a new session is given")
	cmd.MarkFlagsMutuallyExclusive("json", "resume", "line")
	cmd.MarkFlagsMutuallyExclusive("watch", "all", "resume", "line")
	return cmd
}

func (s *statusView) run(ctx context.Context) error {
	e, err := s.engine()
	switch {
	case err != nil:
		return err
	case s.all:
		return s.showAll(e)
	case s.line:
		return s.showLine(e)
	}
	l, err := e.Find(s.goalID)
	if err != nil {
		if failure := e.HookError(e.Checkout.Repo, e.Now().Add(-24*time.Hour)); failure != "" {
			err = errors.Join(err, errors.New(failure))
		}
		return err
	}
	if s.watch {
		return s.follow(ctx, e, l)
	}
	status := e.Status(l)
	if s.resume {
		s.show(e.ResumeBlock(ctx, e.WithClaims(l)))
		return nil
	}
	return s.showStatus(status, e.Now())
}

func (s *statusView) showStatus(status views.Status, now time.Time) error {
	if s.asJSON {
		return s.printJSON(status)
	}
	s.show(s.screen().Status(status, now))
	return nil
}

func (s *statusView) showAll(e *engine.Engine) error {
	ledgers, unreadable := e.All()
	statuses := []views.Status{}
	for _, l := range ledgers {
		statuses = append(statuses, e.Status(l))
	}
	switch {
	case s.asJSON:
		return errors.Join(s.printJSON(statuses), unreadable)
	case len(statuses) == 0:
		s.printf("No goals yet. Start one with `goalhost arm`.")
	}
	s.show(s.screen().Overview(statuses, e.Now()))
	return unreadable
}

// showLine shows only its own goal to a session that says which it is.
func (s *statusView) showLine(e *engine.Engine) error {
	if session := s.sessionOnStdin(); session.ID != "" {
		e.Caller.Session = session
	}
	l, err := e.Find(s.goalID)
	if errors.Is(err, engine.ErrNoGoal) {
		return nil
	} else if err != nil {
		return err
	}
	if g := &l.Goal; s.goalID != "" || e.Caller.ID == "" || g.OwnedBy(e.Caller.ID) || g.Owner.Driven {
		s.show(views.Line(e.Status(l)))
	}
	return nil
}

// sessionOnStdin reads the payload that a status line is sent. Other callers
// may leave standard input open, so it waits only a moment.
func (s *statusView) sessionOnStdin() agent.Session {
	if isTerminal(s.stdin) {
		return agent.Session{}
	}
	read := make(chan agent.Session, 1)
	go func() {
		payload, _ := text.ReadAll(s.stdin, "the payload", agent.MaxPayload)
		event, _ := agent.Parse(agent.Notification, payload, s.env)
		read <- event.Session
	}()
	select {
	case session := <-read:
		return session
	case <-time.After(200 * time.Millisecond):
		return agent.Session{}
	}
}

// follow redraws a terminal, and gives a pipe a new view at each change.
func (s *statusView) follow(ctx context.Context, e *engine.Engine, l *store.Ledger) error {
	live := isTerminal(s.stdout) && !s.asJSON
	if live {
		s.beginLiveView()
	}
	var last string
	var status views.Status
	err := e.Follow(ctx, l, func(latest views.Status) {
		status = latest
		if live {
			s.redraw(s.screen().Status(status, e.Now()))
		} else if change := fmt.Sprint(l.Goal.Seq, status.State, status.Running, status.Trouble == ""); change != last {
			last = change
			_ = s.showStatus(status, e.Now()) // A closed pipe ends the process by itself.
		}
	})
	if live {
		s.endLiveView()
		s.show(s.screen().Status(status, e.Now()))
	}
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
