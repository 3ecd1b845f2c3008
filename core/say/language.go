package say

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// English is the code of the language that the sentences are written in.
const English = "en"

// A Locale is a language and its way of writing numbers.
type Locale struct {
	Code string // As in the key lang: "fr".
	Name string // In the language itself: "Français".
	// Decimal and Thousands are the marks within a number, and Separator stands between two numbers of a point.
	Decimal, Thousands, Separator string

	singular  []int
	sentences func() map[string]string
}

//go:embed languages/*.txt
var files embed.FS

var (
	locales = load()
	current atomic.Pointer[Locale]
)

func init() { Use(English) }

// Languages lists the languages, English first.
func Languages() []Locale { return slices.Clone(locales) }

// Use makes a language the current one. One that is unknown or empty is English.
func Use(lang string) { current.Store(&locales[max(0, find(lang))]) }

// Current returns the current language.
func Current() *Locale { return current.Load() }

// Language returns the code of the current language.
func Language() string { return current.Load().Code }

// Knows reports whether there is a language for a tag such as "fr" or "fr-CA".
func Knows(tag string) bool { return find(tag) >= 0 }

// Match returns the code of the first of a reader's languages that there is, or else [English].
func Match(preferred []string) string {
	for _, tag := range preferred {
		if i := find(tag); i >= 0 {
			return locales[i].Code
		}
	}
	return English
}

func find(tag string) int {
	tag = strings.ReplaceAll(tag, "_", "-")
	base, _, _ := strings.Cut(tag, "-")
	for _, code := range []string{tag, base} {
		if i := slices.IndexFunc(locales, func(l Locale) bool { return strings.EqualFold(l.Code, code) }); i >= 0 {
			return i
		}
	}
	return -1
}

// load reads the head of each file. The files are part of the program, so a fault in one is a bug.
func load() (all []Locale) {
	entries, _ := files.ReadDir("languages") // The folder is embedded.
	for _, entry := range entries {
		text, _ := files.ReadFile("languages/" + entry.Name())
		l, err := readLocale(strings.TrimSuffix(entry.Name(), ".txt"), string(text))
		switch {
		case err != nil:
			panic(fmt.Sprintf("languages/%s: %v", entry.Name(), err))
		case l.Code == English:
			all = slices.Insert(all, 0, l)
		default:
			all = append(all, l)
		}
	}
	return all
}

func readLocale(code, text string) (Locale, error) {
	head, body, _ := strings.Cut(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n")
	l := Locale{Code: code, sentences: sync.OnceValue(func() map[string]string { return readSentences(body) })}
	var singular string
	fields := map[string]*string{"name": &l.Name, "decimal": &l.Decimal, "thousands": &l.Thousands, "separator": &l.Separator, "singular": &singular}
	for line := range strings.Lines(head) {
		key, quoted, _ := strings.Cut(line, ":")
		value, err := strconv.Unquote(strings.TrimSpace(quoted))
		if fields[key] == nil || err != nil {
			return l, fmt.Errorf("the line %q is not a known key with a quoted value", line)
		}
		*fields[key] = value
	}
	for word := range strings.FieldsSeq(singular) {
		n, err := strconv.Atoi(word)
		if err != nil {
			return l, fmt.Errorf("singular: %w", err)
		}
		l.singular = append(l.singular, n)
	}
	return l, nil
}

// readSentences reads English lines, each followed by its translation after a tab.
func readSentences(body string) map[string]string {
	sentences := make(map[string]string, strings.Count(body, "\n\t"))
	var english string
	for line := range strings.SplitSeq(body, "\n") {
		switch line = strings.ReplaceAll(line, "⏎", "\n"); {
		case !strings.HasPrefix(line, "\t"):
			english = line
		case len(line) > 1:
			sentences[english] = line[1:]
		}
	}
	return sentences
}
