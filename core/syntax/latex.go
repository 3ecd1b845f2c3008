package syntax

import "strings"

// The LaTeX commands that change only the look.
const (
	texSpaces = `, ; : ! > quad qquad enspace thinspace displaystyle textstyle scriptstyle limits nolimits
		rm it bf nonumber notag ( ) [ ]`
	texSizes = `left right mleft mright big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr`
	texFonts = `mathrm mathit mathbf mathsf mathcal mathnormal boldsymbol bm vec operatorname mathop
		text textrm textit textnormal mbox boxed`
)

// texSymbols gives the meaning of the commands that are operators.
var texSymbols = [...][2]string{
	{"*", "cdot times ast cdotp odot"}, {"/", "div slash"}, {"%", "bmod mod %"},
	{"<=", "le leq leqslant"}, {">=", "ge geq geqslant"}, {"<", "lt"}, {">", "gt"}, {"!=", "ne neq"},
	{"and", "land wedge"}, {"or", "lor vee"}, {"not", "lnot neg"},
	{"=", "coloneqq gets leftarrow"}, {"->", "to mapsto longmapsto rightarrow"}, {":", "colon"},
	{"frac", "frac dfrac tfrac cfrac nicefrac sfrac"}, {"over", "over"}, {"sqrt", "sqrt"},
	{"|", "vert mid"}, {"‖", "| Vert"}, {"∇", "nabla"},
}

// texBrackets gives each pair's name, and the commands that open and close it.
var texBrackets = [...][3]string{
	{`\{`, "{ lbrace", "} rbrace"}, {"[", "lbrack", "rbrack"}, {"|", "lvert", "rvert"}, {"‖", "lVert", "rVert"},
	{"⌊", "lfloor", "rfloor"}, {"⌈", "lceil", "rceil"},
}

// texState is what the scanner remembers of LaTeX.
type texState struct {
	used         bool     // The text has a backslash.
	depth        int      // Brackets open.
	fonts        []int    // The depths of the open braces that make no token, as in \mathrm{e}.
	pending      []int    // The depth of each argument still owed to a \frac or a \sqrt.
	environments []string // Those begun and not ended.
}

// note follows the tokens, to know where an argument is due: \frac12 has two.
func (t *texState) note(kind tokenKind, text string) {
	if t.wantsArgument() && text != "[" {
		t.pending = t.pending[:len(t.pending)-1]
	}
	switch {
	case kind == tOpen:
		t.depth++
	case kind == tClose:
		t.depth--
	case kind == tSymbol && text == "frac":
		t.pending = append(t.pending, t.depth, t.depth)
	case kind == tSymbol && text == "sqrt":
		t.pending = append(t.pending, t.depth)
	}
}

func (t *texState) wantsArgument() bool {
	return len(t.pending) > 0 && t.pending[len(t.pending)-1] == t.depth
}

// closesFont reports whether a closing brace here ends a font's braces, and if so leaves them.
func (t *texState) closesFont() bool {
	n := len(t.fonts) - 1
	if n < 0 || t.fonts[n] != t.depth {
		return false
	}
	t.fonts = t.fonts[:n]
	return true
}

func (t *texState) inside() bool   { return len(t.environments) > 0 }
func (t *texState) aligning() bool { return t.inside() && !t.inCases() }
func (t *texState) inCases() bool {
	return t.inside() && among(t.environments[len(t.environments)-1], "cases dcases array matrix")
}

// caseWord translates the words that stand in the rows of a piecewise definition.
func caseWord(word string) string {
	switch word = strings.ToLower(word); {
	case among(word, "if for when si pour lorsque om för då när"):
		return "if"
	case among(word, "otherwise else elsewhere sinon ailleurs annars"):
		return "else"
	case among(word, "et och"):
		return "and"
	case among(word, "ou eller"):
		return "or"
	}
	return ""
}

// wikipediaStart returns where to start reading. A formula copied from
// Wikipedia comes twice: flattened beyond use, then as {\displaystyle …}.
func wikipediaStart(src string) int {
	i := strings.Index(src, `{\displaystyle`)
	if i <= 0 || strings.ContainsAny(src[:i], `\$^`) || !strings.HasSuffix(strings.TrimRight(src, " \r\n.,"), "}") {
		return 0
	}
	flat := []rune(strings.TrimRightFunc(src[:i], isBlank))
	if len(flat) < 3 || strings.ContainsRune("=+-*/(", fold(flat[len(flat)-1])) {
		return 0
	}
	return i
}

// texMark reads the marks that mean something else in LaTeX.
func (s *scanner) texMark(r rune, next int) bool {
	switch {
	case r == '}' && s.tex.closesFont():
		s.pos = next
	case r == '&' && s.tex.inCases():
		s.emit(tSymbol, "&", next)
	case r == '{' && isLetter(s.char(next)):
		_, end := s.at(next)
		if _, ok := s.has(end, "}_"); !ok { // Equation editors write {x}_{1}.
			return false
		}
		s.tex.fonts, s.pos = append(s.tex.fonts, s.tex.depth), next
	default:
		return false
	}
	return true
}

// commandAt reads the name after the backslash at i: letters, or one other character.
func (s *scanner) commandAt(i int) (name string, end int) {
	_, i = s.at(i)
	if name, end = s.run(i, isLatin); name == "" {
		_, end = s.at(i)
		name = s.src[i:end]
	}
	return name, end
}

// bracedWord reads {word}, {\text{word}} or {\rm word} at i.
func (s *scanner) bracedWord(i int) (word string, end int) {
	braces := 0
	for range 4 {
		if r, next := s.at(i); r == '{' {
			braces, i = braces+1, s.pastBlanks(next)
		} else if name, next := s.commandAt(i); r == '\\' && (name == "rm" || among(name, texFonts)) {
			i = s.pastBlanks(next)
		}
	}
	word, end = s.run(i, func(r rune) bool { return isWordChar(r) || r == '*' })
	ok := braces > 0
	for ; braces > 0 && ok; braces-- {
		end, ok = s.has(s.pastBlanks(end), "}")
	}
	if word = strings.TrimSuffix(word, "*"); !ok || strings.Contains(word, "*") {
		return "", 0
	}
	return word, end
}

// skipBraces returns the offset after the plain {…} at i, or i.
func (s *scanner) skipBraces(i int) int {
	if next, ok := s.has(s.pastBlanks(i), "{"); ok {
		_, i = s.run(next, func(r rune) bool { return r != '}' })
		_, i = s.at(i)
	}
	return i
}

func (s *scanner) command() {
	name, end := s.commandAt(s.pos)
	switch {
	case name == `\` && s.tex.inCases():
		s.emit(tSymbol, `\\`, end)
	case name == `\` && isLatin(s.char(end)) && !s.tex.inside(): // Doubled inside a program's string.
		s.pos = end - 1
	case name == `\`, strings.TrimFunc(name, isBlank) == "", among(name, texSpaces):
		if name == "\r" {
			end = s.pastBlanks(end)
		}
		s.pos, s.space = end, true
	case among(name, "label tag hspace color"):
		s.pos, s.space = s.skipBraces(end), true
	case among(name, texSizes):
		s.sizedBracket(name, s.pastBlanks(end))
	case among(name, texFonts):
		s.pos = s.pastBlanks(end)
		if next, ok := s.has(s.pos, "{"); ok {
			s.tex.fonts, s.pos = append(s.tex.fonts, s.tex.depth), next
		}
	case name == "begin", name == "end":
		s.environment(name == "begin", end)
	default:
		s.texToken(name, end)
	}
}

func (s *scanner) texToken(name string, end int) {
	for _, symbol := range texSymbols {
		if among(name, symbol[1]) {
			s.emit(tSymbol, symbol[0], end)
			return
		}
	}
	for _, pair := range texBrackets {
		if among(name, pair[1]) {
			s.emit(tOpen, pair[0], end)
			return
		}
		if among(name, pair[2]) {
			s.emit(tClose, pair[0], end)
			return
		}
	}
	if r := greekLetter(strings.TrimPrefix(name, "var")); r != 0 {
		name = string(r)
	} else if word, after := s.bracedWord(end); name == "hat" && word != "" {
		s.emit(tWord, word+"hat", after)
		return
	}
	argument := s.tex.wantsArgument()
	s.emit(tWord, name, end).command = true
	if !argument {
		s.attachSubscript()
	}
}

// sizedBracket reads what follows \left or \right. Only there does a bar say which way it faces.
func (s *scanner) sizedBracket(size string, i int) {
	r, end := s.at(i)
	bracket := string(r)
	if r == '\\' {
		switch bracket, end = s.commandAt(i); bracket {
		case "vert":
			bracket = "|"
		case "|", "Vert":
			bracket = "‖"
		default:
			bracket = ""
		}
	}
	switch {
	case !among(bracket, "| ‖ ."):
		s.pos = i
	case strings.HasSuffix(size, "left"), strings.HasSuffix(size, "l"):
		s.emit(tOpen, bracket, end)
	case strings.HasSuffix(size, "right"), strings.HasSuffix(size, "r"):
		s.emit(tClose, bracket, end)
	default:
		s.pos = i
	}
}

func (s *scanner) environment(begin bool, i int) {
	name, end := s.bracedWord(s.pastBlanks(i))
	if !among(name, "cases dcases array matrix equation align aligned split gather multline math displaymath") {
		s.fail(Span{s.pos, max(i, end)}, `the environment "%s" cannot be read`, name).
			try(`write one formula, with \begin{cases} for its pieces`)
		return
	}
	if begin {
		s.tex.environments = append(s.tex.environments, name)
	}
	switch {
	case !s.tex.inCases():
		s.pos = end
	case begin && name == "array":
		s.emit(tOpen, "cases", s.skipBraces(end))
	case begin:
		s.emit(tOpen, "cases", end)
	default:
		s.emit(tClose, "cases", end)
	}
	if !begin && s.tex.inside() {
		s.tex.environments = s.tex.environments[:len(s.tex.environments)-1]
	}
}
