package scene

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"thalweg/core/numeral"
)

// A field is one kind of value in a scene.
type field interface {
	// target is the pointer that JSON is read into and written from; want describes that JSON.
	target() (pointer any, want string)
	// read takes the values of a link's key, one for each time it appears; write gives them.
	read(values []string) error
	write() []string
	equal(other field) bool
}

type (
	text         struct{ *string }
	number       struct{ *float64 }
	whole        struct{ *int }
	numbers      struct{ p *[]float64 }
	words        struct{ p *[]string }
	texts        struct{ p *[]string }
	namedNumbers struct{ p *map[string]float64 }
	namedTexts   struct{ p *map[string]string }
)

// once reads a key that a link may give only once.
func once[T any](values []string, into *T, read func(string) (T, error)) (err error) {
	if len(values) > 1 {
		return errors.New("it is given more than once")
	}
	*into, err = read(values[0])
	return err
}

func (f text) target() (any, string) { return f.string, "text" }
func (f text) write() []string       { return []string{*f.string} }
func (f text) equal(o field) bool    { return *f.string == *o.(text).string }
func (f text) read(v []string) error {
	return once(v, f.string, func(s string) (string, error) { return s, nil })
}

func (f number) target() (any, string) { return f.float64, "a number" }
func (f number) write() []string       { return []string{numeral.Exact(*f.float64)} }
func (f number) equal(o field) bool    { return *f.float64 == *o.(number).float64 }
func (f number) read(v []string) error { return once(v, f.float64, Number) }

func (f whole) target() (any, string) { return f.int, "a whole number" }
func (f whole) write() []string       { return []string{fmt.Sprint(*f.int)} }
func (f whole) equal(o field) bool    { return *f.int == *o.(whole).int }
func (f whole) read(v []string) error { return once(v, f.int, Whole) }

func (f numbers) target() (any, string) { return f.p, "a list of numbers" }
func (f numbers) write() []string       { return []string{List(*f.p, ",")} }
func (f numbers) equal(o field) bool    { return slices.Equal(*f.p, *o.(numbers).p) }
func (f numbers) read(v []string) error { return once(v, f.p, Numbers) }

func (f words) target() (any, string) { return f.p, "a list of names" }
func (f words) write() []string       { return []string{strings.Join(*f.p, ",")} }
func (f words) equal(o field) bool    { return slices.Equal(*f.p, *o.(words).p) }
func (f words) read(v []string) error {
	*f.p = strings.FieldsFunc(strings.Join(v, ","), func(r rune) bool { return r == ',' || r == ' ' })
	return nil
}

func (f texts) target() (any, string) { return f.p, "a list of texts" }
func (f texts) equal(o field) bool    { return slices.Equal(*f.p, *o.(texts).p) }

func (f texts) write() []string {
	if len(*f.p) == 0 {
		return []string{""}
	}
	return *f.p
}

func (f texts) read(v []string) error {
	*f.p = slices.DeleteFunc(v, func(s string) bool { return s == "" })
	return nil
}

func (f namedNumbers) target() (any, string) { return f.p, `names with numbers, such as {"a": 2}` }
func (f namedNumbers) equal(o field) bool    { return maps.Equal(*f.p, *o.(namedNumbers).p) }
func (f namedNumbers) write() []string {
	return []string{strings.Join(writeNamed(*f.p, numeral.Exact), ",")}
}
func (f namedNumbers) read(v []string) error {
	return readNamed(strings.Split(strings.Join(v, ","), ","), f.p, Number)
}

func (f namedTexts) target() (any, string) {
	return f.p, `names with texts, such as {"mine": "x = x - 0.1g"}`
}
func (f namedTexts) equal(o field) bool { return maps.Equal(*f.p, *o.(namedTexts).p) }
func (f namedTexts) write() []string    { return writeNamed(*f.p, func(s string) string { return s }) }
func (f namedTexts) read(v []string) error {
	return readNamed(v, f.p, func(s string) (string, error) { return s, nil })
}

func writeNamed[T any](m map[string]T, format func(T) string) (entries []string) {
	for _, name := range slices.Sorted(maps.Keys(m)) {
		entries = append(entries, name+":"+format(m[name]))
	}
	return entries
}

func readNamed[T any](entries []string, into *map[string]T, read func(string) (T, error)) (err error) {
	*into = map[string]T{}
	for _, entry := range entries {
		cut := strings.IndexAny(entry, ":=")
		switch {
		case entry == "":
			continue
		case cut < 0:
			return fmt.Errorf("%.40q needs a name, a colon and a value", entry)
		}
		if (*into)[strings.TrimSpace(entry[:cut])], err = read(entry[cut+1:]); err != nil {
			return err
		}
	}
	return nil
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
