// Package syntax reads formulas as people write them and typesets what it read.
//
// It knows notation and no mathematics: the caller's [Language] says which
// functions and names exist.
package syntax

import "sync"

// A Span is a stretch of source text, in byte offsets.
type Span struct{ Start, End int }

// Kind says what a [Node] is, and so which of its fields apply.
type Kind uint8

// The kinds of node. Sums and products are flat, so that a long formula is not a deep one.
const (
	Number   Kind = iota // Value, and Text as typed but with a decimal point.
	Constant             // Value, and Text "pi" or "e".
	Variable             // Coordinate Index, from 0, shown as Text.
	Name                 // Text: a parameter, or one of the language's names.
	Sum                  // Args, each after its sign in Ops: '+' or '-'. Ops[0] is '+'.
	Product              // Args, left to right, each after its Ops: '*', '/' or ' ' (side by side). Ops[0] is '*'.
	Negation             // Args[0].
	Power                // Args[0] to the power Args[1].
	Call                 // The function Text, by its canonical name, of Args.
	Group                // Args[0] in brackets that were typed.
	Tuple                // Args as the components of a vector. Typeset, never parsed.
)

// A Node is one piece of a formula, as typed.
//
// A local name in a function's body is replaced by its value, so one node may
// hang in several places.
//
// Bars, roots, comparisons, logic and piecewise forms are calls: abs, sqrt,
// lt, le, gt, ge, eq, ne, and, or, not, and if(condition, then, otherwise).
type Node struct {
	Kind Kind
	Span
	Text  string
	Value float64
	Index int
	Args  []*Node
	Ops   []byte

	// What the parser counts to bound a tree whose branches may be shared.
	below, height int
}

// A Function describes a callable name to the parser.
type Function struct {
	Name             string   // Canonical, in lower case.
	Aliases          []string // Other spellings, in lower case.
	MinArgs, MaxArgs int      // MaxArgs is negative where there is no bound.
	Inverse          string   // What sin^-1 means; empty where that notation is not used.
}

// A Language is the vocabulary in which a text is read.
type Language struct {
	Functions []Function
	// Names are words that stand for themselves and are never split into a
	// product of letters: a table's columns, or a recurrence's state.
	Names []string
	// NoVariables makes x, y, z and x1…xn names like any other.
	NoVariables bool

	// byName is made at the first parse, after which Functions must not change.
	byName map[string]*Function
	index  sync.Once
}

// A Formula is a parsed function of some variables.
type Formula struct {
	Source string
	Tree   *Node
	// Variables names each coordinate up to the last that the text uses or its
	// head declares: y² has the variables x and y.
	Variables []string
	// Parameters are the Name nodes that are not the language's, each once, in natural order.
	Parameters []string
}

// The limits of what is read. A text beyond one is refused with an error that names it.
const (
	MaxLength    = 20000 // Characters.
	MaxDepth     = 200   // Levels of nesting.
	MaxVariables = 100
)
