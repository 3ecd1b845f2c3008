package fit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"thalweg/core/expr"
	"thalweg/core/say"
	"thalweg/core/syntax"
)

var (
	functions = expr.Functions()
	// A word, with the marks that would make it a command, a member of a library or a call.
	wordPattern = regexp.MustCompile(`([\\.]?)(\pL[\pL\d_]*)(\.\pL|\s*[(\[])?`)
	shortName   = regexp.MustCompile(`^\pL_?\d*`)
	// NIST ends each model with its error term.
	errorTerm = regexp.MustCompile(`\+\s*(?:e|ε)\s*$`)
	// Euler's number is raised to a power; a coefficient called e is not.
	coefficientE = regexp.MustCompile(`(?:^|[^\pL\d_.])e\s*(?:$|[-+/)x]|\*[^*])`)
	coefficientD = regexp.MustCompile(`(?:^|[^\pL\d_])d(?:$|[^\pL\d_]|x\b)`)
)

// A formula is a tree in a table's columns and in other names.
type formula struct {
	tree    *syntax.Node
	columns map[string]int // By the name that the tree uses.
	others  []string       // In natural order.
}

// parse reads a formula in which, unlike in a function, a word such as Vmax or slope is one name.
func (d *Data) parse(text string) (*formula, error) {
	names := slices.Clone(d.Names)
	for _, m := range wordPattern.FindAllStringSubmatch(text[:min(len(text), 4*syntax.MaxLength)], -1) {
		if word := m[2]; m[1] == "" && m[3] == "" && !slices.Contains(names, word) && d.standsAlone(word) {
			names = append(names, word)
		}
	}
	if coefficientD.MatchString(text) && coefficientE.MatchString(text) {
		names = append(names, "e")
	}
	read, err := (&syntax.Language{Functions: functions, Names: names, NoVariables: true}).Formula(text)
	if err != nil {
		return nil, err
	}
	f, spans := &formula{tree: read.Tree, columns: map[string]int{}}, map[string]syntax.Span{}
	findNames(read.Tree, map[*syntax.Node]bool{}, spans)
	for name := range spans {
		j := slices.Index(d.Names, name)
		if j < 0 && (len(name) > 1 || strings.ContainsAny(name, "xyXY")) {
			j = slices.IndexFunc(d.Names, func(c string) bool { _, used := spans[c]; return !used && strings.EqualFold(c, name) })
		}
		if j >= 0 {
			f.columns[name] = j
		} else {
			f.others = append(f.others, name)
		}
	}
	slices.SortFunc(f.others, naturalOrder)
	for _, name := range f.others {
		// Taken for an unknown, a column's misspelt name would give a fit that only looks right.
		if near := syntax.Nearest(name, d.Names); name == "x" || len(name) > 4 && near != "" && !strings.ContainsAny(name, "0123456789") {
			err := syntax.Errorf(text, spans[name], "the table has no column %q", name)
			err.Hint = d.choices()
			return nil, err
		}
	}
	return f, nil
}

func (d *Data) choices() string {
	names := d.NumericNames()
	return say.F("choose from %s", strings.Join(names[:min(len(names), 20)], ", "))
}

func findNames(n *syntax.Node, seen map[*syntax.Node]bool, spans map[string]syntax.Span) {
	if seen[n] {
		return
	}
	seen[n] = true
	if _, known := spans[n.Text]; n.Kind == syntax.Name && !known {
		spans[n.Text] = n.Span
	}
	for _, a := range n.Args {
		findNames(a, seen, spans)
	}
}

// standsAlone reports whether a word is a name of its own, and not one that the
// parser knows, nor a factor or a function written against a column: b2x, sinx.
func (d *Data) standsAlone(word string) bool {
	lower := strings.ToLower(word)
	heads := []string{"", "pi", shortName.FindString(word)}
	for _, f := range functions {
		for _, name := range append([]string{f.Name}, f.Aliases...) {
			if strings.HasPrefix(lower, name) && len(lower) == len(word) {
				heads = append(heads, word[:len(name)])
			}
		}
	}
	const keywords = " if else elif elseif then and or not return end pi m_pi function def "
	return !strings.Contains(keywords, " "+lower+" ") && !slices.ContainsFunc(heads, func(head string) bool {
		rest, ok := strings.CutPrefix(word, head)
		return ok && d.onlyColumns(rest)
	})
}

// onlyColumns reports whether a text is nothing but the names of up to three columns.
func (d *Data) onlyColumns(text string) bool {
	for range 3 {
		longest := ""
		for _, name := range d.Names {
			if len(name) > len(longest) && strings.HasPrefix(text, name) {
				longest = name
			}
		}
		text = text[len(longest):]
	}
	return text == ""
}

// naturalOrder puts b2 before b10, and a letter beside its capital.
func naturalOrder(a, b string) int {
	stemA, stemB := strings.TrimRight(a, "0123456789_"), strings.TrimRight(b, "0123456789_")
	numberA, numberB := strings.TrimLeft(a[len(stemA):], "_0"), strings.TrimLeft(b[len(stemB):], "_0")
	return cmp.Or(cmp.Compare(strings.ToLower(stemA), strings.ToLower(stemB)), cmp.Compare(stemB, stemA),
		cmp.Compare(len(numberA), len(numberB)), cmp.Compare(numberA, numberB), cmp.Compare(a, b))
}

// cutHead splits "log(y) = a + b*x" into what is fitted and the model. The
// model keeps its place in the text, so that an error points at the right spot.
func (d *Data) cutHead(text string) (head, model string) {
	at := strings.IndexAny(text, "=~")
	if at <= 0 || strings.HasPrefix(text[at+1:], "=") {
		return "", text
	}
	if f, err := d.parse(text[:at]); err != nil || len(f.others) > 0 || len(f.columns) == 0 {
		return "", text
	}
	head, model = strings.TrimSpace(text[:at]), text[at+1:]
	if !coefficientD.MatchString(model) {
		model = errorTerm.ReplaceAllString(model, "")
	}
	blank := strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return []rune{' ', '\u00a0', '\u2002', '\u2002'}[utf8.RuneLen(r)-1] // Spaces of as many bytes.
	}, text[:at+1])
	return head, blank + model
}
