// Package say puts the product's sentences in the reader's language.
//
// A sentence is written in English where it is used, whole, as one constant,
// so that it can be found and translated with its word order changed.
// Each language is one file in the folder languages: see docs/languages.md.
package say

import (
	"fmt"
	"slices"
)

// T returns a text in the current language.
func T(english string) string {
	if text, ok := current.Load().sentences()[english]; ok {
		return text
	}
	return english
}

// Later marks a sentence in a table that is made before the language is known. It returns
// the English, which [T] translates where it is shown.
func Later(english string) string { return english }

// F formats a sentence in the current language.
func F(format string, args ...any) string { return fmt.Sprintf(T(format), args...) }

// N is [F] with the format chosen by a count.
func N(n int, one, many string, args ...any) string {
	if slices.Contains(current.Load().singular, n) {
		return F(one, args...)
	}
	return F(many, args...)
}

// Errorf returns an error in the current language.
func Errorf(format string, args ...any) error { return fmt.Errorf(T(format), args...) }
