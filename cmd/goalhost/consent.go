package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/goalhost/goalhost/host/agent"
	"github.com/goalhost/goalhost/host/text"
)

// consent returns the way to ask a person, or to take their --yes. An agent's shell cannot consent, even with that.
func (a *app) consent(yes bool) func(ctx context.Context, question string) error {
	return func(ctx context.Context, question string) error {
		switch _, isAgent := agent.Caller(a.env); {
		case isAgent && a.given == nil:
			return errors.New("an agent's shell cannot consent; ask a person to run this in a terminal")
		case yes:
			return nil
		case !isTerminal(a.stdin):
			return errors.New("it needs your consent; read what it would run, then add --yes")
		}
		return a.ask(ctx, question)
	}
}

func (a *app) ask(ctx context.Context, question string) error {
	fmt.Fprintf(a.stderr, "%s [y/N] ", text.Clean(question))
	// Ctrl-C ends the context, but not a read from the terminal.
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n')
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		fmt.Fprintln(a.stderr)
		return errors.New("the question was interrupted; run the command again to answer it")
	case answer := <-typed:
		if answer != "y" && answer != "yes" {
			return errors.New("you did not consent; if you change your mind, run the command again and answer y")
		}
		return nil
	}
}
