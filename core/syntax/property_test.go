package syntax_test

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"thalweg/core/expr"
	"thalweg/core/internal/reference"
	"thalweg/core/syntax"
)

// valueAt evaluates a tree, with every parameter at 1.
func valueAt(tree *syntax.Node, at []float64) float64 {
	g := expr.NewGraph()
	v, _ := g.Constant(g.Build(tree, func(n *syntax.Node) (expr.Node, bool) {
		if n.Kind == syntax.Variable {
			return g.Const(at[n.Index]), true
		}
		return g.Const(1), n.Kind == syntax.Name
	}))
	return v
}

func TestTypedFormulas(t *testing.T) {
	for _, c := range reference.Load[[]struct {
		Kind, F, Error string
		At, Gradient   []float64
		Value          float64
	}](t, "typed-formulas") {
		f, err := expr.Parse(c.F)
		if (err != nil) != (c.Error != "") {
			t.Errorf("%q: got error %v, want %q", c.F, err, c.Error)
		}
		if err != nil {
			continue
		}
		g := expr.NewGraph()
		root := f.Build(g, g.Inputs(0, 2), slices.Repeat([]expr.Node{g.Const(1)}, len(f.Parameters)))
		var got []float64
		for _, n := range g.Substitute(g, append(g.Gradient(root, 2), root), func(n expr.Node) expr.Node {
			if term := g.Term(n); term.Op == expr.OpInput {
				return g.Const(c.At[term.Input()])
			}
			return expr.None
		}) {
			v, _ := g.Constant(n)
			got = append(got, v)
		}
		if want := slices.Concat(c.Gradient, []float64{c.Value}); !reference.Close(got, want, 1e-12, 1e-14) {
			t.Errorf("%q: gradient and value are %v, want %v", c.F, got, want)
		}
	}
}

// randomTree builds a tree as code would: with negative numbers and without groups.
func randomTree(r *rand.Rand, depth int) *syntax.Node {
	if depth == 0 {
		if i := r.IntN(4); i < 2 {
			return &syntax.Node{Kind: syntax.Variable, Index: i, Text: "xy"[i : i+1]}
		}
		return &syntax.Node{Value: []float64{2, -3, 0.5, -0.25, 1e-7}[r.IntN(5)]}
	}
	n, count := &syntax.Node{Kind: syntax.Call}, 2
	switch r.IntN(7) {
	case 0:
		n.Kind, n.Ops, count = syntax.Sum, []byte{'+', "+-"[r.IntN(2)], "+-"[r.IntN(2)]}, 3
	case 1, 2:
		n.Kind, n.Ops, count = syntax.Product, []byte{'*', "*/ "[r.IntN(3)], "*/ "[r.IntN(3)]}, 3
	case 3:
		n.Kind, count = syntax.Negation, 1
	case 4:
		n.Kind = syntax.Power
	case 5:
		n.Text = []string{"lt", "ge", "log"}[r.IntN(3)]
	default:
		f := formulas.Functions[r.IntN(len(formulas.Functions))]
		n.Text, count = f.Name, f.MinArgs
	}
	for range count {
		n.Args = append(n.Args, randomTree(r, r.IntN(depth)))
	}
	return n
}

func TestTextParsesBackToTheSameValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		n := &syntax.Node{Kind: syntax.Group, Args: []*syntax.Node{randomTree(r, 4)}}
		checkMathML(t, n)
		f, err := formulas.Formula(syntax.Text(n))
		if err != nil {
			t.Fatalf("%s: %v", syntax.Text(n), err)
		}
		at := []float64{3 * r.Float64(), r.NormFloat64()}
		if got, want := valueAt(f.Tree, at), valueAt(n, at); got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
			t.Errorf("%s at %v is %v, want %v", syntax.Text(n), at, got, want)
		}
	}
}

// checkMathML checks that the markup is well formed, and that each element has the children it needs.
func checkMathML(t *testing.T, n *syntax.Node) {
	t.Helper()
	markup := syntax.MathML(n)
	children := []int{0}
	for d := xml.NewDecoder(strings.NewReader(markup)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			t.Fatalf("%s: %v", markup, err)
		}
		switch e := token.(type) {
		case xml.StartElement:
			children[len(children)-1]++
			children = append(children, 0)
		case xml.EndElement:
			pair := slices.Contains([]string{"mfrac", "msup", "msub", "mroot", "mover"}, e.Name.Local)
			if count := children[len(children)-1]; pair && count != 2 {
				t.Fatalf("%s: %s has %d children", markup, e.Name.Local, count)
			}
			children = children[:len(children)-1]
		}
	}
}

func checkSpan(t *testing.T, src string, s syntax.Span) {
	t.Helper()
	if s.Start < 0 || s.Start > s.End || s.End > len(src) {
		t.Fatalf("%q: span %v is out of range", src, s)
	}
}

func checkTree(t *testing.T, src string, n *syntax.Node) {
	t.Helper()
	checkSpan(t, src, n.Span)
	for _, a := range n.Args {
		checkTree(t, src, a)
	}
}

// refused reports whether there is an error, and checks it.
func refused(t *testing.T, src string, err error) bool {
	t.Helper()
	if e := new(syntax.Error); errors.As(err, &e) {
		checkSpan(t, src, e.Span)
	} else if err != nil {
		t.Fatalf("%q: error of type %T", src, err)
	}
	return err != nil
}

// pastLimit reports whether printing has taken a text past a limit, as spaces, brackets and locals written out can.
func pastLimit(err error) bool {
	return err != nil && (strings.Contains(err.Error(), "20,000") || strings.Contains(err.Error(), "200 levels"))
}

func checkFormula(t *testing.T, src string) {
	t.Helper()
	f, err := formulas.Formula(src)
	if refused(t, src, err) {
		return
	}
	checkTree(t, src, f.Tree)
	checkMathML(t, f.Tree)
	// A head can declare parameters of any name, which the printed text does not.
	again, err := (&syntax.Language{Functions: formulas.Functions, Names: f.Parameters}).Formula(f.String())
	if pastLimit(err) {
		return
	} else if err != nil {
		t.Fatalf("%q prints as %q: %v", src, f, err)
	}
	at := make([]float64, len(f.Variables))
	for i := range at {
		at[i] = 0.7 + float64(i)
	}
	if got, want := valueAt(again.Tree, at), valueAt(f.Tree, at); got != want && (!math.IsNaN(got) || !math.IsNaN(want)) {
		t.Fatalf("%q is %v, but prints as %q, which is %v", src, want, f, got)
	}
}

func checkProgram(t *testing.T, src string) {
	t.Helper()
	write := func(statements []syntax.Statement) (text string) {
		for _, s := range statements {
			text += s.Name + " = " + syntax.Text(s.Value) + "\n"
		}
		return text
	}
	statements, err := recurrences.Program(src)
	if refused(t, src, err) {
		return
	}
	for _, s := range statements {
		checkSpan(t, src, s.Span)
		checkTree(t, src, s.Value)
		checkMathML(t, s.Value)
	}
	if again, err := recurrences.Program(write(statements)); !pastLimit(err) && write(again) != write(statements) {
		t.Fatalf("%q prints as %q, and then as %q: %v", src, write(statements), write(again), err)
	}
}

func checkRule(t *testing.T, src string) {
	t.Helper()
	write := func(r *syntax.Rule) string {
		var args []string
		for _, a := range r.Args {
			checkSpan(t, src, a.Span)
			args = append(args, strings.TrimPrefix(a.Key+"="+a.Text, "=")+"\n;")
		}
		return r.Name + "( " + strings.Join(args, "") + ")" // Without the space, "(*" would open a comment.
	}
	r, err := syntax.ParseRule(src)
	if refused(t, src, err) {
		return
	}
	checkSpan(t, src, r.Span)
	src = write(r)
	if again, err := syntax.ParseRule(src); !pastLimit(err) && (err != nil || write(again) != src) {
		t.Fatalf("%q does not parse back: %v", src, err)
	}
}

func fuzz(f *testing.F, check func(*testing.T, string), seeds ...string) {
	for _, name := range seeds {
		for _, src := range fixtures(f, name) {
			f.Add(src)
		}
	}
	f.Fuzz(check)
}

func FuzzFormula(f *testing.F) { fuzz(f, checkFormula, "trees", "errors") }
func FuzzProgram(f *testing.F) { fuzz(f, checkProgram, "programs") }
func FuzzRule(f *testing.F)    { fuzz(f, checkRule, "rules") }

// Splicing the fixtures gives half-edited text, which random bytes seldom reach.
func TestSplicedFixtures(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	all := slices.Concat(fixtures(t, "trees"), fixtures(t, "errors"), fixtures(t, "programs"), fixtures(t, "rules"))
	for range 20000 {
		a, b := []rune(all[r.IntN(len(all))]), []rune(all[r.IntN(len(all))])
		i, j := r.IntN(len(a)+1), r.IntN(len(b))
		src := string(a[:i]) + string(b[j:min(len(b), j+r.IntN(8))]) + string(a[min(len(a), i+r.IntN(4)):])
		checkFormula(t, src)
		checkProgram(t, src)
		checkRule(t, src)
	}
}
