package descent

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/numeral"
	"thalweg/core/recurrence"
	"thalweg/core/say"
	"thalweg/core/syntax"
)

// Parse reads and checks a rule such as "bfgs(step=armijo(c1=0.1))". Its error is a
// *syntax.Error with a span into text, or a [*DefinitionError] that wraps one.
func (lib *Library) Parse(text string, scope Scope) (*Rule, error) {
	p := parser{lib, scope, text}
	return p.rule(syntax.Span{End: len(text)}, nil)
}

// A parser reads one text. All its spans are into that.
type parser struct {
	lib   *Library
	scope Scope
	src   string
}

func (p parser) text(at syntax.Span) string { return p.src[at.Start:at.End] }

func (p parser) blame(at syntax.Span, hint, format string, args ...any) error {
	return blame(p.src, at, hint, format, args...)
}

func within(outer, inner syntax.Span) syntax.Span {
	return syntax.Span{Start: outer.Start + inner.Start, End: outer.Start + inner.End}
}

// place moves an error about the text at a span to its place in the whole.
func (p parser) place(at syntax.Span, err error) error {
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return p.blame(within(at, e.Span), e.Hint, "%s", e.Msg)
	}
	return err
}

// suggest proposes the word nearest to typed, or else all of them.
func suggest(typed string, words []string) string {
	near := syntax.Nearest(typed, words)
	if i := slices.IndexFunc(words, func(w string) bool {
		return min(len(w), len(typed)) > 2 && (strings.Contains(plain(typed), plain(w)) || strings.Contains(plain(w), plain(typed)))
	}); near == "" && i >= 0 {
		near = words[i]
	}
	if near != "" {
		return say.F("did you mean %q?", near)
	}
	return say.F("choose from %s", strings.Join(words, ", "))
}

// rule reads the rule at a span: a whole one, or the value of the setting parent.
func (p parser) rule(at syntax.Span, parent *Setting) (*Rule, error) {
	read, err := syntax.ParseRule(p.text(at))
	if err != nil {
		return nil, p.place(at, err)
	}
	name := within(at, read.Span)
	if open := strings.IndexByte(p.text(name), '('); open > 0 {
		name.End = name.Start + open
	}
	r := &Rule{Text: p.text(at), on: p.scope.F, nested: parent != nil}
	if r.Entry, err = p.entry(read.Name, name, parent); err != nil {
		return nil, err
	}
	if !r.Entry.Suits(r.on) {
		return nil, p.blame(name, "", "%s", r.Entry.only.refusal(r.Entry.Name))
	}

	spans, err := p.match(r.Entry, read.Args, at)
	if err != nil {
		return nil, err
	}
	for _, s := range r.Entry.Settings {
		span, given := spans[s.Key]
		from := p
		switch {
		case !given:
			from = parser{p.lib, Scope{F: r.on}, s.DefaultFor(r.on)}
			span = syntax.Span{End: len(from.src)}
		case !s.Suits(r.on):
			return nil, p.blame(span, "", "%s", s.only.refusal(s.Key))
		case parent != nil && (s.isGradient() || s.only == needsSystem):
			return nil, p.blame(span, say.T("set it on the direction, beside step"), "a direction and its step share the setting %s", s.Key)
		}
		v, err := from.value(s, span)
		if err != nil {
			return nil, err
		}
		v.Given = given
		r.Values = append(r.Values, v)
	}
	if text := source(r); text != "" {
		if r.program, err = p.lib.compile(text); err != nil {
			return nil, err
		}
	}
	return r, p.check(r, name, spans)
}

// entry finds a name among those that may stand in this place.
func (p parser) entry(name string, at syntax.Span, parent *Setting) (*Entry, error) {
	var names []string
	options := catalogue
	if parent != nil {
		options = parent.Options()
	}
	for _, e := range options {
		if e.Suits(p.scope.F) {
			names = append(names, e.Name)
		}
	}
	if parent.isGradient() {
		if e := find(options, name); e != nil {
			return e, nil
		}
		return nil, p.blame(at, suggest(name, names), "unknown kind of gradient %q", name)
	}

	e, own := Lookup(name), slices.Sorted(maps.Keys(p.scope.Own))
	if i := slices.IndexFunc(own, func(o string) bool { return plain(o) == plain(name) }); i >= 0 {
		var err error
		if e, err = p.lib.Define(own[i], p.scope.Own[own[i]]); err != nil {
			return nil, err
		}
	}
	instead := say.T("use a step rule such as armijo, strong-wolfe or exact")
	switch {
	case e == nil:
		return nil, p.blame(at, suggest(name, append(names, own...)), "unknown rule %q", name)
	case parent == nil || e.Pairs:
		return e, nil
	case e.Family == Directions:
		return nil, p.blame(at, instead, "%s is a direction, not a step rule", e.Name)
	case e.Family == Schedules:
		return nil, p.blame(at, instead, "%s sizes a step along the gradient, and means nothing along another direction", e.Name)
	case e.Family == OwnRules:
		return nil, p.blame(at, say.T("make it move along p, as in x = x + alpha p"), "%s never uses the direction p", e.Name)
	}
	return nil, p.blame(at, say.T("run it on its own"), "%s chooses its own direction, so it cannot follow another", e.Name)
}

// match finds the setting that each argument is for, and returns where their values are, by key.
func (p parser) match(e *Entry, args []syntax.Argument, at syntax.Span) (map[string]syntax.Span, error) {
	var keys []string
	for _, s := range e.Settings {
		keys = append(keys, s.Key)
	}
	spans := map[string]syntax.Span{}
	for place, a := range args {
		span := within(at, a.Span)
		i := slices.Index(keys, a.Key)
		if i < 0 {
			i = slices.IndexFunc(e.Settings, func(s *Setting) bool {
				return plain(s.Key) == plain(a.Key) || s.name != "" && s.name == a.Key || a.Key != "" && s.Symbol == a.Key
			})
		}
		switch {
		case a.Key == "" && (place >= len(keys) || e.Settings[place].isGradient()):
			return nil, p.blame(span, "", "%s has no setting left for this value", e.Name)
		case a.Key == "" && place > 0 && slices.ContainsFunc(args[:place], func(b syntax.Argument) bool { return b.Key != "" }):
			return nil, p.blame(span, say.T("write key=value"), "after a named setting, every setting needs its name")
		case a.Key == "":
			i = place
		case i < 0:
			return nil, p.unknownKey(e, a.Key, keys, p.keyBefore(span))
		}
		if _, twice := spans[keys[i]]; twice {
			return nil, p.blame(span, "", "the setting %q is given twice", keys[i])
		}
		spans[keys[i]] = span
	}
	return spans, nil
}

// keyBefore is the span of the key whose value is at a span.
func (p parser) keyBefore(value syntax.Span) syntax.Span {
	before := strings.TrimRight(p.src[:value.Start], "= \t")
	after := strings.TrimLeft(before[strings.LastIndexAny(before, "(,;")+1:], " \t")
	return syntax.Span{Start: len(before) - len(after), End: len(before)}
}

func (p parser) unknownKey(e *Entry, key string, keys []string, at syntax.Span) error {
	hint := suggest(key, keys)
	if slices.Contains([]string{"lr", "eta", "gamma", "rate", "step", "stepsize", "learningrate"}, plain(key)) {
		if i := slices.IndexFunc(e.Settings, func(s *Setting) bool { return s.StepSize }); i >= 0 {
			hint = suggest(keys[i], keys)
		}
	}
	if e.Family == Directions && slices.Contains([]string{"c1", "c2", "alpha", "alpha0", "shrink"}, key) {
		hint = say.F("that belongs to its step rule, as in %s(step=armijo(c1=0.1))", e.Name)
	}
	if slices.Contains([]string{"batch", "batchsize", "size", "shuffle", "order"}, plain(key)) && slices.Contains(keys, "gradient") && needsRows.metBy(p.scope.F) {
		hint = say.F("write it as in %s", e.Name+"(gradient=batch(size=8, order=shuffled, decay=0.1))")
	}
	return p.blame(at, hint, "%s has no setting %q", e.Name, key)
}

func (p parser) value(s *Setting, at syntax.Span) (v Value, err error) {
	v = Value{Setting: s, Text: p.text(at), Number: math.NaN()}
	switch s.Kind {
	case NumberKind:
		if s.Default != Auto || plain(v.Text) != Auto {
			v.Number, err = p.number(s, at)
		}
	case ChoiceKind:
		v.Word, err = p.choice(s, at)
	case RuleKind:
		v.Rule, err = p.rule(at, s)
	case FormulaKind:
		v.model, v.readsL, err = p.model(at)
	}
	return v, err
}

func (p parser) choice(s *Setting, at syntax.Span) (string, error) {
	var names []string
	for _, c := range s.Choices {
		if word := plain(p.text(at)); word == plain(c.Name) || slices.Contains(c.aliases, word) {
			return c.Name, nil
		}
		names = append(names, c.Name)
	}
	return "", p.blame(at, suggest(p.text(at), names), "%s cannot be %q", s.Key, p.text(at))
}

var functions = expr.Functions()

// formula reads a formula in the scene's sliders and some more names.
func (p parser) formula(at syntax.Span, names []string, hint string) (*syntax.Node, error) {
	names = slices.AppendSeq(slices.Clone(names), maps.Keys(p.scope.Params))
	f, err := (&syntax.Language{Functions: functions, Names: names, NoVariables: true}).Formula(p.text(at))
	if err != nil {
		return nil, p.place(at, err)
	}
	if n := recurrence.Find(f.Tree, func(n *syntax.Node) bool { return n.Kind == syntax.Name && !slices.Contains(names, n.Text) }); n != nil {
		return nil, p.blame(within(at, n.Span), hint, "unknown name %q", n.Text)
	}
	return f.Tree, nil
}

func (p parser) number(s *Setting, at syntax.Span) (float64, error) {
	tree, err := p.formula(at, nil, say.T("write a number, or a formula in the function's sliders"))
	if err != nil {
		return 0, err
	}
	switch v := recurrence.Constant(tree, p.scope.Params); {
	case s.Valid.Contains(v):
		return v, nil
	case !finite(v):
		return 0, p.blame(at, "", "%s has no finite value", s.Key)
	case s.Valid.Whole && v != math.Floor(v):
		return 0, p.blame(at, "", "%s must be a whole number", s.Key)
	case s.Key == "theta":
		return 0, p.blame(at, say.T("the angle is in radians: for 30° write 30*pi/180"),
			"theta must be less than a right angle, or the direction is not downhill")
	default:
		return 0, p.blame(at, "", "%s = %s is outside its range, %s", s.Key, numeral.Digits(v, 6), s.Valid.Describe(s.Key))
	}
}

// model compiles a formula for m(α).
func (p parser) model(at syntax.Span) (program *kernel.Program, readsL bool, err error) {
	tree, err := p.formula(at, modelNames, say.T("use alpha, L, g, p and the function's sliders"))
	if err != nil {
		return nil, false, err
	}
	g := expr.NewGraph()
	root := g.Build(tree, func(n *syntax.Node) (expr.Node, bool) {
		if n.Kind == syntax.Call {
			return expr.None, false
		}
		if i := slices.Index(modelNames, n.Text); i >= 0 {
			readsL = readsL || n.Text == "L"
			return g.Input(i), true
		}
		return g.Const(p.scope.Params[n.Text]), true
	})
	if !slices.Contains(g.Reach(root), g.Input(0)) {
		return nil, false, p.blame(at, say.T("use alpha in it, as in m=7*alpha"), "m must grow with the step, or there is no best one")
	}
	return kernel.Compile(p.lib.host, g, []expr.Node{root}, 0), readsL, nil
}

// check looks for settings that are valid alone and senseless together.
func (p parser) check(r *Rule, name syntax.Span, spans map[string]syntax.Span) error {
	if c, enforced := r.Conditions(); enforced && r.StepRule() == r && c.Slope != AnySlope && c.C1 >= c.C2 {
		at, given := spans["c1"]
		if !given {
			at = spans["c2"]
		}
		c1, c2 := numeral.Apart(c.C1, c.C2)
		return p.blame(at, say.T("otherwise there may be no step that meets both conditions"), "c1 = %s must be below c2 = %s", c1, c2)
	}
	if r.Is("rotated") && p.scope.Dim == 1 {
		return p.blame(name, say.T("use a function of two variables or more"), "a line leaves no room to turn the gradient")
	}
	if r.nested {
		return nil
	}
	if err := r.checkProblem(); err != nil {
		return p.blame(name, "", "%s", err.Error())
	}
	return nil
}
