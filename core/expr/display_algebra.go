package expr

import (
	"cmp"
	"math"
	"slices"

	"thalweg/core/syntax"
)

const (
	maxShown = 400     // Nodes of a gradient worth showing.
	maxWork  = 300_000 // Terms and nodes handled before giving up: some milliseconds.
)

// A sum is terms in the order they were written, no two alike. The nil sum is 0.
// Sums are never modified once made.
type sum []term

// A term is a number times powers of distinct atoms, in the order they are printed.
type term struct {
	coefficient float64
	factors     []factor
}

type factor struct {
	*atom
	exponent float64
}

// An atom is what the algebra does not look into: a name, a call, a bracket. Equal atoms are one.
type atom struct {
	tree     *syntax.Node
	rank     int
	variable int // The lowest index of a variable in it, which orders atoms of one rank.
	id       int
	inner    sum // What a bracket holds, or an exponential's argument.
}

// The order of factors in a product: 2πa·x(x + 1)·eˣ·sin(x).
const (
	rankConstant = iota
	rankParameter
	rankVariable
	rankBracket
	rankPower
	rankExponential
	rankCall
	rankCases
)

// An algebra collects like terms and like factors, and expands nothing that would grow.
type algebra struct {
	atoms     map[string]*atom
	work      int
	failed    bool // The result is too large, or has no notation.
	decimals  bool // The formula has 0.5 rather than 1/2.
	expCalled bool // The formula has exp(u) rather than eᵘ.
}

func (a *algebra) spend(work int) {
	a.work += work
	a.failed = a.failed || a.work > maxWork
}

func number(v float64) sum {
	if v == 0 {
		return nil
	}
	return sum{{coefficient: v}}
}

func (s sum) number() (float64, bool) {
	if len(s) == 1 && len(s[0].factors) == 0 {
		return s[0].coefficient, true
	}
	return 0, len(s) == 0
}

// lone returns the atom of a term that is a number times that atom, or nil.
func (t term) lone() *atom {
	if len(t.factors) == 1 && t.factors[0].exponent == 1 {
		return t.factors[0].atom
	}
	return nil
}

// lone returns the atom that s is, or nil.
func (s sum) lone() *atom {
	if len(s) == 1 && s[0].coefficient == 1 {
		return s[0].lone()
	}
	return nil
}

func scale(c float64, s sum) sum {
	if c == 1 {
		return s
	}
	var scaled sum
	for _, t := range s {
		if t.coefficient *= c; t.coefficient != 0 {
			scaled = append(scaled, t)
		}
	}
	return scaled
}

// plus adds two numbers, and takes what rounding leaves of a cancellation for 0.
func plus(a, b float64) float64 {
	if math.Abs(a+b) < 0x1p-50*math.Abs(a) {
		return 0
	}
	return a + b
}

func (a *algebra) intern(tree *syntax.Node, rank int, inner sum) sum {
	size := treeSize(tree)
	if a.spend(size); size > maxShown || a.failed {
		a.failed = true
		return number(1)
	}
	key := syntax.Text(tree)
	if a.atoms[key] == nil {
		a.atoms[key] = &atom{tree, rank, lowestVariable(tree), len(a.atoms), inner}
	}
	return sum{{1, []factor{{a.atoms[key], 1}}}}
}

func (a *algebra) add(s, t sum) sum {
	if s == nil || a.failed {
		return t
	}
	a.spend(len(s) * len(t))
	total := slices.Clone(s)
	for _, u := range t {
		i := slices.IndexFunc(total, func(v term) bool { return slices.Equal(u.factors, v.factors) })
		if i < 0 {
			total = append(total, u)
		} else if total[i].coefficient = plus(total[i].coefficient, u.coefficient); total[i].coefficient == 0 {
			total = slices.Delete(total, i, i+1)
		}
	}
	if len(total) == 0 {
		return nil
	}
	return total
}

// gather multiplies out the brackets that only a number multiplies, if that
// shortens the sum: 2(x + y) + 2(x − y) is 4x, but 200(y − x²) stays.
func (a *algebra) gather(s sum) sum {
	var open, needless sum // With every such bracket opened, and with only those that say nothing.
	count, whole := 0, true
	for _, t := range s {
		terms, kept := sum{t}, sum{t}
		if b := t.lone(); b != nil && b.rank == rankBracket {
			terms = scale(t.coefficient, b.inner)
			if math.Abs(t.coefficient) == 1 {
				kept = terms
			}
		}
		open, needless, count = a.add(open, terms), a.add(needless, kept), count+len(terms)
	}
	for _, t := range open {
		whole = whole && isWhole(t.coefficient)
	}
	if len(open) < count || whole && len(s) == 1 && !isWhole(s[0].coefficient) {
		return open
	}
	return needless
}

func isWhole(v float64) bool { return v == math.Round(v) }

// bracket returns s as one factor.
func (a *algebra) bracket(s sum) term {
	if s.lone() != nil {
		return s[0]
	}
	return a.intern(a.tree(s), rankBracket, s)[0]
}

func (a *algebra) asTerm(s sum) term {
	if len(s) == 1 {
		return s[0]
	}
	return a.bracket(s)
}

func (a *algebra) mul(s, t sum) sum {
	if s == nil || t == nil {
		return nil
	}
	for range 2 {
		if c, ok := s.number(); ok && math.Abs(c) == 1 {
			return scale(c, t)
		}
		s, t = t, s
	}
	u, v := a.asTerm(s), a.asTerm(t)
	return a.product(u.coefficient*v.coefficient, slices.Concat(u.factors, v.factors))
}

// product makes a term of factors in any order, which it may overwrite.
func (a *algebra) product(coefficient float64, factors []factor) sum {
	a.spend(1 + len(factors))
	slices.SortStableFunc(factors, func(f, g factor) int { return cmp.Or(f.rank-g.rank, f.variable-g.variable, f.id-g.id) })
	var merged []factor
	for _, f := range factors {
		if last := len(merged) - 1; last >= 0 && merged[last].atom == f.atom {
			merged[last].exponent = plus(merged[last].exponent, f.exponent)
		} else {
			merged = append(merged, f)
		}
	}
	merged = slices.DeleteFunc(merged, func(f factor) bool { return f.exponent == 0 })
	for i, f := range merged {
		if f.rank == rankBracket && len(f.inner) == 1 && isWhole(f.exponent) && !a.failed { // √2·√2 is 2.
			return a.mul(a.power(f.inner, f.exponent), a.product(coefficient, slices.Delete(merged, i, i+1)))
		}
	}
	if coefficient == 0 {
		return nil
	}
	return sum{{coefficient, merged}}
}

// power returns s to a constant power. Only a whole one goes into the factors: √(x²) is not x.
func (a *algebra) power(s sum, exponent float64) sum {
	c, constant := s.number()
	switch v := math.Pow(c, exponent); {
	case exponent == 0:
		return number(1)
	case exponent == 1:
		return s
	case constant && (isWhole(exponent) || isWhole(v)):
		return number(v)
	case isWhole(exponent):
		return a.raiseTerm(a.asTerm(s), exponent)
	}
	return a.raiseTerm(a.bracket(s), exponent)
}

func (a *algebra) raiseTerm(t term, exponent float64) sum {
	factors := slices.Clone(t.factors)
	for i := range factors {
		factors[i].exponent *= exponent
	}
	return a.product(math.Pow(t.coefficient, exponent), factors)
}

func (a *algebra) isE(s sum) bool {
	e := s.lone()
	return e != nil && e.tree.Kind == syntax.Constant && e.tree.Text == "e"
}

func (a *algebra) raise(base, exponent sum) sum {
	if c, ok := exponent.number(); ok {
		return a.power(base, c)
	}
	if a.isE(base) {
		return a.exp(exponent)
	}
	return a.intern(powerTree(a.tree(base), a.tree(a.gather(exponent))), rankPower, nil)
}

func (a *algebra) exp(s sum) sum { return a.intern(a.expTree(s), rankExponential, s) }

func (a *algebra) call(name string, args ...sum) sum {
	trees := make([]*syntax.Node, len(args))
	for i, s := range args {
		trees[i] = a.tree(s)
	}
	return a.intern(callTree(name, trees...), rankCall, nil)
}
