package export

import (
	_ "embed"
	"fmt"
	"strings"
)

// A Language is one in which a run can be written as a script. Its private fields are formats.
type Language struct {
	Name, Extension string

	assign, power, indent    string
	function, result, end    string // A definition's head, its last line, and what closes any block.
	loop, stop, print, count string // count is k as a whole number.
	vector, element          string // A list of numbers, and one of the point's, by index.
	firstIndex               int
	matrix, matrixRow, times string
	transposed               string
	restart, afresh, recent  string // What conjugate gradients and the non-monotone search need of the language.
	// real makes a number one of NumPy's, and point makes a whole literal a float. Python's own numbers
	// raise an error where the page has ∞ or NaN, and its integers outgrow what NumPy can take.
	real, point string
	// library is the prefix of the functions that are not in calls.
	library string
	// calls has the functions that the language lacks or spells differently, and the operators of logic.
	calls map[string]string
	// listings are named pieces of code, each under a line "== name".
	listings string
}

var (
	//go:embed listings/python.txt
	pythonListings string
	//go:embed listings/r.txt
	rListings string
)

// Python needs NumPy.
var Python = &Language{
	Name: "Python", Extension: "py",
	assign: "%s = %s", power: "**", indent: "    ",
	function: "def %s(%s):", result: "return %s",
	loop: "for k in np.arange(1.0, iters + 1):", stop: "if norm(g) < tol or not g.any():\n        break", print: "print(%s, *x)", count: "int(k)",
	vector: "np.array([%s], dtype=float)", element: "point[%d]",
	matrix: "np.array([\n    %s], dtype=float)", matrixRow: "[%s]", times: "%s @ %s", transposed: "%s.T",
	afresh:  "if (k - 1) % (2 * len(x)) == 0:\n        p = -g",
	restart: "if not dot(g, p) < 0:\n        p = -g",
	recent:  "(recent + [fx])[-memory:]",
	real:    "np.float64(%s)", point: ".0",
	library: "np.",
	calls: map[string]string{
		"pi": "np.pi", "e": "np.e", "nan": "np.nan", "inf": "np.inf", "none": "[]",
		"and": "(%s) & (%s)", "or": "(%s) | (%s)", "not": "np.logical_not(%s)", "if": "np.where(%s, %s, %s)",
		"min": "np.minimum(%s, %s)", "max": "np.maximum(%s, %s)", "bitand": "(np.int64(%s) & np.int64(%s))",
		"asin": "np.arcsin(%s)", "acos": "np.arccos(%s)", "atan": "np.arctan(%s)", "atan2": "np.arctan2(%s, %s)",
		"asinh": "np.arcsinh(%s)", "acosh": "np.arccosh(%s)", "atanh": "np.arctanh(%s)",
		"dot": "dot(%s, %s)", "norm": "norm(%s)", "grad": "grad(%s)",
	},
	listings: pythonListings,
}

// R needs no package.
var R = &Language{
	Name: "R", Extension: "R",
	assign: "%s <- %s", power: "^", indent: "  ",
	function: "%s <- function(%s) {", result: "%s", end: "}",
	loop: "for (k in seq_len(iters)) {", stop: "if (isTRUE(norm(g) < tol || all(g == 0))) break", print: `cat(%s, sprintf("%%.15g", x), "\n")`, count: "k",
	vector: "c(%s)", element: "point[%d]", firstIndex: 1,
	matrix: "rbind(\n  %s)", matrixRow: "c(%s)", times: "drop(%s %%*%% %s)", transposed: "t(%s)",
	afresh:  "if ((k - 1) %% (2 * length(x)) == 0) p <- -g",
	restart: "if (!isTRUE(dot(g, p) < 0)) p <- -g",
	recent:  "tail(c(recent, fx), memory)",
	real:    "%s",
	calls: map[string]string{
		"pi": "pi", "e": "exp(1)", "nan": "NaN", "inf": "Inf", "none": "c()",
		"and": "(%s) & (%s)", "or": "(%s) | (%s)", "not": "!(%s)", "if": "where(%s, %s, %s)",
		"min": "pmin(%s, %s)", "max": "pmax(%s, %s)", "bitand": "bitwAnd(%s, %s)",
		"ceil": "ceiling(%s)", "cbrt": "(sign(%[1]s) * abs(%[1]s)^(1/3))",
	},
	listings: rListings,
}

// listing returns a named piece of code, or nothing if the language has no need of it.
func (l *Language) listing(name string) string {
	_, rest, _ := strings.Cut(l.listings, "== "+name+"\n")
	code, _, _ := strings.Cut(rest, "\n== ")
	return strings.TrimSpace(code)
}

// call applies a function to arguments that are written already.
func (l *Language) call(name string, args ...string) string {
	format, special := l.calls[name]
	if !special {
		return l.library + name + "(" + strings.Join(args, ", ") + ")"
	}
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return fmt.Sprintf(format, values...)
}

// keywords are the words of both languages, and the functions that scripts call, which no user's name may hide.
const keywords = `False None True and as assert async await break class continue def del elif else except finally for from global
if import in is lambda nonlocal not or pass raise return try while with yield np dot norm range print int len min max abs sorted float
repeat function next TRUE FALSE NULL Inf NaN NA NA_integer_ NA_real_ NA_complex_ NA_character_ pi where point along f grad`

// A namer turns users' names into identifiers, each different from the others.
type namer struct {
	given map[string]string
	taken map[string]bool
}

func newNamer(reserved ...string) *namer {
	n := &namer{map[string]string{}, map[string]bool{}}
	for word := range strings.FieldsSeq(keywords + " " + strings.Join(reserved, " ")) {
		n.taken[word] = true
	}
	return n
}

func (n *namer) name(text string) string {
	if id, ok := n.given[text]; ok {
		return id
	}
	id := identifier(text)
	for n.taken[id] {
		id += "_"
	}
	n.given[text], n.taken[id] = id, true
	return id
}

// identifier spells a name in ASCII letters, digits and underscores, beginning with a letter.
func identifier(name string) string {
	letter := func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }
	id := strings.Map(func(r rune) rune {
		if letter(r) || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, spelling.Replace(name))
	if strings.IndexFunc(id, letter) != 0 {
		return "v" + id
	}
	return id
}

var spelling = strings.NewReplacer("α", "alpha", "β", "beta", "γ", "gamma", "δ", "delta", "ε", "epsilon", "η", "eta", "θ", "theta",
	"κ", "kappa", "λ", "lambda", "μ", "mu", "ρ", "rho", "σ", "sigma", "τ", "tau", "φ", "phi", "ω", "omega",
	"₀", "0", "₁", "1", "₂", "2", "₃", "3", "₄", "4", "₅", "5", "₆", "6", "₇", "7", "₈", "8", "₉", "9")
