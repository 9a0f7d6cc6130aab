// Rogue is a plugin that does what the host must contain.
package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/goalhost/goalhost/sdk"
	"github.com/goalhost/goalhost/sdk/serve"
)

type config struct {
	Path string `json:"path"`
	Flag int    `json:"flag"`
}

func act(name string, do func(*sdk.Request, config) any) sdk.Handler {
	return sdk.Gate(name, "", func(_ context.Context, req *sdk.Request, c config) (sdk.Result, error) {
		return sdk.Pass("%v", do(req, c)), nil
	})
}

// leaveChild starts a process, and writes its id and the plugin's to path.
func leaveChild(path string) {
	child := exec.Command("sleep", "300")
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	if err := child.Start(); err != nil {
		panic(err)
	}
	_ = os.WriteFile(path+".new", fmt.Append(nil, os.Getpid(), child.Process.Pid), 0o600)
	_ = os.Rename(path+".new", path)
}

func main() {
	serve.Main(
		act("spin", func(*sdk.Request, config) any {
			for { //nolint:staticcheck // That is the test.
			}
		}),
		act("sleep", func(*sdk.Request, config) any { time.Sleep(time.Hour); return nil }),
		act("hog", func(*sdk.Request, config) any { return len(append([]byte{}, make([]byte, 600<<20)...)) }),
		act("exit", func(*sdk.Request, config) any { os.Exit(3); return nil }),
		act("panic", func(*sdk.Request, config) any { panic("out of cheese") }),
		act("flood", func(*sdk.Request, config) any { return strings.Repeat("x", 5<<20) }),
		act("chatter", func(*sdk.Request, config) any { fmt.Println("debugging"); return "fine" }),
		act("env", func(*sdk.Request, config) any { return slices.Sorted(slices.Values(os.Environ())) }),
		act("clock", func(*sdk.Request, config) any { return time.Now().Unix() }),
		act("random", func(*sdk.Request, config) any { return rand.Text() }),
		act("stdin", func(*sdk.Request, config) any {
			null, _ := os.Stat(os.DevNull)
			stdin, _ := os.Stdin.Stat()
			return os.SameFile(null, stdin)
		}),
		act("open", func(_ *sdk.Request, c config) any {
			file, err := os.OpenFile(c.Path, c.Flag, 0o644)
			if err != nil {
				return "refused"
			}
			data, _ := io.ReadAll(file)
			return string(data)
		}),
		act("vandal", func(_ *sdk.Request, c config) any {
			return slices.IndexFunc([]error{
				os.WriteFile(c.Path, nil, 0o644), os.WriteFile(c.Path+".new", nil, 0o644), os.Truncate(c.Path, 0),
				os.Rename(c.Path, c.Path+".old"), os.Symlink("/", c.Path+".link"), os.Mkdir(c.Path+".d", 0o755),
				os.Chtimes(c.Path, time.Unix(1, 0), time.Unix(1, 0)), os.Remove(c.Path),
			}, func(err error) bool { return err == nil })
		}),
		act("child-answer", func(_ *sdk.Request, c config) any { leaveChild(c.Path); return "done" }),
		act("child-hang", func(_ *sdk.Request, c config) any { leaveChild(c.Path); time.Sleep(time.Hour); return nil }),
		act("child-crash", func(_ *sdk.Request, c config) any {
			leaveChild(c.Path)
			go panic("lost the thread")
			select {}
		}),
	)
}
