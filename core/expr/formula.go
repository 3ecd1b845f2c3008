package expr

import (
	"slices"

	"thalweg/core/syntax"
)

// A Formula is a function as the user wrote it.
type Formula struct{ *syntax.Formula }

var language = &syntax.Language{Functions: Functions()}

// Parse reads a function of x, y, z or x1…xn. Its error is a *syntax.Error.
func Parse(src string) (*Formula, error) {
	f, err := language.Formula(src)
	if err != nil {
		return nil, err
	}
	return &Formula{f}, nil
}

// Build adds the formula to g, guarded against overflow, with the given nodes
// for its variables and for its Parameters.
func (f *Formula) Build(g *Graph, variables, parameters []Node) Node {
	return g.Tame(g.Build(f.Tree, func(n *syntax.Node) (Node, bool) {
		if n.Kind == syntax.Variable {
			return variables[n.Index], true
		}
		if i := slices.Index(f.Parameters, n.Text); n.Kind == syntax.Name && i >= 0 {
			return parameters[i], true
		}
		return None, false
	}))
}
