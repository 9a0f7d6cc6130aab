//go:build unix

package checkout

import (
	"os"
	"strings"
	"testing"
)

func TestBaselineSurvivesGit(t *testing.T) {
	p := arm(t, inGit+`echo dirty >a.txt; echo mine >untracked.txt`)
	p.wantChanges()
	p.sh(`echo new >a.txt; rm sub/b.txt; git clean -qfdx; git commit -qa --amend -m other
		git reflog expire --expire=now --all; git gc -q --prune=now`)
	o := p.wantChanges("modified a.txt", "deleted sub/b.txt", "deleted untracked.txt")
	for path, want := range map[string]string{"a.txt": "dirty\n", "sub/b.txt": "b\n", "untracked.txt": "mine\n"} {
		if got := p.change(path).Before; got != want {
			t.Errorf("%s held %q, want %q", path, got, want)
		}
	}
	if n, err := o.ChangedLines(t.Context()); n != 4 {
		t.Errorf("%d lines changed (%v), want 4", n, err)
	}
}

func TestDamage(t *testing.T) {
	p := arm(t, inGit+`echo dirty >a.txt`)
	p.sh(`echo new >a.txt`)
	p.stop()
	p.must(os.Truncate(p.file(memoryFile), 40))
	p.wantChanges("modified a.txt")
	p.must(os.WriteFile(p.file(copiesFile), []byte("dirtY\n"), 0o600))
	p.wantError("it is damaged; review the changes yourself, and arm a new goal")
	p.sh(`rm -rf .git`)
	p.wantError("is no longer a git checkout")
	p.must(os.Truncate(p.file(baselineFile), 40))
	p.wantError("it is damaged")
	p.must(os.WriteFile(p.file(baselineFile), []byte("goalhost checkout 2 0\n"), 0o600))
	p.wantError("a newer goalhost wrote it; upgrade goalhost")
	p.must(os.Remove(p.file(baselineFile)))
	p.wantError("cannot read the record of the files at arming")
}

func TestGitThatDoesNotWork(t *testing.T) {
	p := arm(t, inGit)
	p.sh(`echo torn >.git/index`)
	p.wantError("; mend the repository until `git status` works there")
	p.Env = p.Env.With("PATH", p.Root)
	p.wantError("git is not on PATH; install git")
}

func TestProjectWithoutGit(t *testing.T) {
	p := arm(t, `echo a >a.txt; touch Cargo.toml; mkdir -p node_modules/x target src/target; ln -s / everything`)
	p.sh(`echo b >a.txt; touch node_modules/x/y target/y src/target/y; mkfifo pipe; git init -q`)
	p.wantChanges("modified a.txt", "added src/target/y")
	if c := p.change("a.txt"); c.Before != "a\n" || c.After != "b\n" {
		t.Errorf("change is %+v", c)
	}
}

func TestNestedRepositories(t *testing.T) {
	p := arm(t, inGit+`git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib; save; git clone -q . nested`)
	p.wantChanges()
	p.sh(`echo x >lib/a.txt; rm nested/sub/b.txt; git init -q new; echo x >new/x`)
	want := []string{"modified lib/a.txt", "deleted nested/sub/b.txt", "added new/x"}
	dirty := p.wantChanges(want...).Content
	p.sh(`for dir in lib nested new; do (cd $dir; save); done; git commit -qam bump`)
	if p.wantChanges(want...).Content != dirty {
		t.Error("committing changed the content")
	}
	if c := p.change("lib/a.txt"); c.Before != "a\n" {
		t.Errorf("change is %+v", c)
	}
	p.sh(`rm -rf nested new`)
	p.wantChanges("modified lib/a.txt", "deleted nested")
}

func TestGitCannotHideAChange(t *testing.T) {
	p := arm(t, inGit+`printf '.env\nkeys/\nnode_modules\n__pycache__\n' >>.gitignore; save
		mkdir keys; echo KEY=hunter2 | tee .env >keys/a`, ".env", "keys", "sub/**")
	p.sh(`git update-index --assume-unchanged a.txt; git update-index --skip-worktree sub/b.txt; echo x >a.txt; rm sub/b.txt
		echo conftest.py >>.git/info/exclude; touch sub/conftest.py; echo KEY=hunter3 | tee .env >keys/a
		mkdir -p node_modules/x sub/__pycache__; touch node_modules/x/.env sub/__pycache__/b.pyc`)
	p.wantChanges("modified .env", "modified a.txt", "modified keys/a", "deleted sub/b.txt", "added sub/conftest.py")
	for _, path := range []string{".env", "keys/a"} {
		if c := p.change(path); c.Omitted != "secret" || c.Before+c.After != "" || c.Digest == "" {
			t.Errorf("change is %+v", c)
		}
	}
	if kept := p.sh(`grep -rl hunter ../state* || true`); kept != "" {
		t.Errorf("a key was copied to %s", kept)
	}
	p.sh(`git worktree add -q ../other`)
	p.moveTo("../other")
	p.wantChanges()
}

func TestRepositoryRunsNothing(t *testing.T) {
	p := arm(t, inGit+`git clone -q . nested; for dir in . nested; do (cd $dir
		echo '* filter=a=b' >.gitattributes; touch -t 200001010000 a.txt
		for key in core.fsmonitor filter.a=b.clean; do git config $key 'touch "$HOME/ran"; cat'; done
		git config filter.a=b.required true; touch .git/index.lock); done`)
	p.sh(`echo b | tee a.txt >nested/a.txt`)
	p.wantChanges("modified a.txt", "modified nested/a.txt")
	_, err := p.Git(t.Context(), p.Env)
	p.must(err)
	p.sh(`test ! -e ../ran`)
}

func TestAwkwardFiles(t *testing.T) {
	p := arm(t, inGit)
	p.sh(`rm a.txt; mkfifo a.txt; echo private >../b.txt; rm -r sub; ln -s .. sub; printf 'a\0b' >binary
		dd if=/dev/null of=huge bs=1048576 seek=100000; echo x >'-a
"b" é'; printf '\377\376h\0i\0\r\0\n\0' >utf16`)
	o := p.stop()
	if again := p.stop(); again.Content != o.Content || len(o.Changes) != 7 {
		t.Errorf("changes are %v, and then %q", o.Changes, again.SinceLast)
	}
	for path, want := range map[string]string{
		"a.txt": "unreadable", "sub": "..", "sub/b.txt": "unreadable", "binary": "binary",
		"huge": "too large", "-a\n\"b\" é": "x\n", "utf16": "hi\n",
	} {
		if c := p.change(path); c.Omitted+c.After != want {
			t.Errorf("change is %+v, want %q", c, want)
		}
	}
}

func TestUpstreamIsToldFromTheAgent(t *testing.T) {
	const (
		setup = inGit + `seq 9 >f; save; git clone -q --bare . ../origin; git clone -q ../origin ../them
			git remote add origin ../origin; git fetch -q; git branch -qu origin/main; git config pull.rebase false
			git checkout -qb ready; echo 0 >>f; save; git checkout -q main`
		them   = `(cd ../them; git pull -q; grep -vx 2 f >g; mv g f; save theirs; git push -q);`
		mine   = `grep -vx 8 f >g; mv g f; save mine;`
		others = `echo x >a.txt; save;`
	)
	for name, test := range map[string]struct{ script, before string }{
		"fast-forward":          {them + `git pull -q`, "upstream"},
		"merge":                 {them + others + `git pull -q --no-edit`, "upstream"},
		"rebase":                {them + others + `git pull -q --rebase`, "upstream"},
		"branch from before":    {`git merge -q ready`, "upstream"},
		"merge and own edit":    {them + mine + `git pull -q --no-edit`, "13456789"},
		"rebase and own edit":   {them + mine + `git pull -q --rebase`, "13456789"},
		"edit in the merge":     {them + others + `git pull -q --no-commit --no-ff;` + mine, "13456789"},
		"uncommitted edit":      {them + `git pull -q; echo x >>f`, "13456789"},
		"pushed, then built on": {mine + `git push -q;` + them + `git pull -q`, "13456789"},
		"own commit":            {mine, "123456789"},
		"own commit, pushed":    {mine + `git push -q; git fetch -q`, "123456789"},
		"own branch, merged":    {`git checkout -qb topic;` + mine + `git checkout -q main; git merge -q --no-ff --no-edit topic`, "123456789"},
		"own branch, squashed by the forge": {`git checkout -qb topic;` + mine + `git push -q origin topic; git checkout -q main
			(cd ../them; git fetch -q; git merge -q --squash origin/topic; save squash; git push -q); git pull -q`, "123456789"},
		"remote renamed": {them + `git remote rename origin theirs; git pull -q`, "upstream"},
		"own clone": {`git clone -q . ../aside; (cd ../aside;` + mine + `); git remote add aside "file://$PWD/../aside"
			git pull -q aside main`, "123456789"},
		"reflog dropped": {mine + `git push -q; git reflog expire --expire=now --all`, "123456789"},
		"reset":          {`git reset -q --hard HEAD~`, "123456789"},
	} {
		t.Run(name, func(t *testing.T) {
			p := arm(t, setup)
			p.sh(test.script)
			p.stop()
			c := p.change("f")
			got := strings.ReplaceAll(c.Before, "\n", "")
			if c.Upstream {
				got = "upstream"
			}
			if got != test.before {
				t.Errorf("before is %q, want %q", got, test.before)
			}
		})
	}
}

func TestOnlyNewSettingsAreNamed(t *testing.T) {
	const setup = inGit + `printf 'script-shell=bash\n\n\n\nfund=true\n' >.npmrc; save
		git checkout -qb ready; echo node-options=--trace-warnings >>.npmrc; save; git checkout -q main`
	for script, want := range map[string]string{
		`echo 'script-shell = "bash"' >.npmrc; echo '; workspace=a' >>.npmrc`: "",
		`echo ignore-scripts=false >.npmrc`:                                   "",
		`echo yarn-path=./.yarn/releases/yarn-4.cjs >.npmrc`:                  "",
		`git merge -q ready`: "",
		`echo a=b >.npmrc; save; git merge -q --no-edit -X theirs ready`: "",
		`echo '"script-shell"=true' >>.npmrc`:                            "script-shell",
		`printf 'workspace[]=a\r\nyarnPath: a.js\r\n' >>.npmrc; save`:    "workspace yarn-path",
	} {
		p := arm(t, setup)
		p.sh(script)
		if c := p.change(".npmrc"); strings.Join(c.Settings, " ") != want || c.Before+c.After != "" {
			t.Errorf("%s: %+v", script, c)
		}
	}
}

func FuzzGitOutput(f *testing.F) {
	f.Add("# branch.oid (initial)\x001 .M N... 100644 100644 100644 a a x y\x00? z/\x00! i\x00")
	f.Add("::100644 100644 100644 a b c MM\x00x\x00:000000 100644 0 a A\x00y\x00")
	f.Add("abc refs/remotes/origin/main@{0} fetch: fast-forward\n")
	f.Fuzz(func(t *testing.T, out string) {
		inOutput := func(name string) {
			if !strings.Contains(out, name) {
				t.Errorf("made up %q", name)
			}
		}
		for name := range parseStatus(out).dirty {
			inOutput(name)
		}
		parseRaw(out, func(name string, _ step) { inOutput(name) })
		fetched, made := parseReflog(out)
		for _, commit := range append(fetched, made...) {
			inOutput(commit)
		}
	})
}
