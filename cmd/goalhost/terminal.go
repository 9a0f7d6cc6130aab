package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/goalhost/goalhost/host/text"
	"github.com/goalhost/goalhost/host/views"
)

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// size is that of the terminal at standard output, or zero.
func (a *app) size() (width, height int) {
	if f, ok := a.stdout.(*os.File); ok {
		width, height, _ = term.GetSize(int(f.Fd()))
	}
	return width, height
}

func (a *app) screen() views.Screen {
	width, _ := a.size()
	return views.Screen{Width: width, Colour: isTerminal(a.stdout) && a.env.Get("NO_COLOR") == "" && a.env.Get("TERM") != "dumb"}
}

// say writes sentences, folded to fit a terminal. Whatever it is given stays text.
func (a *app) say(format string, args ...any) {
	a.show(a.screen().Prose(text.Clean(fmt.Sprintf(format, args...))))
}

// beginLiveView switches to the terminal's second screen, with no cursor and long lines cut.
func (a *app) beginLiveView() { fmt.Fprint(a.stdout, "\x1b[?1049h\x1b[?25l\x1b[?7l") }

func (a *app) endLiveView() { fmt.Fprint(a.stdout, "\x1b[?7h\x1b[?25h\x1b[?1049l") }

// redraw writes over the last view without clearing first, which would flicker.
func (a *app) redraw(view string) {
	lines := strings.Split(view, "\n")
	width, height := a.size()
	if height > 0 && len(lines) > height {
		lines = append(lines[:height-1], "…")
	}
	for i, line := range lines {
		// From a full line, erasing would take its last character.
		if text.Columns(text.Clean(line)) < width {
			lines[i] += "\x1b[K"
		}
	}
	fmt.Fprint(a.stdout, "\x1b[H"+strings.Join(lines, "\n")+"\x1b[J")
}
