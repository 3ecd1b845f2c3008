package lesson

import (
	"strconv"
	"strings"

	"thalweg/core/say"
)

// A Place is how far a student has come in a lesson. It is written in the scene's
// key answer: "3:ba" is the third part, after the answers b and a to the first two.
type Place struct {
	Part    int // From 0. One past the last is the lesson's end.
	guesses string
}

const noGuess = '-'

// Place reads a place in the lesson. The empty text is its beginning.
func (l *Lesson) Place(text string) (Place, error) {
	if text == "" {
		return Place{}, nil
	}
	number, guesses, _ := strings.Cut(text, ":")
	n, err := strconv.Atoi(number)
	ok := err == nil && n >= 1 && n <= len(l.Parts)+1 && len(guesses) <= len(l.Parts)
	for i := 0; ok && i < len(guesses); i++ {
		ok = guesses[i] == noGuess || guesses[i] >= 'a' && int(guesses[i]-'a') < len(l.Parts[i].Options)
	}
	if !ok {
		return Place{}, say.Errorf("%.40q is no place in this lesson: give the number of a part, from 1 to %d", text, len(l.Parts))
	}
	return Place{n - 1, guesses}, nil
}

func (p Place) String() string { return strings.TrimSuffix(strconv.Itoa(p.Part+1)+":"+p.guesses, ":") }

// Guess returns the option that was chosen in a part, if one was.
func (p Place) Guess(part int) (option int, made bool) {
	if part >= len(p.guesses) || p.guesses[part] == noGuess {
		return 0, false
	}
	return int(p.guesses[part] - 'a'), true
}

// Guessing returns the place with an option chosen in its part.
func (p Place) Guessing(option int) Place {
	guesses := []byte(p.guesses)
	for len(guesses) <= p.Part {
		guesses = append(guesses, noGuess)
	}
	guesses[p.Part] = byte('a' + option)
	return Place{p.Part, string(guesses)}
}

// Score counts the right predictions, and the questions.
func (l *Lesson) Score(p Place) (right, asked int) {
	for i, part := range l.Parts {
		if len(part.Options) > 0 {
			asked++
		}
		if option, made := p.Guess(i); made && part.Options[option].Right {
			right++
		}
	}
	return right, asked
}
