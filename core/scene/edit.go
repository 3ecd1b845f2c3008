package scene

import "encoding/json"

// Set reads a text into one of the scene's keys, as a link would.
func (s *Scene) Set(name, value string) error {
	k, err := findKey(name, func(k key) string { return k.name })
	if err != nil {
		return err
	}
	if err := k.field(s).read([]string{value}); err != nil {
		return &Error{name, err}
	}
	return nil
}

// A Patch is the keys in which one scene differs from another, so that a large text crosses to a worker only once.
type Patch []struct {
	Key string
	// Value is a text as it is, and anything else as JSON.
	Value string
}

// Texts points to the patch's values.
func (p Patch) Texts() (texts []*string) {
	for i := range p {
		texts = append(texts, &p[i].Value)
	}
	return texts
}

// textOf returns the string behind a field, or nil if it is no text.
func textOf(f field) *string {
	switch f := f.(type) {
	case text:
		return f.string
	case rows:
		return f.string
	}
	return nil
}

// Since returns the patch that turns an earlier scene into s, which must be valid.
func (s Scene) Since(earlier Scene) (patch Patch) {
	for _, k := range keys {
		switch f := k.field(&s); {
		case f.equal(k.field(&earlier)):
		case textOf(f) != nil:
			patch = append(patch, Patch{{k.name, *textOf(f)}}...)
		default:
			value, _ := json.Marshal(f.target()) // A valid scene has only finite numbers.
			patch = append(patch, Patch{{k.name, string(value)}}...)
		}
	}
	return patch
}

// Patched returns the scene with a patch applied.
func (s Scene) Patched(patch Patch) (Scene, error) {
	s = s.Clone()
	for _, change := range patch {
		k, err := findKey(change.Key, func(k key) string { return k.name })
		if err != nil {
			return s, err
		}
		f := k.field(&s)
		if text := textOf(f); text != nil {
			*text = change.Value
			continue
		}
		// Reading null first empties a map, into which JSON would otherwise merge.
		for _, data := range []string{"null", change.Value} {
			if err := json.Unmarshal([]byte(data), f.target()); err != nil {
				return s, &Error{k.name, err}
			}
		}
	}
	return s, nil
}
