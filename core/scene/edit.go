package scene

import (
	"encoding/json"
	"fmt"
	"slices"
)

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
type Patch map[string]json.RawMessage

// Since returns the patch that turns an earlier scene into s, which must be valid.
func (s Scene) Since(earlier Scene) Patch {
	patch := Patch{}
	for _, k := range keys {
		if f := k.field(&s); !f.equal(k.field(&earlier)) {
			pointer := f.target()
			patch[k.name], _ = json.Marshal(pointer) // A valid scene has only finite numbers.
		}
	}
	return patch
}

// Patched returns the scene with a patch applied.
func (s Scene) Patched(patch Patch) (Scene, error) {
	s = s.Clone()
	for name, raw := range patch {
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == name })
		if i < 0 {
			return s, fmt.Errorf("unknown key %q in a patch", name)
		}
		pointer := keys[i].field(&s).target()
		// Reading null first empties a map, into which JSON would otherwise merge.
		for _, data := range [][]byte{[]byte("null"), raw} {
			if err := json.Unmarshal(data, pointer); err != nil {
				return s, &Error{name, err}
			}
		}
	}
	return s, nil
}
