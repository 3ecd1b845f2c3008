// Package say puts the product's sentences in the reader's language.
//
// A sentence is written in English where it is used, whole, as one constant,
// so that it can be found and translated with its word order changed.
package say

import "fmt"

// T returns a text in the current language.
func T(english string) string { return english }

// F formats a sentence in the current language.
func F(format string, args ...any) string { return fmt.Sprintf(T(format), args...) }

// N is [F] with the format chosen by a count.
func N(n int, one, many string, args ...any) string {
	if n == 1 {
		return F(one, args...)
	}
	return F(many, args...)
}

// Errorf returns an error in the current language.
func Errorf(format string, args ...any) error { return fmt.Errorf(T(format), args...) }
