package records

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/goalhost/goalhost/host/text"
)

const (
	letterVersion = 1
	maxLetter     = 1 << 20
)

// Inbox is where an agent whose sandbox can write only the project leaves
// things for the next hook. Whatever is read from it is only a claim.
type Inbox[T any] struct {
	root, dir string
}

// InboxOf returns a goal's inbox.
func InboxOf[T any](g Goal) Inbox[T] { return Inbox[T]{g.Root, g.private("inbox")} }

// Letter is one thing in an inbox. Err says why it could not be read.
type Letter[T any] struct {
	Name    string `json:"-"`
	Version int    `json:"version"`
	Content T      `json:"content"`
	Err     error  `json:"-"`
}

// Put leaves content in the inbox.
func (in Inbox[T]) Put(content T, now time.Time) error {
	data, err := json.Marshal(Letter[T]{Version: letterVersion, Content: content})
	if err != nil {
		return err
	}
	return write(in.root, filepath.Join(in.dir, fmt.Sprintf("%020d-%s.json", now.UnixNano(), rand.Text()[:6])), string(data))
}

// Letters returns what is in the inbox, oldest first.
func (in Inbox[T]) Letters() []Letter[T] {
	dir := filepath.Join(in.root, in.dir)
	entries, _ := os.ReadDir(dir)
	var letters []Letter[T]
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			continue
		}
		letter := Letter[T]{Name: entry.Name()}
		data, err := text.ReadFile(filepath.Join(dir, letter.Name), maxLetter)
		if err == nil {
			err = json.Unmarshal([]byte(data), &letter)
		}
		if err == nil && letter.Version != letterVersion {
			err = fmt.Errorf("its format is version %d", letter.Version)
		}
		letter.Err = err
		letters = append(letters, letter)
	}
	return letters
}

// Holds says whether a letter is still there.
func (in Inbox[T]) Holds(name string) bool {
	_, err := os.Lstat(filepath.Join(in.root, in.dir, name))
	return err == nil
}

// Discard removes a letter. Of several callers, it tells only one that it did.
func (in Inbox[T]) Discard(name string) bool {
	root, err := os.OpenRoot(in.root)
	if err != nil {
		return false
	}
	defer root.Close()
	return root.Remove(filepath.Join(in.dir, name)) == nil
}
