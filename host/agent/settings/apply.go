package settings

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
)

// Apply carries out a plan, and updates each edit to what was really done. Under
// a lock it reads each file again and redoes the change, so that nothing written
// since the planning is lost.
func (j Journal) Apply(plan Plan) error {
	if len(plan) == 0 {
		return nil
	}
	if err := os.MkdirAll(j.Dir, 0o700); err != nil {
		return j.unwritable(err)
	}
	lock := flock.New(filepath.Join(j.Dir, "lock"))
	if err := lock.Lock(); err != nil {
		return j.unwritable(err)
	}
	defer lock.Close()

	all, err := j.load()
	if err != nil {
		return err
	}
	for i := range plan {
		if err := j.apply(&plan[i], &all); err != nil {
			return err
		}
	}
	return j.save(all)
}

func (j Journal) apply(e *Edit, all *records) (err error) {
	if e.Before, err = Read(e.Path); err != nil {
		return err
	}
	if e.After, err = e.apply(e.Before); err != nil {
		return err
	}
	if e.Changes() {
		if err := j.replace(e, all); err != nil {
			return err
		}
	}
	if e.Settles != nil {
		all.Loans = slices.DeleteFunc(all.Loans, e.Settles.same)
	}
	return nil
}

// replace writes the backup and the journal before the file, so that a kill at
// any moment leaves nothing that cannot be taken back.
func (j Journal) replace(e *Edit, all *records) (err error) {
	path := target(e.Path)
	if e.Before.Exists {
		if e.Backup, err = j.backUp(path, e.Before.Text); err != nil {
			return err
		}
	}
	run := all.Files[path]
	if run.Written != digest(e.Before.Text) {
		run.Original = e.Backup
	} else if e.Undoes {
		e.After = e.original(run)
	}
	run.Written = digest(e.After.Text)
	all.Files[path] = run
	all.Folders = append(all.Folders, missingFolders(e.Path)...)
	if e.Lends != nil {
		all.lend(*e.Lends)
	}
	if err := j.save(*all); err != nil {
		return err
	}
	if e.After.Exists {
		err = write(path, e.After.Text, 0o755, 0o644)
	} else {
		delete(all.Files, path)
		err = all.remove(path, filepath.Dir(e.Path))
	}
	if err != nil {
		return fmt.Errorf("cannot change %s: %w; make its folder writable", e.Path, err)
	}
	return nil
}

// original returns the file from before goalhost's writes, if the edit's result says the same.
func (e Edit) original(run record) Content {
	var was Content
	if run.Original != "" {
		var err error
		if was, err = Read(run.Original); err != nil || !was.Exists {
			return e.After
		}
	}
	if e.Syntax != Text && maps.Equal(e.document(was).meaning(), e.document(e.After).meaning()) {
		return was
	}
	return e.After
}

// remove deletes a file, then the folders that goalhost made for it, as far as they are empty.
func (r *records) remove(path, dir string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	for ; slices.Contains(r.Folders, dir) && os.Remove(dir) == nil; dir = filepath.Dir(dir) {
		r.Folders = slices.DeleteFunc(r.Folders, func(made string) bool { return made == dir })
	}
	return nil
}

// meaning maps each setting to its value. Layout, empty containers and the format's version are none.
func (d *Document) meaning() map[string]string {
	values := map[string]string{}
	var collect func(key string, list []member)
	collect = func(key string, list []member) {
		for _, m := range list {
			if m.value.IsObject() || m.value.IsArray() {
				collect(key+"\x00"+m.name, members(m.value))
			} else if m.value.Raw != "null" && (key != "" || m.name != "version") {
				values[key+"\x00"+m.name] = m.value.Raw
			}
		}
	}
	collect("", members(d.Get()))
	return values
}
