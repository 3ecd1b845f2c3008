// Package numeral writes numbers for people to read, in the current language.
// Only [Exact], which links and files use, is the same in all.
package numeral

import (
	"math"
	"strconv"
	"strings"

	"thalweg/core/say"
)

// Short writes v to three significant digits: 0.286, −12.5, 1.62×10⁻¹¹.
func Short(v float64) string { return Digits(v, 3) }

// Digits writes v to n significant digits, without trailing zeros. Whole digits
// are never rounded away, and a power of ten is used only for the very large and small.
func Digits(v float64, n int) string {
	switch {
	case math.IsNaN(v):
		return say.T("undefined")
	case v < 0:
		return "−" + Digits(-v, n)
	case v == 0:
		return "0"
	case math.IsInf(v, 0):
		return "∞"
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', n-1, 64), "e")
	exponent, _ := strconv.Atoi(power) // FormatFloat wrote it.
	if exponent >= -4 && exponent < max(n, 6) {
		return Local(trimZeros(strconv.FormatFloat(v, 'f', max(n-1-exponent, 0), 64)))
	}
	if mantissa = trimZeros(mantissa); mantissa == "1" {
		return PowerOfTen(exponent)
	}
	return Local(mantissa) + "×" + PowerOfTen(exponent)
}

// Local gives a number that is written with a decimal point the language's own mark.
func Local(number string) string { return strings.Replace(number, ".", say.Current().Decimal, 1) }

// Apart writes a and b with the fewest digits, three at least, that tell them apart.
func Apart(a, b float64) (string, string) {
	n := 3
	for a != b && n < 17 && Digits(a, n) == Digits(b, n) {
		n++
	}
	return Digits(a, n), Digits(b, n)
}

// PowerOfTen writes 10ⁿ.
func PowerOfTen(n int) string { return "10" + superscripts.Replace(strconv.Itoa(n)) }

// Count writes a whole number with its thousands marked: 1,000,000.
func Count(n int) string {
	s, negative := strings.CutPrefix(strconv.Itoa(n), "-")
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + say.Current().Thousands + s[i:]
	}
	if negative {
		return "−" + s
	}
	return s
}

// Point writes the coordinates of x to n digits, eliding all but the first few of a long vector.
func Point(x []float64, n int) string {
	const shown = 4
	parts := make([]string, 0, shown+1)
	for _, v := range x[:min(len(x), shown)] {
		parts = append(parts, Digits(v, n))
	}
	if len(x) == 1 {
		return parts[0]
	}
	if len(x) > shown {
		parts = append(parts, "…")
	}
	return "(" + strings.Join(parts, say.Current().Separator) + ")"
}

// Exact writes v in the shortest plain text that reads back as v: 0.1, 1e-10.
func Exact(v float64) string {
	if a := math.Abs(v); a == 0 || a >= 1e-4 && a < 1e15 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return tidyExponent.Replace(strconv.FormatFloat(v, 'e', -1, 64))
}

// Typed writes v for a field: as [Exact] does, but with the language's decimal mark.
func Typed(v float64) string { return Local(Exact(v)) }

// Round returns v rounded to n significant digits.
func Round(v float64, n int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(v, 'e', n-1, 64), 64)
	if err != nil { // Rounding up passed the largest float.
		return v
	}
	return rounded
}

func trimZeros(s string) string {
	if !strings.Contains(s, ".") {
		return s
	}
	return strings.TrimSuffix(strings.TrimRight(s, "0"), ".")
}

var (
	tidyExponent = strings.NewReplacer("e-0", "e-", "e+", "e")
	superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
		"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
)
