package recurrence

import (
	"maps"
	"math"
	"slices"

	"thalweg/core/expr"
	"thalweg/core/say"
	"thalweg/core/syntax"
)

// Bounds on a text, which keep an update quick.
const (
	maxLines = 100
	maxCuts  = 50
)

var (
	givens          = []string{"x", "g", "p", "f", "k"}
	vectorFunctions = []syntax.Function{
		{Name: "dot", MinArgs: 2, MaxArgs: 2},
		{Name: "norm", MinArgs: 1, MaxArgs: 1},
		{Name: "sum", MinArgs: 1, MaxArgs: 1},
		{Name: "grad", MinArgs: 1, MaxArgs: 1},
	}
	language = &syntax.Language{
		Functions:   append(expr.Functions(), vectorFunctions...),
		Names:       append([]string{"alpha"}, givens...),
		NoVariables: true,
	}
)

// names is what each name of a text is.
type names struct {
	assigned map[string]int // How often, start lines aside.
	started  map[string]bool
	settings map[string]bool
	states   []string
	vector   map[string]bool // As an update begins.
}

func (p *Program) blame(span syntax.Span, hint, format string, args ...any) error {
	err := syntax.Errorf(p.Source, span, format, args...)
	err.Hint = hint
	return err
}

// resolve sorts the names of p.Lines into settings and state, and vectors from numbers.
func (p *Program) resolve() (*names, error) {
	if len(p.Lines) > maxLines {
		return nil, p.blame(p.Lines[maxLines].Span, "", "a rule has at most %d lines", maxLines)
	}
	ns := &names{
		assigned: map[string]int{}, started: map[string]bool{}, settings: map[string]bool{},
		vector: map[string]bool{"x": true, "g": true, "p": true},
	}
	for _, pass := range []func(*names) error{p.countAssignments, p.findSettings, p.findStates, p.inferVectors, p.checkVectors} {
		if err := pass(ns); err != nil {
			return nil, err
		}
	}
	return ns, nil
}

func (p *Program) countAssignments(ns *names) error {
	for _, l := range p.Lines {
		switch {
		case l.Name == "f" || l.Name == "k" || l.Initial && slices.Contains(givens, l.Name):
			return p.blame(l.Span, say.T("choose another name"), "%s is given to the rule and cannot be set here", l.Name)
		case l.Initial && ns.started[l.Name]:
			return p.blame(l.Span, say.T("remove one of the two"), "%s already has a start", l.Name)
		case l.Initial:
			ns.started[l.Name] = true
		default:
			ns.assigned[l.Name]++
		}
	}
	if ns.assigned["x"] == 0 {
		return p.blame(syntax.Span{End: len(p.Source)}, say.T("end it with a line such as x = x - 0.1 g"), "the rule never changes x")
	}
	return nil
}

func (p *Program) findSettings(ns *names) error {
	for i := range p.Lines {
		l := &p.Lines[i]
		if l.Initial || ns.started[l.Name] || slices.Contains(givens, l.Name) ||
			Find(l.Value, func(n *syntax.Node) bool { return n.Kind == syntax.Name || IsReduction(n) }) != nil {
			continue
		}
		switch v := Constant(l.Value, nil); {
		case math.IsNaN(v) || math.IsInf(v, 0):
			return p.blame(l.Value.Span, "", "%s has no finite value", l.Name)
		case ns.assigned[l.Name] == 1:
			l.Setting, ns.settings[l.Name] = true, true
			p.Settings = append(p.Settings, Setting{l.Name, v, l.Comment, l.Value.Span})
		case v == 0 && !slices.ContainsFunc(p.Lines[:i], func(m Line) bool { return m.Name == l.Name }):
			return p.blame(l.Span, say.T("remove the line: state begins at 0"), "this would reset %s at every step", l.Name)
		}
	}
	return nil
}

func (p *Program) findStates(ns *names) error {
	set := map[string]bool{}
	known := func(name string) bool {
		return slices.Contains(givens, name) || ns.settings[name] || set[name] || slices.Contains(ns.states, name)
	}
	for _, l := range p.inOrder() {
		var err error
		Find(l.Value, func(n *syntax.Node) bool {
			switch {
			case l.Initial && n.Kind == syntax.Call && n.Text == "grad":
				err = p.blame(n.Span, say.T("use g, the gradient at the start"), "a start cannot call grad")
			case n.Kind != syntax.Name || known(n.Text):
			case ns.assigned[n.Text] == 0 && !ns.started[n.Text]:
				err = p.unknown(n)
			case l.Initial:
				err = p.blame(n.Span, say.T("use x, g, f, a setting or an earlier start"), "%s has no value yet at the start", n.Text)
			default:
				ns.states = append(ns.states, n.Text)
			}
			return err != nil
		})
		switch {
		case err != nil:
			return err
		case l.Initial:
			ns.states = append(ns.states, l.Name)
		default:
			set[l.Name] = true
		}
	}
	return nil
}

// inOrder lists the lines as they take effect: the starts, then all but the settings.
func (p *Program) inOrder() []*Line {
	var starts, rest []*Line
	for i := range p.Lines {
		if l := &p.Lines[i]; l.Initial {
			starts = append(starts, l)
		} else if !l.Setting {
			rest = append(rest, l)
		}
	}
	return append(starts, rest...)
}

func (p *Program) unknown(n *syntax.Node) error {
	var candidates []string
	for _, l := range p.Lines {
		candidates = append(candidates, l.Name)
	}
	hint := say.F("give it a value on a line of its own, such as %s = 0.1", n.Text)
	if near := syntax.Nearest(n.Text, candidates); near != "" {
		hint = say.F("did you mean %q?", near)
	}
	return p.blame(n.Span, hint, "unknown name %q", n.Text)
}

// inferVectors makes a state a vector if it ever ends an update as one.
func (p *Program) inferVectors(ns *names) error {
	for changed := true; changed; {
		changed = false
		vector := p.flow(ns, nil)
		for _, name := range ns.states {
			if vector[name] && !ns.vector[name] {
				ns.vector[name], changed = true, true
			}
		}
	}
	return nil
}

// flow follows one update, calling visit before each line, and returns which names end it as vectors.
// A state counts as one if its start is.
func (p *Program) flow(ns *names, visit func(l *Line, vector map[string]bool)) map[string]bool {
	vector, started := maps.Clone(ns.vector), map[string]bool{}
	for _, l := range p.inOrder() {
		l.Vector = isVector(l.Value, vector) || l.Initial && vector[l.Name]
		if visit != nil {
			visit(l, vector)
		}
		vector[l.Name] = l.Vector
		started[l.Name] = started[l.Name] || l.Initial && l.Vector
	}
	for name, is := range started {
		vector[name] = vector[name] || is
	}
	return vector
}

func isVector(n *syntax.Node, vector map[string]bool) bool {
	switch {
	case n.Kind == syntax.Name:
		return vector[n.Text]
	case IsReduction(n):
		return n.Text == "grad"
	}
	return slices.ContainsFunc(n.Args, func(arg *syntax.Node) bool { return isVector(arg, vector) })
}

func (p *Program) checkVectors(ns *names) (err error) {
	cuts := 0
	p.flow(ns, func(l *Line, vector map[string]bool) {
		switch {
		case err != nil:
			return
		case l.Name == "x" && !l.Vector:
			err = p.blame(l.Value.Span, say.T("move from x, as in x = x - 0.1 g"), "x must be a vector, and this is a number")
			return
		case l.Name == "alpha" && l.Vector:
			err = p.blame(l.Value.Span, say.T("use norm or dot, or give a step for each coordinate another name"),
				"alpha is the step size and must be a number, and this is a vector")
			return
		}
		Find(l.Value, func(n *syntax.Node) bool {
			if !IsReduction(n) {
				return false
			}
			if cuts++; cuts > maxCuts {
				err = p.blame(n.Span, "", "a rule may call dot, norm, sum and grad at most %d times", maxCuts)
			}
			for _, arg := range n.Args {
				if err == nil && !isVector(arg, vector) {
					err = p.blame(arg.Span, say.T("x, g and p are vectors"), "%s needs a vector, and this is a number", n.Text)
				}
			}
			return err != nil
		})
	})
	return err
}
