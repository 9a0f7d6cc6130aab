package judge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sashabaranov/go-openai"

	"github.com/goalhost/goalhost/plugins/gates/internal/excerpt"
	"github.com/goalhost/goalhost/plugins/paths"
)

// The bounds of a tool call, in bytes: its result, one line of that, and a file that is read.
const (
	maxResult = 24 << 10
	maxLine   = 2000
	maxFile   = 4 << 20
)

const verdictTool = "verdict"

func toolDefinitions() []openai.Tool {
	tool := func(name, description, schema string) openai.Tool {
		return openai.Tool{Type: openai.ToolTypeFunction, Function: &openai.FunctionDefinition{
			Name: name, Description: description, Parameters: json.RawMessage(schema),
		}}
	}
	return []openai.Tool{
		tool("list", `List a folder. Paths are relative to the checkout's root, which is ".".`,
			`{"type":"object","required":["path"],"properties":{"path":{"type":"string"}}}`),
		tool("read", "Read a text file, with line numbers. Give from_line to read on in a long one.",
			`{"type":"object","required":["path"],"properties":{"path":{"type":"string"},"from_line":{"type":"integer"}}}`),
		tool("search", "Find the lines that match a regular expression (RE2), in a file or under a folder.",
			`{"type":"object","required":["pattern"],"properties":{"pattern":{"type":"string"},"path":{"type":"string"}}}`),
		tool(verdictTool, "Give your verdict. Call this last, and alone.", verdictSchema),
	}
}

// project serves the model's tools from a view that is read-only and has nothing outside the checkout.
type project struct {
	files fs.FS
	root  string
}

// serve returns a call's result. A mistake is told to the model, which may try again.
func (p project) serve(ctx context.Context, call openai.FunctionCall) string {
	var args struct {
		Path, Pattern string
		FromLine      int `json:"from_line"`
	}
	if err := json.Unmarshal([]byte(cmp.Or(call.Arguments, "{}")), &args); err != nil {
		return "error: " + err.Error()
	}
	var out page
	name, err := p.locate(args.Path)
	switch {
	case err != nil:
	case call.Name == "list":
		err = p.list(&out, name)
	case call.Name == "read":
		err = p.read(&out, name, args.FromLine)
	case call.Name == "search":
		err = p.search(ctx, &out, name, args.Pattern)
	default:
		err = errors.New("the tools are list, read and search, and then verdict in a message of its own")
	}
	if err != nil && !errors.Is(err, errPageFull) {
		return "error: " + oneLine(err.Error())
	}
	return cmp.Or(out.String(), "(nothing)")
}

// locate turns the model's path into one of p.files.
func (p project) locate(name string) (string, error) {
	if relative, err := filepath.Rel(p.root, name); err == nil {
		name = relative
	}
	name = path.Clean(filepath.ToSlash(name))
	if !fs.ValidPath(name) {
		return "", errors.New("that path is outside the checkout")
	}
	return name, nil
}

func (p project) list(out *page, dir string) error {
	entries, err := fs.ReadDir(p.files, dir)
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if err := out.add(name); err != nil {
			return err
		}
	}
	return err
}

func (p project) read(out *page, name string, from int) error {
	lines, err := p.lines(name)
	for i := max(from, 1) - 1; i < len(lines) && err == nil; i++ {
		err = out.add(fmt.Sprintf("%d: %s", i+1, lines[i]))
	}
	return err
}

func (p project) search(ctx context.Context, out *page, top, pattern string) error {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	return fs.WalkDir(p.files, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == top && err != nil:
			return err
		case entry.IsDir() && name != top && (paths.Generated(entry.Name()) || name == ".goalhost/goals"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return ctx.Err()
		}
		// A file that cannot be shown has no lines.
		lines, _ := p.lines(name)
		for i, line := range lines {
			if wanted.MatchString(line) && out.add(fmt.Sprintf("%s:%d: %s", name, i+1, line)) != nil {
				return errPageFull
			}
		}
		return ctx.Err()
	})
}

func (p project) lines(name string) ([]string, error) {
	target, _ := fs.ReadLink(p.files, name) // "" unless it is a link
	if isPrivate(name) || isPrivate(target) {
		return nil, fmt.Errorf("%s may hold credentials, and is not shown", name)
	}
	if info, err := fs.Stat(p.files, name); err == nil && info.Size() > maxFile {
		return nil, fmt.Errorf("%s is over %d bytes", name, maxFile)
	}
	data, err := fs.ReadFile(p.files, name)
	if err != nil {
		return nil, err
	}
	if slices.Contains(data, 0) {
		return nil, fmt.Errorf("%s is not UTF-8 text", name)
	}
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), "\n"), nil
}

// isPrivate counts .git in, since a remote's URL can hold a token.
func isPrivate(name string) bool {
	return paths.HoldsKeys(name) || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
}

// page is a tool's result, which says where it was cut.
type page struct{ strings.Builder }

var errPageFull = errors.New("the page is full")

func (p *page) add(line string) error {
	if p.Len() >= maxResult {
		p.WriteString("(there is more: read on with from_line, or narrow the search)\n")
		return errPageFull
	}
	p.WriteString(excerpt.Clip(line, maxLine) + "\n")
	return nil
}
