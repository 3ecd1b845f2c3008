package prose

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"thalweg/core/numeral"
	"thalweg/core/say"
)

const maxDepth = 20

// symbols gives the character of each command that stands for one.
var symbols = func() map[string]string {
	m := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(`alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ
		kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ phi ϕ varphi φ chi χ psi ψ omega ω
		Gamma Γ Delta Δ Theta Θ Lambda Λ Sigma Σ Phi Φ Omega Ω le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ in ∈ pm ±
		cdot ⋅ times × nabla ∇ partial ∂ infty ∞ to → leftarrow ← gets ← top ⊤ sum ∑ dots … ldots … langle ⟨ rangle ⟩ | ‖ { { } }`), 2) {
		m[pair[0]] = pair[1]
	}
	return m
}()

var functions = strings.Fields("sin cos tan exp log ln min max lim arg det")

// A setter turns LaTeX into MathML. After a fault it sees only the end of the text, and so unwinds.
type setter struct {
	rest  string
	quote Quoter
	depth int
	// operand says that a term has just ended, so that a sign is between two.
	operand bool
	// listEnd is what is left of the text after the list of numbers being read, whose commas separate.
	listEnd int
	err     error
}

func typeset(latex string, quote Quoter) (string, error) {
	s := setter{rest: latex, quote: quote, listEnd: len(latex)}
	markup := s.row("}")
	if s.rest != "" {
		s.fail(say.Errorf(`the closing bracket "%s" has no opening bracket`, "}"))
	}
	return markup, s.err
}

func (s *setter) fail(err error) {
	if s.rest = ""; s.err == nil {
		s.err = err
	}
}

func (s *setter) accept(text string) (found bool) {
	s.rest, found = strings.CutPrefix(strings.TrimLeft(s.rest, " "), text)
	return found
}

// row reads up to one of the closing marks, or to the end.
func (s *setter) row(closing string) string {
	var b strings.Builder
	for s.accept("") && s.rest != "" && strings.IndexByte(closing, s.rest[0]) < 0 {
		b.WriteString(s.scripted())
	}
	return b.String()
}

// scripted reads an atom with its subscript and its exponent or prime.
func (s *setter) scripted() string {
	base := s.atom(false)
	var sub, sup string
	for {
		switch {
		case sub == "" && s.accept("_"):
			sub = s.argument()
		case sup == "" && s.accept("^"):
			sup = s.argument()
		case sub+sup == "" && strings.Count(base, "′") < 3 && (s.accept("'") || s.accept("′")):
			base = "<mrow>" + base + `<mo lspace="0.05em" rspace="0">′</mo></mrow>` // The glyph is raised already.
		case sub != "" && sup != "":
			return "<msubsup>" + base + sub + sup + "</msubsup>"
		case sub != "":
			return "<msub>" + base + sub + "</msub>"
		case sup != "":
			return "<msup>" + base + sup + "</msup>"
		default:
			return base
		}
	}
}

// argument reads a group, or else one character, as TeX does.
func (s *setter) argument() string {
	s.operand = false
	markup := s.atom(true)
	s.operand = true
	return markup
}

// atom reads exactly one element.
func (s *setter) atom(single bool) string {
	if s.depth++; s.depth > maxDepth {
		s.fail(say.Errorf("the text is nested more than %d levels deep", maxDepth))
	}
	defer func() { s.depth-- }()
	switch {
	case s.accept("[["):
		quote, rest, closed := strings.Cut(s.rest, "]]")
		if s.rest, s.operand = rest, true; !closed {
			s.fail(unclosed("[["))
			return ""
		}
		return leaf("mn", s.quote(quote))
	case s.accept("{"):
		markup := s.row("}")
		if !s.accept("}") {
			s.fail(unclosed("{"))
		}
		return "<mrow>" + markup + "</mrow>"
	case s.accept(`\`):
		return s.command()
	case s.rest == "" || s.rest[0] == '}':
		s.fail(say.Errorf("a value is missing here"))
		return ""
	case isDigit(s.rest[0]):
		return s.number(single)
	}
	r, size := utf8.DecodeRuneInString(s.rest)
	s.rest = s.rest[size:]
	return s.character(r)
}

// number reads one number. A comma between digits is part of it, unless a decimal point nearby shows that it separates: 1.5,2.
func (s *setter) number(single bool) string {
	digits := s.rest[:1]
	switch {
	case single:
	case len(s.rest) > s.listEnd:
		digits = digitsWith(s.rest, ".")
	default:
		if digits = digitsWith(s.rest, ".,"); strings.Contains(digits, ".") && !isGrouped(digits) {
			s.listEnd, digits = len(s.rest)-len(digits), digitsWith(s.rest, ".")
		}
	}
	s.rest, s.operand = s.rest[len(digits):], true
	return leaf("mn", numeral.Local(digits))
}

// digitsWith returns the digits that begin a text, with any of the marks between them.
func digitsWith(text, marks string) string {
	n := 1
	for n < len(text) && (isDigit(text[n]) || strings.IndexByte(marks, text[n]) >= 0 && n+1 < len(text) && isDigit(text[n+1])) {
		n++
	}
	return text[:n]
}

// isGrouped reports whether the commas of a number could mark its thousands: 1,200.5.
func isGrouped(number string) bool {
	whole, fraction, _ := strings.Cut(number, ".")
	return !strings.Contains(fraction, ",") && !slices.ContainsFunc(strings.Split(whole, ",")[1:], func(group string) bool { return len(group) != 3 })
}

func (s *setter) character(r rune) string {
	text, between := string(r), s.operand
	s.operand = unicode.IsLetter(r) || strings.ContainsRune(")]⟩|‖∞…°", r)
	switch {
	case unicode.IsLetter(r):
		return leaf("mi", text)
	case strings.ContainsRune("∇∂∞⊤…°", r):
		return leaf(`mi mathvariant="normal"`, text)
	case r == ',':
		return leaf(`mo separator="true"`, strings.TrimRight(say.Current().Separator, " "))
	case r == '-':
		text = "−"
	}
	if strings.ContainsRune("()[]{}⟨⟩|‖/.", r) || !between && strings.ContainsRune("+-−±*", r) {
		return leaf(`mo stretchy="false" lspace="0" rspace="0"`, text)
	}
	return leaf("mo", text)
}

func (s *setter) command() string {
	n := len(s.rest) - len(strings.TrimLeftFunc(s.rest, func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }))
	if n == 0 {
		_, n = utf8.DecodeRuneInString(s.rest)
	}
	name := s.rest[:n]
	s.rest = s.rest[n:]
	switch name {
	case "frac":
		return "<mfrac>" + s.argument() + s.argument() + "</mfrac>"
	case "sqrt":
		return s.root()
	case "left", "right":
		if s.accept(".") { // No bracket on this side.
			return "<mrow></mrow>"
		}
		return s.atom(false)
	case ",", ";", " ":
		return `<mspace width="0.2em"/>`
	case "quad":
		return `<mspace width="1em"/>`
	case "text", "mathrm":
		opened := s.accept("{")
		text, rest, closed := strings.Cut(s.rest, "}")
		if s.rest, s.operand = rest, true; !opened || !closed {
			s.fail(unclosed("{"))
		}
		return leaf("mtext", strings.ReplaceAll(text, " ", "\u00a0"))
	}
	if slices.Contains(functions, name) {
		s.operand = false
		return leaf(`mo lspace="0.17em" rspace="0.17em"`, name)
	}
	r, size := utf8.DecodeRuneInString(symbols[name])
	if size == 0 {
		s.fail(say.Errorf(`unknown command "\%s"`, name))
	}
	return s.character(r)
}

// root reads what follows \sqrt: a degree in square brackets, if there is one, and the argument.
func (s *setter) root() string {
	if s.accept(""); strings.HasPrefix(s.rest, "[[") || !s.accept("[") {
		return "<msqrt>" + s.argument() + "</msqrt>"
	}
	degree := s.row("]}")
	if !s.accept("]") {
		s.fail(unclosed("["))
	}
	return "<mroot>" + s.argument() + "<mrow>" + degree + "</mrow></mroot>"
}

func leaf(tag, text string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">" + html.EscapeString(text) + "</" + name + ">"
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
