//go:build unix

package checkout

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestContentFollowsFilesNotCommits(t *testing.T) {
	for name, setup := range map[string]string{
		"commit":    inGit,
		"no commit": `git init -q; echo a >a.txt; echo '*.log' >.gitignore`,
		"sha256":    `git init -q --object-format=sha256; ` + strings.TrimPrefix(inGit, "git init -q -b main;"),
		"autocrlf":  inGit + `git config core.autocrlf input`,
	} {
		t.Run(name, func(t *testing.T) {
			p := arm(t, setup)
			start := p.stop().Content
			last := start
			for _, step := range []struct {
				script   string
				progress bool
			}{
				{`touch a.txt; echo x >run.log; mkdir -p .goalhost/goals; echo x >.goalhost/goals/x`, false},
				{`printf 'b\r\n' >a.txt`, true},
				{`git add a.txt`, false},
				{`save`, false},
				{`git commit -q --amend -m other; git checkout -qb topic`, false},
				{`echo c >a.txt; save`, true},
				{`echo new >new.txt`, true},
				{`chmod +x new.txt`, true},
				{`mv new.txt moved.txt`, true},
				{`rm moved.txt; echo a >a.txt`, true},
			} {
				p.sh(step.script)
				o := p.stop()
				if (o.Content != last) != step.progress || (len(o.SinceLast) > 0) != step.progress {
					t.Fatalf("after %q: progress should be %v; changed %q", step.script, step.progress, o.SinceLast)
				}
				last = o.Content
			}
			if last != start {
				t.Error("reverting did not give the first content")
			}
		})
	}
}

func TestWhatGatesWriteIsNotProgress(t *testing.T) {
	gates := map[string]string{
		"tracked file":  `echo $$ >>a.txt`,
		"new file":      `mkdir -p out; echo $$ >out/run-$$`,
		"replaced file": `rm -rf out; mkdir out; echo $$ >out/run-$$`,
		"deleted file":  `rm -f sub/b.txt`,
		"formatter":     `tr a-z A-Z <work.txt >w; mv w work.txt`,
	}
	for kind, setup := range map[string]string{"git": inGit, "plain": `echo a >a.txt; mkdir sub; echo b >sub/b.txt`} {
		for name, gate := range gates {
			t.Run(kind+"/"+name, func(t *testing.T) {
				p := arm(t, setup)
				p.sh(`echo one >work.txt`)
				first := p.stop(gate)
				for range 3 {
					if o := p.stop(gate); o.Content != first.Content || o.SinceLast != nil {
						t.Fatalf("the gate's %q counted", o.SinceLast)
					}
				}
				p.sh(`echo two >work.txt`)
				if o := p.stop(gate); o.Content == first.Content || !slices.Equal(o.SinceLast, []string{"work.txt"}) {
					t.Fatalf("changed %q, want work.txt", o.SinceLast)
				}
			})
		}
	}
}

func TestAnEditRightAfterTheStopCounts(t *testing.T) {
	for _, gates := range [][]string{nil, {`echo $$ >out-$$`}} {
		p := arm(t, inGit)
		p.stop(gates...)
		for i := range 30 {
			// Both a new file and one of the same size, with no time between.
			name := []string{fmt.Sprint("new", i), "a.txt", "a.txt"}[i%3]
			p.must(os.WriteFile(filepath.Join(p.Root, name), fmt.Appendf(nil, "%02d", i), 0o644))
			if o := p.stop(gates...); !slices.Equal(o.SinceLast, []string{name}) {
				t.Fatalf("turn %d changed %q, want %s", i, o.SinceLast, name)
			}
		}
	}
}

func TestOtherWorktreesCount(t *testing.T) {
	p := arm(t, inGit+`git worktree add -q ../old; echo x >../old/dirty; git -C ../old commit -q --allow-empty -m old`)
	for _, step := range []struct{ script, want string }{
		{`git worktree add -q .claude/worktrees/new`, ""},
		{`echo x >.claude/worktrees/new/a.txt`, ".claude/worktrees/new/a.txt"},
		{`cd .claude/worktrees/new; save`, ""},
		{`cd ../old; echo y >a.txt; save`, "../old/a.txt"},
	} {
		before := p.stop().Content
		p.sh(step.script)
		o := p.wantChanges()
		if strings.Join(o.SinceLast, " ") != step.want || (o.Content != before) != (step.want != "") {
			t.Fatalf("after %q: changed %q, want %q", step.script, o.SinceLast, step.want)
		}
	}
	main := p.Checkout
	p.sh(`rm -rf ../old`)
	p.moveTo(".claude/worktrees/new/sub")
	git := p.wantChanges("modified a.txt").Git()
	if p.Repo != main.Root || git.Branch != "new" || len(git.Worktrees) != 1 || git.Worktrees[0].Branch != "main" {
		t.Errorf("in %+v, git is %+v", p.Checkout, git)
	}
}

func TestAStopRunsOnlyGitStatus(t *testing.T) {
	p := arm(t, inGit, ".env")
	p.sh(`echo x >a.txt; save; echo y >sub/b.txt
		mkdir ../bin; printf '#!/bin/sh\necho "$*" >>"$HOME/calls"; exec %s "$@"\n' "$(command -v git)" >../bin/git; chmod +x ../bin/git`)
	p.stop()
	p.stop()
	p.Env = p.Env.With("PATH", filepath.Join(p.Env.Home(), "bin")+":"+p.Env.Get("PATH"))
	p.sh(`echo z >sub/b.txt; echo z >new.txt`)
	p.stop(`echo $$ >out`)
	if calls := p.sh(`cat ../calls`); strings.Count(calls, "\n") != 1 || !strings.Contains(calls, " status ") {
		t.Errorf("git ran as:\n%s", calls)
	}
}

func TestInputsCoverOnlyTheirFiles(t *testing.T) {
	p := arm(t, inGit)
	inputs := []string{"sub/**/*.txt"}
	first := p.stop().Inputs(inputs)
	p.sh(`echo x >a.txt`)
	if p.stop().Inputs(inputs) != first {
		t.Error("another file changed the inputs")
	}
	p.sh(`rm sub/b.txt`)
	if p.stop().Inputs(inputs) == first {
		t.Error("a deleted input did not")
	}
}
