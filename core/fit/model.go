package fit

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/syntax"
)

// A Spec says what to fit to some data.
type Spec struct {
	// Model is a formula, perhaps under a head that names what is fitted. If it is empty, one is chosen.
	Model string
	// Target is the column to fit, or a formula in the columns. If it is empty, it is y.
	Target   string
	Logistic bool
}

// A Fault blames one part of a fit.
type Fault struct {
	Part string // "data", "model" or "target".
	Err  error
}

func (f *Fault) Error() string { return f.Err.Error() }

// Unwrap returns the cause.
func (f *Fault) Unwrap() error { return f.Err }

// A Model is a formula that predicts one column of some data from others.
type Model struct {
	Data     *Data
	Logistic bool
	// Text is the model as given or chosen, Tree its formula, and Target what it is fitted to.
	Text             string
	Tree, TargetTree *syntax.Node
	Target           string
	// Names are those in the formula that are no columns, in natural order.
	Names []string
	// Inputs name the columns that the formula uses, and X holds them. Y is what is fitted.
	Inputs []string
	X      [][]float64
	Y      []float64

	host    kernel.Host
	columns map[string]int // Places in X, by the name in the formula.
}

// NewModel reads a model of some data. Its error is a [*Fault].
func NewModel(host kernel.Host, d *Data, spec Spec) (*Model, error) {
	m := &Model{Data: d, Logistic: spec.Logistic, Text: spec.Model, host: host, columns: map[string]int{}}
	head, body := d.cutHead(spec.Model)
	m.Target = cmp.Or(head, spec.Target, "y")
	target, err := d.parse(m.Target)
	if err != nil || len(target.others) > 0 || len(target.columns) == 0 {
		return nil, &Fault{"target", say.Errorf("there is no column %.40q to fit: %s", m.Target, d.choices())}
	}
	fitted := slices.Sorted(maps.Values(target.columns))
	if strings.TrimSpace(spec.Model) == "" {
		m.Text = d.usualModel(fitted)
		body = m.Text
	}
	f, err := d.parse(body)
	if err == nil {
		err = check(f, target, d)
	}
	if err != nil {
		return nil, &Fault{"model", err}
	}
	used := slices.Compact(slices.Sorted(maps.Values(f.columns)))
	if err := d.load(slices.Compact(slices.Sorted(slices.Values(slices.Concat(used, fitted))))); err != nil {
		return nil, &Fault{"data", err}
	}
	m.Tree, m.TargetTree, m.Names = f.tree, target.tree, f.others
	for _, j := range used {
		m.Inputs, m.X = append(m.Inputs, d.Names[j]), append(m.X, d.columns[j])
	}
	for name, j := range f.columns {
		m.columns[name] = slices.Index(used, j)
	}
	if err := m.readTarget(target, fitted); err != nil {
		return nil, &Fault{"data", err}
	}
	return m, nil
}

// Column returns the values behind a name in the model's Tree, or nil if that is no column.
func (m *Model) Column(name string) []float64 {
	if i, ok := m.columns[name]; ok {
		return m.X[i]
	}
	return nil
}

func check(f, target *formula, d *Data) error {
	switch n := len(f.others); {
	case n == 0:
		return say.Errorf("the model has no unknown to fit: add a name that is not a column")
	case n > syntax.MaxVariables:
		return say.Errorf("a formula can have at most %d variables", syntax.MaxVariables)
	case n > 1 && len(f.columns) == 0:
		return say.Errorf("the model uses no column of the table: %s", d.choices())
	}
	for name, j := range f.columns {
		if target.tree.Kind == syntax.Name && j == target.columns[target.tree.Text] {
			return say.Errorf("%q is the column that is fitted, so the model cannot use it", name)
		}
	}
	return nil
}

// usualModel is that of a generated set, and otherwise a straight line in x or in the first other column.
func (d *Data) usualModel(fitted []int) string {
	if d.Set != nil && fitted[0] == 1 {
		return d.Set.Model
	}
	input := ""
	for j, name := range d.Names {
		if d.Numeric(j) && !slices.Contains(fitted, j) && (input == "" || strings.EqualFold(name, "x")) {
			input = name
		}
	}
	free := slices.DeleteFunc(strings.Fields("a b m k p q a1 a2"), func(name string) bool { return slices.Contains(d.Names, name) })
	if free = append(free, "slope", "offset"); input == "" {
		return free[0]
	}
	return free[0] + "*" + input + " + " + free[1]
}

// readTarget works out Y. Two classes may be labelled 0 and 1, or −1 and 1.
func (m *Model) readTarget(target *formula, fitted []int) error {
	g, columns := expr.NewGraph(), make([][]float64, len(fitted))
	for i, j := range fitted {
		columns[i] = m.Data.columns[j]
	}
	root := build(g, target.tree, func(name string) expr.Node { return g.Input(slices.Index(fitted, target.columns[name])) })
	m.Y = make([]float64, m.Data.Rows)
	kernel.Compile(nil, g, []expr.Node{root}, len(columns)).Run(len(m.Y), columns, nil, [][]float64{m.Y})
	other := 0.0
	if slices.Contains(m.Y, -1) && !slices.Contains(m.Y, 0) {
		other = -1
	}
	for i, y := range m.Y {
		switch {
		case m.Logistic && y != 1 && y != other:
			return say.Errorf("Row %d has %s = %s, but the logistic loss needs classes 0 and 1.", i+1, m.Target, numeral.Short(y))
		case m.Logistic:
			m.Y[i] = max(y, 0)
		case !(math.Abs(y) < 1e150):
			return say.Errorf("Row %d has %s = %s, which cannot be fitted.", i+1, m.Target, numeral.Short(y))
		}
	}
	return nil
}

func build(g *expr.Graph, tree *syntax.Node, named func(string) expr.Node) expr.Node {
	return g.Tame(g.Build(tree, func(n *syntax.Node) (expr.Node, bool) {
		if n.Kind != syntax.Name {
			return expr.None, false
		}
		return named(n.Text), true
	}))
}
