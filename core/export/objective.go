package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/linear"
	"thalweg/core/study"
	"thalweg/core/syntax"
)

// objective defines f and grad, and hessian_times if the rule needs it.
func (w *script) objective() {
	switch problem := w.study.Problem.(type) {
	case *study.Formula:
		var values []string
		for _, v := range problem.Values {
			values = append(values, w.scalar(v))
		}
		w.formula(problem.Formula, w.tidyGradient(problem), values, func(tree *syntax.Node) *syntax.Node { return tree })
	case *study.Fit:
		w.fit(problem)
	case *study.System:
		w.system(problem.System)
	}
}

// tidyGradient returns the gradient as formulas, or nil if the run meets a kink, where they are 0/0 or take one side.
// A run lands exactly on one while its numbers are still round, or where it ends.
func (w *script) tidyGradient(f *study.Formula) []*syntax.Node {
	const early = 20
	trees, want := f.GradientTrees(w.study.Dim()), make([]float64, w.study.Dim())
	for k := range min(w.run.Steps(), early) + 1 {
		if k == early {
			k = w.run.Steps()
		}
		x, g := w.run.Iterate(k), expr.NewGraph()
		f.Objective().Gradient(x, want)
		slack := 1e-9 * max(descent.Norm(want), w.run.GradientNorms()[0])
		at := func(n *syntax.Node) (expr.Node, bool) {
			switch n.Kind {
			case syntax.Variable:
				return g.Const(x[n.Index]), true
			case syntax.Name:
				return g.Const(f.Values[slices.Index(f.Parameters, n.Text)]), true
			default:
				return expr.None, false
			}
		}
		for i, tree := range trees {
			if v, _ := g.Constant(g.Build(tree, at)); slack < math.Inf(1) && !(math.Abs(v-want[i]) <= slack) {
				return nil
			}
		}
	}
	return trees
}

// fit writes the loss of one row as a formula whose parameters are whole columns, and takes its mean.
func (w *script) fit(f *study.Fit) {
	names, values := []string{"observed"}, []string{fmt.Sprintf(w.vector, w.numbers(f.Y))}
	var resolve func(*syntax.Node) *syntax.Node
	resolve = func(n *syntax.Node) *syntax.Node {
		copied := *n
		copied.Args = nil
		for _, arg := range n.Args {
			copied.Args = append(copied.Args, resolve(arg))
		}
		if n.Kind != syntax.Name {
			return &copied
		}
		if copied.Index = slices.Index(f.Unknowns, n.Text); copied.Index >= 0 {
			copied.Kind = syntax.Variable
		} else if !slices.Contains(names[1:], n.Text) {
			value := fmt.Sprintf(w.vector, w.numbers(f.Column(n.Text)))
			if held := slices.Index(f.Held, n.Text); held >= 0 {
				value = w.scalar(f.Values[held])
			}
			names, values = append(names, n.Text), append(values, value)
		}
		return &copied
	}
	prediction := resolve(f.Tree)
	for slices.Contains(names[1:], names[0]) || slices.Contains(f.Unknowns, names[0]) {
		names[0] += "_"
	}
	observed := &syntax.Node{Kind: syntax.Name, Text: names[0]}
	loss := power(binary(prediction, '-', observed), number(2))
	if f.Logistic {
		loss = binary(call("softplus", prediction), '-', binary(observed, '*', prediction))
	}
	formula := &expr.Formula{Formula: &syntax.Formula{Tree: loss, Variables: f.Unknowns, Parameters: names}}
	w.formula(formula, formula.GradientTrees(len(f.Unknowns)), values, func(tree *syntax.Node) *syntax.Node { return call("mean", tree) })
}

// formula defines a function and its derivatives, each passed through finish. The values are the code of its parameters.
// Without trees for the gradient, it is written step by step.
func (w *script) formula(f *expr.Formula, gradient []*syntax.Node, values []string, finish func(*syntax.Node) *syntax.Node) {
	if w.run.Problem().Maximize {
		finish, w.definitions = negation, append(w.definitions, "# The goal is a maximum, so f is minus the function.")
	}
	dim := w.study.Dim()
	// A parameter is apart from a setting of the same name, and a variable hides only what f does not use.
	w.names.given = map[string]string{}
	var inputs []string
	for i, name := range f.Parameters {
		inputs = append(inputs, w.names.name(name))
		w.set(&w.definitions, inputs[i], values[i])
	}
	local := newNamer(inputs...)
	var unpack block
	for i := range dim {
		inputs = slices.Insert(inputs, i, local.name(w.study.Problem.Name(i)))
		w.set(&unpack, inputs[i], fmt.Sprintf(w.element, i+w.firstIndex))
	}
	index := func(n *syntax.Node) int {
		if n.Kind == syntax.Variable {
			return n.Index
		}
		return dim + slices.Index(f.Parameters, n.Text)
	}
	p := printer{Language: w.Language, leaf: func(n *syntax.Node) string { return inputs[index(n)] }}
	vector := func(p printer, trees []*syntax.Node) string {
		parts := make([]string, len(trees))
		for i, tree := range trees {
			parts[i] = p.value(finish(tree))
		}
		return fmt.Sprintf(w.vector, strings.Join(parts, ", "))
	}
	g := expr.NewGraph()
	root := g.Build(f.Tree, func(n *syntax.Node) (expr.Node, bool) {
		if n.Kind == syntax.Call {
			return expr.None, false
		}
		return g.Input(index(n)), true
	})
	// stepwise defines a function from the graph, for what has no tidy formula.
	stepwise := func(name, arguments string, roots []expr.Node, inputs []string) {
		lines, trees := w.linesOf(g, roots, inputs, local)
		w.define(name, arguments, slices.Concat(unpack, lines), vector(w.byText(), trees))
	}

	w.define("f", "point", unpack, p.value(finish(f.Tree)))
	if gradient != nil {
		w.define("grad", "point", unpack, vector(p, gradient))
	} else {
		stepwise("grad", "point", g.Gradient(root, dim), inputs)
	}
	switch {
	case w.needsHessian && w.run.Problem().F.Quadratic():
		w.include("hessian of a quadratic")
	case w.needsHessian:
		along := g.Inputs(len(inputs), dim)
		for i := range dim {
			inputs = append(inputs, fmt.Sprintf("along[%d]", i+w.firstIndex))
		}
		stepwise("hessian_times", "point, along", g.Along(g.Gradient(root, dim), along), inputs)
	}
}

// byText returns a printer for trees whose names are code already.
func (w *script) byText() printer {
	return printer{Language: w.Language, leaf: func(n *syntax.Node) string { return n.Text }}
}

// linesOf writes a graph's shared and deep nodes as assignments, and returns those with a tree for each root.
func (w *script) linesOf(g *expr.Graph, roots []expr.Node, inputs []string, names *namer) (lines block, results []*syntax.Node) {
	const deepest = 5
	nodes := g.Reach(roots...)
	uses, depth, trees := make([]int, g.Len()), make([]int, g.Len()), make([]*syntax.Node, g.Len())
	for _, n := range nodes {
		for _, arg := range g.Args(n) {
			uses[arg]++
		}
	}
	for _, n := range nodes {
		var args []*syntax.Node
		for _, arg := range g.Args(n) {
			args, depth[n] = append(args, trees[arg]), max(depth[n], depth[arg]+1)
		}
		if trees[n] = treeOf(g.Term(n), args, inputs); args != nil && (uses[n] > 1 || depth[n] > deepest) {
			name := names.name(fmt.Sprint("step", len(lines)+1))
			w.set(&lines, name, w.byText().value(trees[n]))
			trees[n], depth[n] = &syntax.Node{Kind: syntax.Name, Text: name}, 0
		}
	}
	for _, root := range roots {
		results = append(results, trees[root])
	}
	return lines, results
}

// treeOf returns a term as a tree, in which a mask is a condition.
func treeOf(t expr.Term, args []*syntax.Node, inputs []string) *syntax.Node {
	switch t.Op {
	case expr.OpConst:
		return number(t.Value())
	case expr.OpInput:
		return &syntax.Node{Kind: syntax.Name, Text: inputs[t.Input()]}
	case expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv:
		return binary(args[0], "+-*/"[t.Op-expr.OpAdd], args[1])
	case expr.OpNeg:
		return negation(args[0])
	case expr.OpChain:
		return call("if", call("and", args...), binary(args[0], '*', args[1]), number(0))
	case expr.OpXor: // With all bits set, which as a number is NaN.
		return call("not", args[slices.IndexFunc(args, func(a *syntax.Node) bool { return a.Kind != syntax.Number })])
	}
	if name, renamed := renamedOps[t.Op]; renamed {
		return call(name, args...)
	}
	return call(t.Op.String(), args...)
}

var renamedOps = map[expr.Op]string{expr.OpLess: "lt", expr.OpLessEqual: "le", expr.OpEqual: "eq", expr.OpAnd: "and", expr.OpOr: "or", expr.OpSelect: "if"}

func (w *script) system(s *linear.System) {
	_, columns := s.Matrix().Dims()
	var written []string
	for row := range slices.Chunk(s.Matrix().Dense(), columns) {
		written = append(written, fmt.Sprintf(w.matrixRow, w.numbers(row)))
	}
	w.set(&w.definitions, "A", fmt.Sprintf(w.matrix, strings.Join(written, ",\n"+w.indent)))
	w.set(&w.definitions, "b", fmt.Sprintf(w.vector, w.numbers(s.B())))
	times := func(matrix, v string) string { return fmt.Sprintf(w.times, matrix, v) }
	residual := times("A", "x") + " - b"
	value, gradient, hessian := "dot(x, "+times("A", "x")+") / 2 - dot(b, x)", residual, times("A", "p")
	if s.LeastSquares() {
		back := fmt.Sprintf(w.transposed, "A")
		value, gradient, hessian = "dot("+residual+", "+residual+") / 2", times(back, "("+residual+")"), times(back, "("+hessian+")")
	}
	form := "%s"
	if w.study.Scene.Form == "double" {
		form = "2 * (%s)"
	}
	value = fmt.Sprintf(form, value)
	if raised := s.Value(make([]float64, columns)); raised != 0 && !s.LeastSquares() {
		value += " + " + w.number(raised)
	}
	w.define("f", "x", nil, value)
	w.define("grad", "x", nil, fmt.Sprintf(form, gradient))
	if w.needsHessian {
		w.define("hessian_times", "x, p", nil, fmt.Sprintf(form, hessian))
	}
}
