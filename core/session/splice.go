package session

import "strings"

// A Splice turns one math element into another: after Keep children, it takes Drop of them away and puts Markup there.
type Splice struct {
	Keep, Drop int
	Markup     string
}

// NewSplice compares two elements that open alike. A key changes one term of a long sum, and the browser need then lay out no other.
func NewSplice(old, next string) Splice {
	was, is := terms(old), terms(next)
	keep := 0
	for len(was) > 0 && len(is) > 0 && was[0] == is[0] {
		was, is, keep = was[1:], is[1:], keep+1
	}
	for len(was) > 0 && len(is) > 0 && was[len(was)-1] == is[len(is)-1] {
		was, is = was[:len(was)-1], is[:len(is)-1]
	}
	return Splice{keep, len(was), strings.Join(is, "")}
}

// terms returns the children of an element of our own writing, which has no angle brackets but those of its tags.
func terms(element string) (children []string) {
	start := strings.IndexByte(element, '>') + 1
	for at, depth := start, 0; depth >= 0; {
		open := at + strings.IndexByte(element[at:], '<')
		at = open + strings.IndexByte(element[open:], '>') + 1
		switch {
		case element[open+1] == '/':
			depth--
		case element[at-2] != '/':
			depth++
		}
		if depth == 0 {
			children, start = append(children, element[start:at]), at
		}
	}
	return children
}
