package scene

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"thalweg/core/numeral"
	"thalweg/core/say"
)

// A field is one kind of value in a scene.
type field interface {
	// target is the pointer that JSON is read into and written from, and misfit refuses other JSON.
	target() any
	misfit() error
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
	// rows is a text that JSON may also give as a list of numbers, or a list of such lists.
	rows struct{ text }
)

// once reads a key that a link may give only once.
func once[T any](values []string, into *T, read func(string) (T, error)) (err error) {
	if len(values) > 1 {
		return say.Errorf("it is given more than once")
	}
	*into, err = read(values[0])
	return err
}

func (f text) target() any        { return f.string }
func (text) misfit() error        { return say.Errorf("it must be text") }
func (f text) write() []string    { return []string{*f.string} }
func (f text) equal(o field) bool { return *f.string == *o.(text).string }
func (f text) read(v []string) error {
	return once(v, f.string, func(s string) (string, error) { return s, nil })
}

func (f rows) target() any        { return &f }
func (rows) misfit() error        { return say.Errorf("it must be rows of numbers, or text") }
func (f rows) equal(o field) bool { return f.text.equal(o.(rows).text) }

func (f rows) MarshalJSON() ([]byte, error) {
	if onlyNumbers(*f.string) {
		if data := []byte(*f.string); json.Valid(data) {
			return data, nil
		}
	}
	return json.Marshal(*f.string)
}

func (f rows) UnmarshalJSON(data []byte) error {
	var compact bytes.Buffer
	if data[0] == '[' && json.Compact(&compact, data) == nil {
		if *f.string = compact.String(); onlyNumbers(*f.string) {
			return nil
		}
	}
	return json.Unmarshal(data, f.string)
}

func onlyNumbers(s string) bool {
	return strings.HasPrefix(s, "[") && strings.Trim(s, "[],0123456789.eE+-") == ""
}

func (f number) target() any           { return f.float64 }
func (number) misfit() error           { return say.Errorf("it must be a number") }
func (f number) write() []string       { return []string{numeral.Exact(*f.float64)} }
func (f number) equal(o field) bool    { return *f.float64 == *o.(number).float64 }
func (f number) read(v []string) error { return once(v, f.float64, Number) }

func (f whole) target() any           { return f.int }
func (whole) misfit() error           { return say.Errorf("it must be a whole number") }
func (f whole) write() []string       { return []string{fmt.Sprint(*f.int)} }
func (f whole) equal(o field) bool    { return *f.int == *o.(whole).int }
func (f whole) read(v []string) error { return once(v, f.int, Whole) }

func (f numbers) target() any           { return f.p }
func (numbers) misfit() error           { return say.Errorf("it must be a list of numbers") }
func (f numbers) write() []string       { return []string{List(*f.p, ",")} }
func (f numbers) equal(o field) bool    { return slices.Equal(*f.p, *o.(numbers).p) }
func (f numbers) read(v []string) error { return once(v, f.p, Numbers) }

func (f words) target() any        { return f.p }
func (words) misfit() error        { return say.Errorf("it must be a list of names") }
func (f words) write() []string    { return []string{strings.Join(*f.p, ",")} }
func (f words) equal(o field) bool { return slices.Equal(*f.p, *o.(words).p) }
func (f words) read(v []string) error {
	*f.p = strings.FieldsFunc(strings.Join(v, ","), func(r rune) bool { return r == ',' || r == ' ' })
	return nil
}

func (f texts) target() any        { return f.p }
func (texts) misfit() error        { return say.Errorf("it must be a list of texts") }
func (f texts) equal(o field) bool { return slices.Equal(*f.p, *o.(texts).p) }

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

func (f namedNumbers) target() any { return f.p }
func (namedNumbers) misfit() error {
	return say.Errorf(`it must be names with numbers, such as {"a": 2}`)
}
func (f namedNumbers) equal(o field) bool { return maps.Equal(*f.p, *o.(namedNumbers).p) }
func (f namedNumbers) write() []string {
	return []string{strings.Join(writeNamed(*f.p, numeral.Exact), ",")}
}
func (f namedNumbers) read(v []string) error {
	return readNamed(strings.Split(strings.Join(v, ","), ","), f.p, Number)
}

func (f namedTexts) target() any { return f.p }
func (namedTexts) misfit() error {
	return say.Errorf(`it must be names with texts, such as {"mine": "x = x - 0.1g"}`)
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
			return say.Errorf("%.40q needs a name, a colon and a value", entry)
		}
		if (*into)[strings.TrimSpace(entry[:cut])], err = read(entry[cut+1:]); err != nil {
			return err
		}
	}
	return nil
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
