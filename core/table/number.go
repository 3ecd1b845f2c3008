package table

import (
	"math"
	"strconv"
	"strings"
)

// A shape says how a cell writes its number.
type shape uint8

const (
	text         shape = iota // No number.
	whole                     // Neither point nor comma: 12, 1e-3, 1 234.
	point                     // The point is the decimal mark: 1.5, 1,234.5, 1,234,567.
	comma                     // The comma is: 1,5, 1.234,5, 1.234.567.
	pointOrGroup              // 1.234
	commaOrGroup              // 1,234
	shapes
)

var (
	signs  = strings.NewReplacer("−", "-", "–", "-", "\u00a0", "'", "\u202f", "'", "\u2009", "'", "’", "'", " ", "'", "D", "e", "d", "e")
	groups = strings.NewReplacer("'", "", ".", "", ",", "")
)

// Number reads a finite number written with a decimal point and no marks between thousands.
func Number(s string) (float64, bool) {
	if !plain(s) {
		if s = signs.Replace(s); !plain(s) {
			return 0, false
		}
	}
	v, err := strconv.ParseFloat(s, 64)
	return v, err == nil
}

// plain keeps from ParseFloat the words, hexadecimals and underscores that it would accept.
func plain(s string) bool {
	for i := range len(s) {
		if c := s[i]; !isDigit(c) && c != '.' && c != '-' && c != '+' && c|0x20 != 'e' {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool { return c-'0' < 10 }

func digits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

// shapeOf classifies a cell without converting it.
func shapeOf(s string) shape {
	if !plain(s) {
		s = signs.Replace(s)
	}
	s = unsigned(s)
	last, marks := -1, 0
	for i := range len(s) {
		switch c := s[i]; {
		case isDigit(c):
		case c == '.' || c == ',':
			last = i
			marks++
		case c == '\'':
		case c|0x20 == 'e' && unsigned(s[i+1:]) != "" && digits(unsigned(s[i+1:])):
			return scientific(shapeOfMantissa(s[:i], last, marks))
		default:
			return text
		}
	}
	return shapeOfMantissa(s, last, marks)
}

func scientific(s shape) shape {
	if s >= pointOrGroup {
		return s - pointOrGroup + point
	}
	return s
}

// shapeOfMantissa is given the number of points and commas in s, and the place of the last.
func shapeOfMantissa(s string, last, marks int) shape {
	if marks == 0 {
		if s != "" && digits(s) || grouped(s, '\'') {
			return whole
		}
		return text
	}
	before, after := s[:last], s[last+1:]
	this, other, otherMark := point, comma, byte(',')
	if s[last] == ',' {
		this, other, otherMark = comma, point, '.'
	}
	switch {
	case !digits(after) || len(s) == 1 || this == comma && after == "":
		return text
	case marks == 1 && grouped(s, s[last]):
		return this - point + pointOrGroup
	case digits(before), grouped(before, '\''), grouped(before, otherMark):
		return this
	case grouped(s, s[last]):
		return other
	}
	return text
}

// grouped reports whether s is a whole number with mark between its thousands.
func grouped(s string, mark byte) bool {
	if len(s) < 5 || len(s)%4 == 0 || s[0] == '0' {
		return false
	}
	for i := range len(s) {
		if gap := (len(s)-i)%4 == 0; gap && s[i] != mark || !gap && !isDigit(s[i]) {
			return false
		}
	}
	return true
}

// convert reads a cell that is known to be a number with the given decimal mark.
func convert(s string, mark byte) (float64, bool) {
	if mark != '.' || !plain(s) {
		before, after, found := strings.Cut(signs.Replace(s), string(mark))
		if s = groups.Replace(before); found {
			s += "." + after
		}
	}
	v, err := strconv.ParseFloat(s, 64)
	return v, err == nil && !math.IsInf(v, 0)
}

// Quote shortens a piece of input for a message.
func Quote(s string) string {
	const most = 40
	if len(s) > most {
		s = s[:most] + "…"
	}
	return "“" + strings.ToValidUTF8(s, "") + "”"
}
