package inspect

import (
	"maps"

	"thalweg/core/descent"
	"thalweg/core/recurrence"
	"thalweg/core/syntax"
)

// traced works through a recurrence's own text: each line as typed, with its names replaced by their values,
// and its result. Where a search goes on from the text's α, the move that the text proposes is left out.
func traced(program *recurrence.Program, s *descent.Step, searches bool) (equations []Equation) {
	values := maps.Clone(s.Trace.Inputs)
	for _, starts := range []bool{true, false} {
		for i, l := range program.Lines {
			if l.Initial != starts || l.Setting || searches && l.Name == "x" {
				continue
			}
			if result := s.Trace.Lines[i]; !l.Initial || s.K == 0 {
				name, formula := syntax.MathML(&syntax.Node{Kind: syntax.Name, Text: l.Name}), chosen(l.Value, values)
				equations = append(equations, equation(name, syntax.MathML(formula), syntax.MathML(filled(formula, values)), vector(result)))
			}
			values[l.Name] = s.Trace.Lines[i]
		}
	}
	return equations
}

// chosen returns a tree with each "if" whose condition is a plain number replaced by the branch that was taken.
func chosen(tree *syntax.Node, values map[string][]float64) *syntax.Node {
	return rewrite(tree, func(n *syntax.Node) *syntax.Node {
		if n.Kind != syntax.Call || n.Text != "if" || len(n.Args) != 3 {
			return n
		}
		numbers := map[string]float64{}
		for name, v := range values {
			if len(v) == 1 {
				numbers[name] = v[0]
			}
		}
		notPlain := func(m *syntax.Node) bool {
			return recurrence.IsReduction(m) || m.Kind == syntax.Name && len(values[m.Text]) != 1
		}
		switch {
		case recurrence.Find(n.Args[0], notPlain) != nil:
			return n
		case recurrence.Constant(n.Args[0], numbers) != 0:
			return n.Args[1]
		}
		return n.Args[2]
	})
}

// filled returns a tree with numbers in the place of names.
func filled(tree *syntax.Node, values map[string][]float64) *syntax.Node {
	return rewrite(tree, func(n *syntax.Node) *syntax.Node {
		switch {
		case n.Kind == syntax.Name && values[n.Text] != nil:
			return valueTree(values[n.Text])
		case n.Kind == syntax.Call && n.Text == "grad" && n.Args[0].Kind == syntax.Tuple:
			n.Args = n.Args[0].Args // ∇f(1, 2), with one pair of brackets.
		}
		return n
	})
}

// rewrite copies a tree from the leaves up, passing each copied node through change.
func rewrite(n *syntax.Node, change func(*syntax.Node) *syntax.Node) *syntax.Node {
	copied := *n
	copied.Args = make([]*syntax.Node, len(n.Args))
	for i, arg := range n.Args {
		copied.Args[i] = rewrite(arg, change)
	}
	return change(&copied)
}
