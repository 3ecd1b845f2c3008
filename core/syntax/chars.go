package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// fold maps the look-alikes that PDFs and word processors produce to one plain character.
func fold(r rune) rune {
	switch {
	case r < 0x80:
		return r
	case 0xFF01 <= r && r <= 0xFF5E: // Full-width forms.
		return r - 0xFF01 + '!'
	case 0x1D400 <= r && r <= 0x1D6A3: // Thirteen mathematical styles of A–Z, a–z.
		i := (r - 0x1D400) % 52
		if i < 26 {
			return 'A' + i
		}
		return 'a' + i - 26
	case 0x1D6A8 <= r && r <= 0x1D7C9: // Five of Greek.
		return []rune("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΘΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρσστυφχψω∂εθκφρπ")[(r-0x1D6A8)%58]
	case 0x1D7CE <= r && r <= 0x1D7FF: // Five of the digits.
		return '0' + (r-0x1D7CE)%10
	case strings.ContainsRune("−‐‑‒–—―﹣➖", r):
		return '-'
	case strings.ContainsRune("×·⋅∙•∗⁎✕✖⨯⊙\u0387", r):
		return '*'
	}
	return translate(r, "÷∕⁄ˆ˄‸⌃∣│∥ℎℯⅇℓµϵϑϴϕϱ∆\u2126⩽⩾≦≧⟵⟶⟼’′\u2064", "///^^^^||‖heelμεθΘφρΔΩ≤≥≤≥←→↦''+", r)
}

// translate returns the character of to that stands where r does in from.
func translate(r rune, from, to string, otherwise rune) rune {
	before, _, found := strings.Cut(from, string(r))
	if !found {
		return otherwise
	}
	return []rune(to)[len([]rune(before))]
}

// raised returns the character that a superscript shows, or 0.
func raised(r rune) rune {
	if r < 0x80 {
		return 0
	}
	return translate(r, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾˙ᐟᵃᵇᶜᵈᵉⁱᵏᵐⁿᵖᵗˣʸᶻ", "0123456789+-()./abcdeikmnptxyz", 0)
}

// lowered returns the character that a subscript shows, or 0.
func lowered(r rune) rune {
	if r < 0x80 {
		return 0
	}
	return translate(r, "₀₁₂₃₄₅₆₇₈₉ₐₑᵢⱼₖₙₜ", "0123456789aeijknt", 0)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isLatin(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isLetter(r rune) bool {
	return isLatin(r) || r >= 0xC0 && unicode.IsLetter(r) && raised(r) == 0 && lowered(r) == 0
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' || r == 0x2028 || r == 0x2029 }

// isInvisible reports whether r takes no room: joiners, direction marks, invisible operators.
func isInvisible(r rune) bool {
	return r == 0xAD || r == 0xFEFF || r == 0xFE0F || 0x200B <= r && r <= 0x200F ||
		0x202A <= r && r <= 0x202E || 0x2060 <= r && r <= 0x2069
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// among reports whether word is in a list separated by spaces.
func among(word, list string) bool {
	for from := 0; word != "" && !strings.Contains(word, " "); {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		i += from
		if end := i + len(word); (i == 0 || list[i-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = i + 1
	}
	return false
}

// greekNames follows Unicode's order from α, which has the final sigma first.
var greekNames = strings.Fields(`alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu
	nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega`)

// greekName spells out a Greek letter, and returns "" for any other character.
func greekName(r rune) string {
	switch {
	case 'α' <= r && r <= 'ω':
		return greekNames[r-'α']
	case 'Α' <= r && r <= 'Ω':
		name := greekNames[r-'Α']
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return ""
}

// greekLetter is the inverse of greekName, and returns 0 for any other word.
func greekLetter(name string) rune {
	if i := slices.Index(greekNames, name); i >= 0 {
		return 'α' + rune(i)
	}
	if len(name) > 1 && 'A' <= name[0] && name[0] <= 'Z' && name != "Varsigma" {
		if i := slices.Index(greekNames, strings.ToLower(name[:1])+name[1:]); i >= 0 {
			return 'Α' + rune(i)
		}
	}
	return 0
}

// spell writes the Greek letters of a word as their names.
func spell(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	var b strings.Builder
	for _, r := range word {
		if name := greekName(r); name != "" {
			b.WriteString(name)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// nameKey identifies a name across its spellings: β_1 and beta1 have one key.
func nameKey(name string) string {
	if stem, sub, _ := strings.Cut(name, "_"); allDigits(sub) {
		name = stem + sub
	}
	return spell(name)
}

// cutNumber splits a name before its last digits.
func cutNumber(name string) (stem, digits string) {
	stem = strings.TrimRight(name, "0123456789")
	return stem, name[len(stem):]
}
