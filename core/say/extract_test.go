//go:build !js

package say

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A program is the product's source, for every platform at once, with its own names resolved.
//
// A sentence is a constant that can reach [T] or [Later]. They are found by going
// backwards from those, through arguments, assignments, fields, tables and results.
type program struct {
	fset     *token.FileSet
	files    map[string][]*ast.File // By import path.
	packages map[string]*types.Package
	info     types.Info

	sources map[types.Object][]ast.Expr // What may flow into a variable, a field or a function's results.
	seen    map[any]bool
	found   map[string]token.Position
	glued   []token.Position // Where a sentence is made of pieces.
}

// A sentence is one to translate, and the package that first uses it.
type sentence struct{ text, pkg string }

func extract(t *testing.T) []sentence {
	t.Helper()
	p := &program{
		fset: token.NewFileSet(), files: map[string][]*ast.File{}, packages: map[string]*types.Package{},
		info:    types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		sources: map[types.Object][]ast.Expr{}, seen: map[any]bool{}, found: map[string]token.Position{},
	}
	for _, root := range []string{"../../app", "../../core"} {
		if err := filepath.WalkDir(root, p.read); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		_, _ = p.Import(name)
		for _, file := range p.files[name] {
			ast.Inspect(file, p.connect)
		}
	}
	for _, name := range []string{"T", "Later"} {
		p.follow(p.packages["thalweg/core/say"].Scope().Lookup(name).(*types.Func).Signature().Params().At(0))
	}
	for _, at := range p.glued {
		t.Errorf("%s: a sentence that is glued from pieces cannot be translated", at)
	}
	var list []sentence
	for _, text := range slices.SortedFunc(maps.Keys(p.found), func(a, b string) int { return byPlace(p.found[a], p.found[b]) }) {
		list = append(list, sentence{text, folder(p.found[text].Filename)})
	}
	return list
}

func folder(file string) string {
	return strings.TrimPrefix(path.Dir(filepath.ToSlash(file)), "../../")
}

func byPlace(a, b token.Position) int {
	return cmp.Or(cmp.Compare(folder(a.Filename), folder(b.Filename)), cmp.Compare(a.Filename, b.Filename), cmp.Compare(a.Offset, b.Offset))
}

func (p *program) read(name string, _ fs.DirEntry, err error) error {
	if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
		return err
	}
	file, err := parser.ParseFile(p.fset, name, nil, parser.SkipObjectResolution)
	p.files["thalweg/"+folder(name)] = append(p.files["thalweg/"+folder(name)], file)
	return err
}

// Import checks one of the product's packages. Any other is empty, and the errors that follow from that are ignored.
func (p *program) Import(name string) (*types.Package, error) {
	if p.packages[name] == nil && p.files[name] == nil {
		p.packages[name] = types.NewPackage(name, path.Base(strings.TrimSuffix(name, "/v2")))
		p.packages[name].MarkComplete()
	} else if p.packages[name] == nil {
		config := types.Config{Importer: p, Error: func(error) {}}
		p.packages[name], _ = config.Check(name, p.fset, p.files[name], &p.info)
	}
	return p.packages[name], nil
}

// object returns the variable, field or function that an expression is, or is an element of.
func (p *program) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return p.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return p.info.ObjectOf(e.Sel)
	case *ast.IndexExpr:
		return p.object(e.X)
	}
	return nil
}

func (p *program) flows(into types.Object, from ast.Expr) {
	p.sources[into] = append(p.sources[into], from)
}

// connect notes the flows of one node.
func (p *program) connect(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, value := range n.Rhs {
			p.flows(p.object(n.Lhs[i]), value)
		}
	case *ast.ValueSpec:
		for i, value := range n.Values {
			p.flows(p.object(n.Names[i]), value)
		}
	case *ast.RangeStmt:
		p.flows(p.object(n.Value), n.X)
	case *ast.FuncDecl:
		ast.Inspect(n, func(inner ast.Node) bool {
			if r, ok := inner.(*ast.ReturnStmt); ok && len(r.Results) > 0 {
				p.flows(p.object(n.Name), r.Results[0])
			}
			_, closure := inner.(*ast.FuncLit)
			return !closure
		})
	case *ast.CallExpr:
		if signature, ok := p.info.TypeOf(n.Fun).(*types.Signature); ok && signature.Params().Len() > 0 {
			for i, arg := range n.Args {
				p.flows(signature.Params().At(min(i, signature.Params().Len()-1)).Origin(), arg)
			}
		}
	case *ast.CompositeLit:
		fields := p.fields(n)
		for i, element := range n.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && fields != nil {
				p.flows(p.object(pair.Key), pair.Value)
			} else if fields != nil {
				p.flows(fields.Field(i), element)
			}
		}
	}
	return true
}

func (p *program) fields(literal *ast.CompositeLit) *types.Struct {
	t := p.info.TypeOf(literal)
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil {
		return nil
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

func (p *program) follow(o types.Object) {
	if p.seen[o] {
		return
	}
	p.seen[o] = true
	for _, e := range p.sources[o] {
		p.trace(e)
	}
	// Every constant of a type of the product's own, such as a family of rules, is a sentence if one is.
	if named, ok := o.Type().(*types.Named); ok && !p.seen[named] {
		p.seen[named] = true
		for e, tv := range p.info.Types {
			if tv.Value != nil && tv.Type == named {
				p.trace(e)
			}
		}
		for _, def := range p.info.Defs {
			if c, ok := def.(*types.Const); ok && c.Type() == named {
				p.add(c.Val(), c.Pos())
			}
		}
	}
}

func (p *program) trace(e ast.Expr) {
	if value := p.info.Types[e].Value; value != nil {
		p.add(value, e.Pos())
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		p.trace(e.X)
	case *ast.KeyValueExpr:
		p.trace(e.Value)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			p.trace(element)
		}
	case *ast.CallExpr:
		if p.info.Types[e.Fun].IsType() {
			p.trace(e.Args[0])
		} else if o := p.object(e.Fun); o == nil || o.Pkg() == nil || o.Pkg().Name() != "say" { // What say returns needs no more.
			p.trace(e.Fun)
		}
	case *ast.BinaryExpr:
		p.glued = append(p.glued, p.fset.Position(e.Pos()))
	default:
		if o := p.object(e); o != nil { // What comes from outside the product, such as a user's text, has no translation.
			p.follow(o)
		}
	}
}

var (
	verbs   = regexp.MustCompile(`%(\[\d+\])?[-+# 0-9.]*(\[\d+\])?[a-zA-Z%]`)
	letters = regexp.MustCompile(`\pL\pL|[:;?!%] `)
)

// add keeps a constant if it has a word, or a mark that languages space differently.
func (p *program) add(value constant.Value, pos token.Pos) {
	if value.Kind() != constant.String {
		return
	}
	text, at := constant.StringVal(value), p.fset.Position(pos)
	if first, known := p.found[text]; letters.MatchString(verbs.ReplaceAllString(text, "0")) && (!known || byPlace(at, first) < 0) {
		p.found[text] = at
	}
}
