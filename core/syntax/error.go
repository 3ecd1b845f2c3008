package syntax

import (
	"strings"
	"unicode/utf8"

	"thalweg/core/say"
)

// An Error blames a stretch of the source, so that an editor can underline it.
type Error struct {
	Span
	Msg  string // The cause: `unknown function "sinn"`.
	Hint string // What to try: `did you mean "sin"?`. May be empty.
	// Line and Column place Start, in characters from 1. Line is 0 in a text of one line.
	Line, Column int
}

// Error names the cause, the place and what to try.
func (e *Error) Error() string {
	text := e.Msg
	switch {
	case e.Line > 0:
		text = say.F("%s (line %d, column %d)", e.Msg, e.Line, e.Column)
	case e.Column > 0:
		text = say.F("%s (column %d)", e.Msg, e.Column)
	}
	if e.Hint != "" {
		text += ": " + e.Hint
	}
	return text
}

// Errorf blames a span of src. It serves callers that find fault with a text after it is parsed.
func Errorf(src string, at Span, format string, args ...any) *Error {
	e := &Error{Span: at, Msg: say.F(format, args...)}
	before := src[:min(at.Start, len(src))]
	e.Column = 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	if strings.Contains(strings.TrimRight(src, " \t\r\n"), "\n") {
		e.Line = 1 + strings.Count(before, "\n")
	}
	return e
}

// A failure is a fault that has been noted, and may be given a hint.
type failure struct{ err *Error }

func (f failure) try(format string, args ...any) { f.err.Hint = say.F(format, args...) }

// A source is a text and the first fault found in it. Once there is one,
// scanner and parser see only the end of the text, and so unwind.
type source struct {
	src string
	err *Error
}

func (s *source) fail(at Span, format string, args ...any) failure {
	if s.err != nil {
		return failure{new(Error)}
	}
	s.err = Errorf(s.src, at, format, args...)
	return failure{s.err}
}

func (s *source) tooDeep(at Span) {
	s.fail(at, "the text is nested more than %d levels deep", MaxDepth)
}

func (s *source) checkLength() {
	if len(s.src) <= MaxLength {
		return
	}
	count := 0
	for i := range s.src {
		if count++; count > MaxLength {
			s.fail(Span{i, len(s.src)}, "the text is longer than the limit of 20,000 characters")
			return
		}
	}
}

// typed returns the source of a span, cut short enough to quote.
func (s *source) typed(at Span) string {
	text, count := s.src[at.Start:at.End], 0
	for i := range text {
		if count++; count > 40 {
			return text[:i] + "…"
		}
	}
	return text
}

func (s Span) to(t Span) Span { return Span{min(s.Start, t.Start), max(s.End, t.End)} }

// distance counts the insertions, deletions, changes and swaps that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, old[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Nearest returns the first of the words that a slip of the finger could best
// have turned into typed, or "" if none is close.
func Nearest(typed string, words []string) string {
	best, least := "", min(2, len(typed)/3)+1
	for _, w := range words {
		if len(typed) > len(w)+2 {
			continue
		}
		if d := distance(strings.ToLower(typed), strings.ToLower(w)); d < least {
			best, least = w, d
		}
	}
	return best
}
