// Package lesson keeps what agents have learnt about a project, in a file that
// outlives goals and can be committed: one JSON object a line, so that
// branches merge.
package lesson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/host/text"
)

// File is where the lessons are, under the project's root.
const File = ".goalhost/lessons.jsonl"

const (
	version = 1
	// MaxText is the longest lesson, in bytes.
	MaxText = 2000
	maxFile = 8 << 20
)

// Lesson is one thing learnt.
type Lesson struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Text    string    `json:"text"`
	Tags    []string  `json:"tags,omitempty"`
	// Evidence is a record of what was run. goalhost never runs it from the file.
	Evidence string `json:"evidence,omitempty"`
	// Verified says that Evidence exited 0.
	Verified bool `json:"verified"`
}

// Tagged reports whether the lesson has a tag, in any letter case.
func (l Lesson) Tagged(tag string) bool {
	return slices.ContainsFunc(l.Tags, func(own string) bool { return strings.EqualFold(own, tag) })
}

// Add appends a lesson to the project's file.
func Add(project string, l Lesson) error {
	old, err := read(project)
	if err != nil {
		return err
	}
	var line bytes.Buffer
	if old != "" && !strings.HasSuffix(old, "\n") {
		line.WriteByte('\n')
	}
	l.Version = version
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // People review this file, and `&&` should read as that.
	if err := encoder.Encode(l); err != nil {
		return err
	}
	if len(old)+line.Len() > maxFile {
		return fmt.Errorf("%s would be over its limit of %d bytes; delete old lessons from it, or make this one shorter", File, maxFile)
	}
	return appendLine(project, line.Bytes())
}

func appendLine(project string, line []byte) error {
	root, err := os.OpenRoot(project)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(File), 0o755); err != nil {
		return err
	}
	f, err := root.OpenFile(File, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer f.Close()
	// Only a byte order mark of UTF-16 begins with one of these two bytes.
	first := make([]byte, 1)
	if n, _ := f.ReadAt(first, 0); n == 1 && first[0] >= 0xFE {
		return fmt.Errorf("%s is UTF-16, so a line cannot be added to it; save it as UTF-8", File)
	}
	_, err = f.Write(line)
	return errors.Join(err, f.Sync())
}

// Latest returns up to limit lessons that keep accepts, latest first, without
// repeats. With an error about a line come all the lessons that could be read.
func Latest(project string, limit int, keep func(Lesson) bool) ([]Lesson, error) {
	content, err := read(project)
	if err != nil {
		return nil, err
	}
	var lessons []Lesson
	type claim struct {
		text     string
		verified bool
	}
	seen := map[claim]bool{}
	for at, line := range slices.Backward(strings.Split(content, "\n")) {
		var l Lesson
		switch {
		case len(lessons) == limit:
			return lessons, err
		case strings.TrimSpace(line) == "":
		case json.Unmarshal([]byte(line), &l) != nil || l.Text == "":
			err = fmt.Errorf("%s:%d is not a lesson; mend or delete that line", File, at+1)
		case l.Version > version:
			err = fmt.Errorf("%s:%d was written by a newer goalhost; upgrade goalhost", File, at+1)
		case keep(l) && !seen[claim{l.Text, l.Verified}]:
			lessons, seen[claim{l.Text, l.Verified}] = append(lessons, l), true
		}
	}
	return lessons, err
}

func read(project string) (string, error) {
	content, err := text.ReadFile(filepath.Join(project, File), maxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return content, err
}
