package plugin

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goalhost/goalhost/sdk"
)

// TestProtocolReference keeps the page of fields true to the SDK's types and their comments.
func TestProtocolReference(t *testing.T) {
	r := reference{comments: sdkComments(t), types: []reflect.Type{reflect.TypeFor[sdk.Request](), reflect.TypeFor[sdk.Response]()}}
	r.page.WriteString("# The protocol's fields\n\nMade from the SDK's types. A field marked ? is left out when it is empty. [The protocol](../protocol.md) says how they are used.\n")
	for i := 0; i < len(r.types); i++ {
		r.writeTable(r.types[i])
	}
	golden(t, filepath.Join(protocolDir, "fields.md"), []byte(r.page.String()))
}

type reference struct {
	page strings.Builder
	// comments are keyed by "Type" or "Type.Field".
	comments map[string]string
	// types grows as the tables name more.
	types []reflect.Type
}

func (r *reference) writeTable(t reflect.Type) {
	fmt.Fprintf(&r.page, "\n## %s\n\n%s\n\n| Field | Type | Notes |\n|---|---|---|\n", t.Name(), r.comments[t.Name()])
	r.writeRows(t)
}

func (r *reference) writeRows(t reflect.Type) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous:
			r.writeRows(field.Type)
		case name != "-" && field.IsExported():
			optional := ""
			if options != "" {
				optional = "?"
			}
			fmt.Fprintf(&r.page, "| `%s`%s | %s | %s |\n", name, optional, r.typeName(field.Type), r.comments[t.Name()+"."+field.Name])
		}
	}
}

func (r *reference) typeName(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[json.RawMessage]():
		return "any JSON"
	case reflect.TypeFor[time.Time]():
		return "RFC 3339 time"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return r.typeName(t.Elem())
	case reflect.Slice:
		return "list of " + r.typeName(t.Elem())
	case reflect.Map:
		return "map of " + r.typeName(t.Elem())
	case reflect.Struct:
		if !slices.Contains(r.types, t) {
			r.types = append(r.types, t)
		}
		return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
	case reflect.String, reflect.Bool:
		return t.Kind().String()
	default:
		return "number"
	}
}

func sdkComments(t *testing.T) map[string]string {
	plain := strings.NewReplacer("\n", " ", "[", "", "]", "", "|", `\|`)
	comments := map[string]string{}
	note := func(key string, doc *ast.CommentGroup) { comments[key] = strings.TrimSpace(plain.Replace(doc.Text())) }
	names, err := fs.Glob(sdk.Source, "*.go")
	must(t, err)
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", "..", "sdk", name), nil, parser.ParseComments)
		must(t, err)
		var current string
		for node := range ast.Preorder(file) {
			if decl, ok := node.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
				current = decl.Specs[0].(*ast.TypeSpec).Name.Name
				note(current, decl.Doc)
			}
			if field, ok := node.(*ast.Field); ok && field.Doc != nil && len(field.Names) > 0 {
				note(current+"."+field.Names[0].Name, field.Doc)
			}
		}
	}
	return comments
}
