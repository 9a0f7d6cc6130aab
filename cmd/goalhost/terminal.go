package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/goalhost/goalhost/host/views"
)

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func (a *app) screen() views.Screen {
	return views.Screen{Colour: isTerminal(a.stdout) && a.env.Get("NO_COLOR") == "" && a.env.Get("TERM") != "dumb"}
}

// beginLiveView switches to the terminal's second screen, with no cursor and long lines cut.
func (a *app) beginLiveView() { fmt.Fprint(a.stdout, "\x1b[?1049h\x1b[?25l\x1b[?7l") }

func (a *app) endLiveView() { fmt.Fprint(a.stdout, "\x1b[?7h\x1b[?25h\x1b[?1049l") }

// redraw writes over the last view without clearing first, which would flicker.
func (a *app) redraw(view string) {
	lines := strings.Split(view, "\n")
	if f, ok := a.stdout.(*os.File); ok {
		if _, height, err := term.GetSize(int(f.Fd())); err == nil && height > 0 {
			lines = lines[:min(len(lines), height)]
		}
	}
	fmt.Fprint(a.stdout, "\x1b[H"+strings.Join(lines, "\x1b[K\n")+"\x1b[J")
}
