package strict

import (
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"
)

// lineOf returns the line of the key that comes nearest to path, or 0.
// It parses the source again, which only an error pays for.
func lineOf(source string, path Path) int {
	f := lineFinder{want: path, lengths: map[string]int{}}
	f.parser.Reset([]byte(source))
	var table Path
	for f.parser.NextExpression() {
		if node := f.parser.Expression(); node.Kind == unstable.KeyValue {
			f.visit(table, node)
		} else {
			table = f.enter(nil, node)
		}
	}
	return f.line
}

type lineFinder struct {
	parser unstable.Parser
	want   Path
	// lengths counts the entries so far of each [[list]].
	lengths map[string]int
	// depth is how many steps of want the key on line matches.
	depth, line int
}

// enter follows the dotted key of a header or an assignment.
func (f *lineFinder) enter(path Path, node *unstable.Node) Path {
	for keys := node.Key(); keys.Next(); {
		path = path.Add(string(keys.Node().Data))
		f.consider(path, keys.Node())
		id := fmt.Sprintf("%#v", path)
		if node.Kind == unstable.ArrayTable && keys.IsLast() {
			f.lengths[id]++
		}
		if length := f.lengths[id]; length > 0 {
			path = path.Add(length - 1)
			f.consider(path, keys.Node())
		}
	}
	return path
}

func (f *lineFinder) visit(path Path, node *unstable.Node) {
	if len(path) > len(f.want) {
		return
	}
	if node.Kind == unstable.KeyValue {
		f.visit(f.enter(path, node), node.Value())
		return
	}
	for i, children := 0, node.Children(); children.Next(); i++ {
		if node.Kind == unstable.Array {
			f.visit(path.Add(i), children.Node())
		} else {
			f.visit(path, children.Node())
		}
	}
}

func (f *lineFinder) consider(path Path, key *unstable.Node) {
	if len(path) > f.depth && len(path) <= len(f.want) && slices.Equal(path, f.want[:len(path)]) {
		f.depth, f.line = len(path), f.parser.Shape(key.Raw).Start.Line
	}
}
