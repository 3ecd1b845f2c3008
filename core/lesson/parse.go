package lesson

import (
	"slices"
	"strings"
	"unicode/utf8"

	"thalweg/core/lesson/prose"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/syntax"
)

// The limits of a lesson.
const (
	MaxLength  = 200_000 // Bytes.
	MaxParts   = 50
	MaxOptions = 8
	// MaxScenes is how many other scenes the numbers of one part may come from.
	MaxScenes = 8
)

var keywords = []string{"scene", "ask", "try", "slider", "choice", "watch", "until", "show", "then", "check"}

// Parse reads the text of a lesson. Its error is a *syntax.Error.
func Parse(text string) (*Lesson, error) { return parse(text, nil) }

// A reader takes a lesson line by line.
type reader struct {
	src      string
	at       syntax.Span // The line being read.
	lesson   Lesson
	original *Lesson // Of a translation, which has only the words.

	section *[]string       // Where prose goes.
	open    *string         // The paragraph or option that the next line continues.
	grown   strings.Builder // Its text, once it has more than one line.
	openAt  syntax.Span
	partAt  syntax.Span
	shown   string // The part's line "show".
	showAt  syntax.Span
	scenes  map[string]bool
}

func parse(text string, original *Lesson) (*Lesson, error) {
	r := &reader{src: text, original: original}
	if len(text) > MaxLength {
		return nil, r.fault(r.at, say.Errorf("the lesson is past the limit of %s bytes", numeral.Count(MaxLength)))
	}
	// Both marks of a line's end become one of the same length, so that spans hold for the text as given.
	r.src = strings.NewReplacer("\r\n", " \n", "\r", "\n").Replace(text)
	for line := range strings.Lines(r.src) {
		r.at = syntax.Span{Start: r.at.End, End: r.at.End + len(line)}
		if !utf8.ValidString(line) || strings.ContainsAny(line, "\x00\ufffd") {
			return nil, r.fault(r.at, say.Errorf("some characters cannot be read: save the lesson as UTF-8 text"))
		}
		if err := r.line(strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))); err != nil {
			return nil, r.fault(r.at, err)
		}
	}
	if len(r.lesson.Parts) == 0 {
		return nil, r.fault(syntax.Span{}, errShape())
	}
	if err := r.endPart(); err != nil {
		return nil, err
	}
	return &r.lesson, nil
}

func errShape() error {
	return say.Errorf(`a lesson begins with a line "# Its title", and each part with a line "## Its heading"`)
}

// placed is an error that already blames a line of the lesson.
type placed struct{ error }

func (p placed) Unwrap() error { return p.error }

func (r *reader) fault(at syntax.Span, err error) error {
	if p, ok := err.(placed); ok { //nolint:errorlint // It is never wrapped.
		return p
	}
	at.End = at.Start + len(strings.TrimRight(r.src[at.Start:at.End], " \n"))
	return placed{syntax.Errorf(r.src, at, "%s", err.Error())}
}

func (r *reader) part() *Part { return &r.lesson.Parts[len(r.lesson.Parts)-1] }

// plainMarks undoes what a word processor may make of the mark that begins a line.
var plainMarks = strings.NewReplacer("\u00a0", " ", "\t", " ", "–", "-")

func (r *reader) line(line string) error {
	if text := strings.TrimLeft(line, "#+-–\u00a0\t"); text != line {
		line = plainMarks.Replace(line[:len(line)-len(text)]) + text
	}
	key, value, colon := strings.Cut(line, ":")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	isKey := colon && slices.Contains(keywords, key)
	isOption := r.section != nil && r.section == &r.part().Ask && (strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "+ "))
	if line == "" || isKey || isOption || line[0] == '#' || prose.IsDisplay(line) || r.open != nil && prose.IsDisplay(*r.open) {
		if err := r.endParagraph(); err != nil {
			return err
		}
	}
	switch {
	case line == "":
	case r.lesson.Title == "" && strings.HasPrefix(line, "# "):
		r.lesson.Title = strings.TrimSpace(line[2:])
	case r.lesson.Title != "" && strings.HasPrefix(line+" ", "## "):
		return r.beginPart(strings.TrimSpace(line[2:]))
	case r.section == nil, line[0] == '#':
		return errShape()
	case isKey:
		return r.keyword(key, value)
	case isOption:
		p := r.part()
		if p.Options = append(p.Options, Option{line[2:], line[0] == '+'}); len(p.Options) > MaxOptions {
			return say.Errorf("a question has at most %d answers", MaxOptions)
		}
		r.open, r.openAt = &p.Options[len(p.Options)-1].Text, r.at
	case colon && key == strings.ToLower(key) && syntax.Nearest(key, keywords) != "":
		return say.Errorf("unknown key %.40q: did you mean %q?", key, syntax.Nearest(key, keywords))
	default:
		r.prose(line)
	}
	return nil
}

func (r *reader) prose(line string) {
	switch {
	case r.open != nil:
		if r.grown.Len() == 0 {
			r.grown.WriteString(*r.open)
		}
		r.grown.WriteString(" " + line)
		*r.open, r.openAt.End = r.grown.String(), r.at.End
	case line != "":
		*r.section = append(*r.section, line)
		r.open, r.openAt = &(*r.section)[len(*r.section)-1], r.at
	}
}

func (r *reader) endParagraph() error {
	if r.open == nil {
		return nil
	}
	var bad error
	_, err := prose.Render(*r.open, func(text string) string {
		if bad == nil {
			bad = r.quote(text)
		}
		return ""
	})
	r.grown.Reset()
	if r.open = nil; err == nil {
		err = bad
	}
	if err != nil {
		return r.fault(r.openAt, err)
	}
	return nil
}

func (r *reader) quote(text string) error {
	q, err := parseQuote(text)
	if err != nil || q.patch == "" || r.scenes[q.patch] {
		return err
	}
	if r.scenes[q.patch] = true; len(r.scenes) > MaxScenes {
		return say.Errorf("the numbers of one part may come from at most %d other scenes", MaxScenes)
	}
	_, err = scene.ParseLink(patched(r.part().Start, q.patch))
	return err
}

func (r *reader) keyword(key, value string) (err error) {
	p := r.part()
	if section := map[string]*[]string{"ask": &p.Ask, "try": &p.Try, "watch": &p.Watch, "then": &p.Then}[key]; section != nil {
		r.section = section
		r.prose(value)
		return nil
	}
	switch value = strings.ReplaceAll(value, "\u00a0", " "); key {
	case "scene":
		p.Start = fragment(value)
		_, err = scene.ParseLink(p.Start)
	case "show":
		r.shown, r.showAt = fragment(value), r.at
	case "until":
		p.Until, err = append(p.Until, value), r.quote(value)
	case "check":
		p.Checks, err = append(p.Checks, value), r.quote(value)
	default:
		var c Control
		c, err = parseControl(key, value)
		p.Controls = append(p.Controls, c)
	}
	return err
}

func (r *reader) beginPart(title string) error {
	p, n := Part{Title: title}, len(r.lesson.Parts)
	if n > 0 {
		if err := r.endPart(); err != nil {
			return err
		}
		p.Start = r.part().Solved
	}
	if n == MaxParts {
		return say.Errorf("a lesson has at most %d parts", MaxParts)
	}
	if r.original != nil && n < len(r.original.Parts) {
		p.Setup = r.original.Parts[n].Setup
	}
	r.lesson.Parts = append(r.lesson.Parts, p)
	r.section, r.partAt, r.shown, r.scenes = &r.part().Intro, r.at, "", map[string]bool{}
	return nil
}

func (r *reader) endPart() error {
	if err := r.endParagraph(); err != nil {
		return err
	}
	p := r.part()
	if p.Solved == "" {
		p.Solved = patched(p.Start, r.shown)
	}
	if _, err := scene.ParseLink(p.Solved); err != nil {
		return r.fault(r.showAt, err)
	}
	if len(p.Ask)+len(p.Options) > 0 && !slices.ContainsFunc(p.Options, func(o Option) bool { return o.Right }) {
		return r.fault(r.partAt, say.Errorf(`a question needs answers: begin the right one with "+ " and the others with "- "`))
	}
	return nil
}

// fragment returns the part of a link that is a scene, so that a whole address may be pasted.
func fragment(link string) string {
	if address, after, found := strings.Cut(link, "#"); found && (!strings.Contains(address, "=") || strings.Contains(address, "://")) {
		return after
	}
	return link
}

// patched returns a link in which the keys of patch replace those of base.
func patched(base, patch string) string {
	keyOf := func(pair string) string {
		key, _, _ := strings.Cut(pair, "=")
		return key
	}
	pairs := strings.Split(patch, "&")
	replaced := map[string]bool{}
	for _, pair := range pairs {
		replaced[keyOf(pair)] = true
	}
	kept := slices.DeleteFunc(strings.Split(base, "&"), func(pair string) bool { return replaced[keyOf(pair)] })
	return strings.Trim(strings.Join(append(kept, pairs...), "&"), "&")
}
