// Package prose reads the running text of lessons and hints: words, **emphasis**,
// `code`, $mathematics$ in a small part of LaTeX, and [[numbers]] that the caller works out.
package prose

import (
	"strings"

	"thalweg/core/say"
)

// A Span is a stretch of a paragraph: Text, or a whole MathML element.
type Span struct {
	Text, MathML string
	Strong, Code bool
}

// A Quoter gives the text of what stands between [[ and ]].
type Quoter func(quote string) string

// IsDisplay reports whether a paragraph is one formula, to be set on its own.
func IsDisplay(paragraph string) bool {
	return len(paragraph) > 4 && strings.HasPrefix(paragraph, "$$") && strings.HasSuffix(paragraph, "$$") &&
		!strings.Contains(paragraph[2:len(paragraph)-2], "$$")
}

// Render reads one paragraph. All text within the MathML is escaped.
func Render(paragraph string, quote Quoter) ([]Span, error) {
	if IsDisplay(paragraph) {
		markup, err := typeset(paragraph[2:len(paragraph)-2], quote)
		return []Span{{MathML: `<math display="block">` + markup + "</math>"}}, err
	}
	var spans []Span
	var text strings.Builder
	strong := false
	flush := func() {
		if text.Len() > 0 {
			spans = append(spans, Span{Text: text.String(), Strong: strong})
			text.Reset()
		}
	}
	for rest := paragraph; rest != ""; {
		opening, closing := marks(rest)
		inside, after, closed := "", "", false
		if closing != "" {
			inside, after, closed = strings.Cut(rest[len(opening):], closing)
		}
		switch {
		case strings.HasPrefix(rest, `\$`):
			text.WriteByte('$')
			after = rest[2:]
		case strings.HasPrefix(rest, "**"):
			flush()
			strong, after = !strong, rest[2:]
		case opening == "":
			text.WriteByte(rest[0])
			after = rest[1:]
		case !closed:
			return nil, unclosed(opening)
		case opening == "[[":
			text.WriteString(quote(inside))
		case opening == "`":
			flush()
			spans = append(spans, Span{Text: inside, Code: true})
		default:
			markup, err := typeset(inside, quote)
			if err != nil {
				return nil, err
			}
			// A line may break after an element, so the punctuation that follows goes inside it.
			if n := len(after) - len(strings.TrimLeft(after, ".,;:?!\u00a0\u202f")); n > 0 {
				markup, after = markup+leaf("mtext", after[:n]), after[n:]
			}
			flush()
			spans = append(spans, Span{MathML: "<math>" + markup + "</math>"})
		}
		rest = after
	}
	flush()
	return spans, nil
}

// marks returns the pair of marks whose first begins the text, if one does.
func marks(text string) (opening, closing string) {
	for _, pair := range [...][2]string{{"[[", "]]"}, {"`", "`"}, {"$$", "$$"}, {"$", "$"}} {
		if strings.HasPrefix(text, pair[0]) {
			return pair[0], pair[1]
		}
	}
	return "", ""
}

func unclosed(mark string) error { return say.Errorf(`the bracket "%s" is never closed`, mark) }
