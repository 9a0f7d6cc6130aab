package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/goalhost/goalhost/host/scratch"
)

// demo acts out the story and shows it. After its first error it does nothing more.
type demo struct {
	*scratch.Space
	out io.Writer
	err error
}

func (d *demo) heading(title string) { d.show("", "\n== "+title+"\n") }

// show prints text with a margin.
func (d *demo) show(margin, text string) {
	if d.err != nil {
		return
	}
	for line := range strings.Lines(strings.TrimSuffix(text, "\n") + "\n") {
		fmt.Fprint(d.out, margin, line)
	}
}

func (d *demo) write(name, content string) {
	if d.err == nil {
		d.err = d.Write(name, content)
	}
}

func (d *demo) commit() {
	if d.err == nil {
		d.err = d.Commit("Start the project")
	}
}

// goalhost runs a command as the person would, and shows what it prints.
func (d *demo) goalhost(args ...string) { d.show("  ", d.goalhostQuietly(args...)) }

// goalhostQuietly shows only the command, and returns what it prints.
func (d *demo) goalhostQuietly(args ...string) (output string) {
	line := "goalhost"
	for _, arg := range args {
		if strings.Contains(arg, " ") {
			arg = strconv.Quote(arg)
		}
		line += " " + arg
	}
	d.show("$ ", line)
	if d.err == nil {
		output, d.err = d.Run("goalhost", args...)
	}
	return output
}
