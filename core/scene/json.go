package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"thalweg/core/say"
)

// ParseJSON reads and validates a scene. A key that is absent or null takes its default.
func ParseJSON(data []byte) (Scene, error) {
	if len(data) > MaxFile {
		return Scene{}, say.Errorf("the scene is past the limit of %d MB", MaxFile>>20)
	}
	var given map[string]json.RawMessage
	var malformed *json.SyntaxError
	switch err := json.Unmarshal(data, &given); {
	case errors.As(err, &malformed):
		return Scene{}, say.Errorf("the scene is not valid JSON at line %d: %w", 1+bytes.Count(data[:malformed.Offset], []byte("\n")), err)
	case err != nil || given == nil:
		return Scene{}, say.Errorf(`a scene must be an object, such as {"f": "x^2 + y^2"}`)
	}
	if v, ok := given["v"]; ok {
		if err := checkVersion(string(v)); err != nil {
			return Scene{}, err
		}
		delete(given, "v")
	}
	has := func(name string) bool { return given[name] != nil && string(given[name]) != "null" }
	s := defaults(has)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		k, err := findKey(name, func(k key) string { return k.name })
		if err != nil {
			return Scene{}, err
		}
		if !has(name) {
			continue
		}
		if err := decode(k.field(&s), given[name]); err != nil {
			return Scene{}, &Error{name, err}
		}
	}
	return s, s.validateRead(has)
}

func decode(f field, raw json.RawMessage) error {
	pointer := f.target()
	switch f.(type) {
	case whole: // JSON may write a whole number as 1e6.
		return f.read([]string{string(raw)})
	case numbers, namedNumbers: // JavaScript writes NaN as null, which would be read as 0.
		if bytes.Contains(raw, []byte("null")) {
			raw = nil
		}
	case texts: // A null in the list must not leave a default standing.
		*pointer.(*[]string) = nil
	}
	if json.Unmarshal(raw, pointer) != nil {
		return f.misfit()
	}
	return nil
}

// MarshalJSON writes the scene with its version, leaving out keys at their default.
func (s Scene) MarshalJSON() ([]byte, error) {
	if s.Runs == nil {
		s.Runs = []string{}
	}
	out := fmt.Appendf(nil, `{"v":%d`, Version)
	for _, k := range s.written() {
		pointer := k.field(&s).target()
		value, err := json.Marshal(pointer)
		if err != nil {
			return nil, &Error{k.name, err}
		}
		out = append(fmt.Appendf(out, ",%q:", k.name), value...)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON is [ParseJSON] for a scene inside another value.
func (s *Scene) UnmarshalJSON(data []byte) (err error) {
	*s, err = ParseJSON(data)
	return err
}
