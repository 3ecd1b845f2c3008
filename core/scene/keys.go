package scene

import (
	"slices"
	"strings"

	"thalweg/core/say"
)

// A key ties a name in JSON and in links to a field. This table drives reading, writing and comparing.
type key struct {
	name  string
	field func(*Scene) field
	// always keys are written even at their default, so that a link says what it shows.
	always bool
}

var keys = []key{
	{"f", func(s *Scene) field { return text{&s.F} }, false},
	{"A", func(s *Scene) field { return rows{text{&s.A}} }, false},
	{"b", func(s *Scene) field { return rows{text{&s.B}} }, false},
	{"wiener", func(s *Scene) field { return text{&s.Wiener} }, false},
	{"form", func(s *Scene) field { return text{&s.Form} }, false},
	{"data", func(s *Scene) field { return text{&s.Data} }, false},
	{"model", func(s *Scene) field { return text{&s.Model} }, false},
	{"target", func(s *Scene) field { return text{&s.Target} }, false},
	{"loss", func(s *Scene) field { return text{&s.Loss} }, false},
	{"params", func(s *Scene) field { return namedNumbers{&s.Params} }, false},
	{"x0", func(s *Scene) field { return numbers{&s.X0} }, false},
	{"goal", func(s *Scene) field { return text{&s.Goal} }, false},
	{"runs", func(s *Scene) field { return texts{&s.Runs} }, true},
	{"rules", func(s *Scene) field { return namedTexts{&s.Rules} }, false},
	{"tol", func(s *Scene) field { return number{&s.Tol} }, true},
	{"iters", func(s *Scene) field { return whole{&s.Iters} }, true},
	{"seed", func(s *Scene) field { return whole{&s.Seed} }, false},
	{"view", func(s *Scene) field { return numbers{&s.View} }, false},
	{"plane", func(s *Scene) field { return text{&s.Plane} }, false},
	{"layers", func(s *Scene) field { return words{&s.Layers} }, false},
	{"map", func(s *Scene) field { return text{&s.Map} }, false},
	{"lang", func(s *Scene) field { return text{&s.Lang} }, false},
	{"lesson", func(s *Scene) field { return text{&s.Lesson} }, false},
	{"task", func(s *Scene) field { return text{&s.Task} }, false},
	{"answer", func(s *Scene) field { return text{&s.Answer} }, false},
	{"show", func(s *Scene) field { return words{&s.Show} }, false},
	{"lock", func(s *Scene) field { return words{&s.Lock} }, false},
}

// linkName is the key's name in a link, where a list of texts is its key repeated.
func (k key) linkName() string {
	switch k.field(&Scene{}).(type) {
	case texts, namedTexts:
		return strings.TrimSuffix(k.name, "s")
	}
	return k.name
}

func findKey(name string, nameOf func(key) string) (key, error) {
	if i := slices.IndexFunc(keys, func(k key) bool { return nameOf(k) == name }); i >= 0 {
		return keys[i], nil
	}
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = nameOf(k)
		if strings.EqualFold(strings.TrimSuffix(k.name, "s"), strings.TrimSuffix(name, "s")) {
			return key{}, say.Errorf("unknown key %.40q: did you mean %q?", name, names[i])
		}
	}
	return key{}, say.Errorf("unknown key %.40q: a scene has v, %s", name, strings.Join(names, ", "))
}

// longStart is the length past which a system's usual start, all zeros, is not written out.
const longStart = 100

// written returns the keys that must be written to describe s.
func (s *Scene) written() []key {
	usual := defaults(func(name string) bool { return name == string(s.Kind()) })
	return slices.DeleteFunc(slices.Clone(keys), func(k key) bool {
		switch k.name {
		case string(s.Kind()):
			return false
		case "x0":
			if s.Kind() == System && len(s.X0) > longStart && !slices.ContainsFunc(s.X0, func(v float64) bool { return v != 0 }) {
				return true
			}
		}
		return !k.always && k.field(s).equal(k.field(&usual))
	})
}

func checkVersion(v string) error {
	if n, err := Number(strings.Trim(v, `"`)); err != nil || n != Version {
		return Errorf("v", "this page reads scenes of version %d, not %.20s", Version, v)
	}
	return nil
}
