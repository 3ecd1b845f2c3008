// Package lesson holds the examples and the lessons, and reads a teacher's own.
//
// A lesson is a text in the format of docs/lessons.md. Each of its parts has a
// scene, asks for a prediction, has the student move something, and explains.
// The numbers that it quotes are formulas, which a [Gauge] works out from the scene.
package lesson

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"thalweg/core/say"
	"thalweg/core/scene"
)

// A Lesson is never changed once it is read.
type Lesson struct {
	Name  string // Empty for a teacher's own.
	Title string
	Parts []Part
}

// A Part is one round of predicting, trying and explaining. Its texts are paragraphs for package prose, and any may be missing.
type Part struct {
	Title   string
	Intro   []string
	Ask     []string
	Options []Option
	Try     []string
	Watch   []string // Its numbers follow the student's scene.
	Then    []string // Its numbers are those of the solved scene.
	Setup
}

// A Setup is what a part is in every language.
type Setup struct {
	// Start and Solved are the part's scene before and after the student's move, as links.
	Start, Solved string
	Controls      []Control
	// Until are the conditions under which the move is made, and Checks what the text claims of the solved scene.
	Until, Checks []string
}

// An Option is one answer to a part's question.
type Option struct {
	Text  string
	Right bool
}

// A Listing names one of the built-in lessons.
type Listing struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Parts int    `json:"-"`
}

//go:embed lessons
var files embed.FS

const template = "template.txt"

// fileNames are those of the lessons in each language's folder, in order: 01-gradient.txt.
var fileNames = sync.OnceValue(func() []string {
	names, _ := fs.Glob(files, "lessons/"+say.English+"/[0-9]*") // The pattern is valid.
	for i, name := range names {
		names[i] = path.Base(name)
	}
	return names
})

func nameOf(file string) string {
	_, name, _ := strings.Cut(strings.TrimSuffix(file, path.Ext(file)), "-")
	return name
}

// source returns a built-in lesson's text in a language, or else in English.
func source(lang, file string) string {
	text, err := files.ReadFile(path.Join("lessons", lang, file))
	if err != nil && lang != say.English {
		return source(say.English, file)
	}
	return string(text)
}

// List returns the built-in lessons in their order, with titles in the current language.
func List() []Listing {
	var list []Listing
	for _, file := range fileNames() {
		title, text, _ := strings.Cut(source(say.Language(), file), "\n")
		list = append(list, Listing{nameOf(file), strings.Trim(title, "# \r"), strings.Count(text, "\n##")})
	}
	return list
}

// Template returns a short lesson for a teacher to start from, in the current language.
func Template() string { return source(say.Language(), template) }

// IsText reports whether a scene's key lesson is the text of one, and not a name.
func IsText(key string) bool { return strings.ContainsAny(key, "\r\n") }

type found struct {
	key, lang string
	lesson    *Lesson
}

// last spares reading the open lesson again at every frame.
var last atomic.Pointer[found]

// Find returns the lesson that a scene's key names, in the current language, or the one whose text it is.
func Find(key string) (*Lesson, error) {
	lang := say.Language()
	if f := last.Load(); f != nil && f.key == key && f.lang == lang {
		return f.lesson, nil
	}
	l, err := find(key, lang)
	if err == nil {
		last.Store(&found{key, lang, l})
	}
	return l, err
}

func find(key, lang string) (*Lesson, error) {
	if IsText(key) {
		return Parse(key)
	}
	var names []string
	for _, file := range fileNames() {
		if names = append(names, nameOf(file)); nameOf(file) != key {
			continue
		}
		l, err := Parse(source(say.English, file))
		if err == nil && lang != say.English {
			l, err = parse(source(lang, file), l)
		}
		if err == nil {
			l.Name = key
		}
		return l, err
	}
	return nil, say.Errorf("there is no lesson called %.40q: choose from %s", key, strings.Join(names, ", "))
}

// Scene returns the scene at the start of the part, or once it is solved.
func (s *Setup) Scene(solved bool) scene.Scene {
	if solved {
		return link(s.Solved)
	}
	return link(s.Start)
}

// link reads a scene that is known to be valid.
func link(fragment string) scene.Scene {
	s, err := scene.ParseLink(fragment)
	if err != nil {
		panic(err)
	}
	return s
}
