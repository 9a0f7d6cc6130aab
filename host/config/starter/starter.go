// Package starter writes a project's first config.
package starter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goalhost/goalhost/host/brief"
	"github.com/goalhost/goalhost/host/config"
	"github.com/goalhost/goalhost/host/text"
)

const (
	ignoreFile   = ".goalhost/.gitignore"
	loopDefaults = ".cursor/goal/defaults.json"
)

// Plan is what `init` would do.
type Plan struct {
	// Notes say what was found.
	Notes []string
	// Additions go at the end of their files, so that nothing of the user's is lost.
	Additions []Addition
	root      string
}

// Addition is text for a file that is named from the project's root.
type Addition struct{ File, Text string }

// New looks at the project at root, and writes nothing.
func New(root string) (Plan, error) {
	p := Plan{root: root}
	if _, err := os.Lstat(filepath.Join(root, config.ProjectFile)); err == nil {
		p.Notes = append(p.Notes, config.ProjectFile+" is already there, and stays as it is.")
	} else if err := p.addConfig(); err != nil {
		return p, err
	}
	return p, p.addIgnoreRules()
}

// HideLocalFile plans only the ignore rules, and only for a project that has a local config, which may hold keys.
func HideLocalFile(root string) (Plan, error) {
	p := Plan{root: root}
	if _, err := os.Lstat(filepath.Join(root, config.LocalFile)); err != nil {
		return p, nil //nolint:nilerr // There is nothing to hide.
	}
	return p, p.addIgnoreRules()
}

func (p *Plan) addConfig() error {
	taken, err := brief.ReadLoopDefaults(filepath.Join(p.root, loopDefaults))
	if err == nil {
		p.Notes = append(p.Notes, fmt.Sprintf("Took over %s and the limits from %s.", text.Count(len(taken.Verify), "command"), loopDefaults))
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	stacks := detect(os.DirFS(p.root))
	for _, s := range stacks {
		p.Notes = append(p.Notes, fmt.Sprintf("Found a %s project in %s", s.preset, strings.Replace(s.dirs[0]+"/", "./", "the root", 1)+"."))
		if len(s.dirs) > 1 {
			p.Notes = append(p.Notes, fmt.Sprintf("  The preset checks only that one; to check %s too, list them in `dir`, with commas.", text.Line(strings.Join(s.dirs[1:], ", "), 200)))
		}
	}
	if len(stacks)+len(taken.Verify) == 0 {
		p.Notes = append(p.Notes, "Found no Go, Node, Python or Rust project; add a gate to the config, or arm with --verify.")
	}
	p.Additions = append(p.Additions, Addition{config.ProjectFile, render(stacks, taken)})
	return nil
}

func (p *Plan) addIgnoreRules() error {
	const limit = 1 << 20
	existing, err := text.ReadFile(filepath.Join(p.root, ignoreFile), limit)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	rules := slices.DeleteFunc([]string{"/" + path.Base(config.LocalFile), "/goals/"}, func(rule string) bool {
		return slices.Contains(strings.Fields(existing), rule)
	})
	if len(rules) == 0 {
		return nil
	}
	if existing != "" && !strings.HasSuffix(existing, "\n") {
		rules = slices.Insert(rules, 0, "")
	}
	p.Additions = append(p.Additions, Addition{ignoreFile, strings.Join(rules, "\n") + "\n"})
	return nil
}

// Apply writes the additions, following no link out of the project.
func (p Plan) Apply() error {
	root, err := os.OpenRoot(p.root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, addition := range p.Additions {
		if err := appendTo(root, addition); err != nil {
			return fmt.Errorf("cannot write %s (%w); make .goalhost a folder that you can write", addition.File, err)
		}
	}
	return nil
}

func appendTo(root *os.Root, addition Addition) error {
	if err := root.MkdirAll(path.Dir(addition.File), 0o755); err != nil {
		return err
	}
	file, err := root.OpenFile(addition.File, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(addition.Text)
	return errors.Join(err, file.Close())
}
