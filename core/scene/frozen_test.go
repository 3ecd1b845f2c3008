package scene

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// Links live in course pages for years. The cases in testdata/v1.json are only ever added to.
func TestVersionOneStillReads(t *testing.T) {
	var cases []struct {
		Links []string
		// Scene is as a person may write it, and Means has every key that then has a value.
		Scene json.RawMessage
		Means map[string]any
	}
	data, err := os.ReadFile("testdata/v1.json")
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	used := map[string]bool{}
	for _, c := range cases {
		s, err := ParseJSON(c.Scene)
		if err != nil {
			t.Fatal(err)
		}
		for _, k := range keys {
			var got any
			value, _ := json.Marshal(k.field(&s).target())
			if err := json.Unmarshal(value, &got); err != nil || !reflect.DeepEqual(got, c.Means[k.name]) && (got != "" || c.Means[k.name] != nil) {
				t.Errorf("%s: %s is %s", c.Scene, k.name, value)
			}
			used[k.name] = used[k.name] || c.Means[k.name] != nil
		}
		for _, link := range c.Links {
			if linked, err := ParseLink(link); err != nil || !linked.Equal(s) {
				t.Errorf("%s: %v, %+v", link, err, linked)
			}
		}
		roundTrip(t, s)
	}
	manual, err := os.ReadFile("../../docs/scenes.md")
	for _, k := range keys {
		if !used[k.name] || err != nil || !strings.Contains(string(manual), "`"+k.name+"`") {
			t.Errorf("the key %s needs a frozen case and a place in docs/scenes.md: %v", k.name, err)
		}
	}
	for _, name := range slices.Concat(Layers, Panels, Controls) {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/scenes.md does not list %s", name)
		}
	}
}

func TestAMatrixComesBackAsItWasGiven(t *testing.T) {
	for given, want := range map[string]string{`[[1, 2.5], [-3, 4e-20]]`: `[[1,2.5],[-3,4e-20]]`, `"1 2\n3 4"`: `"1 2\n3 4"`, `"[1,2"`: `"[1,2"`} {
		s, err := ParseJSON([]byte(`{"A": ` + given + `}`))
		if data, _ := s.MarshalJSON(); err != nil || !strings.Contains(string(data), `"A":`+want) || strings.Contains(string(data), `"f"`) {
			t.Errorf("%v: %s", err, data)
		}
	}
}

type letter struct {
	Scene *Scene
	Patch Patch
}

func (l *letter) Texts() []*string { return append(l.Scene.Texts(), l.Patch.Texts()...) }

func TestLongTextsCrossBesideTheJSON(t *testing.T) {
	before, _ := ParseLink("f=ax&params=a:1&x0=1")
	after, _ := ParseLink("data=line&params=b:2")
	after.Data = strings.Repeat("1,\"2\"\n", LongText)
	sent, got := letter{&after, after.Since(before)}, letter{}
	packed, err := Pack(&sent)
	if err == nil {
		err = Unpack(packed, &got)
	}
	if err != nil {
		t.Fatal(err)
	}
	if patched, err := before.Patched(got.Patch); err != nil || !patched.Equal(after) || !got.Scene.Equal(after) || len(after.Data) != 6*LongText || len(packed) > 2*len(after.Data)+1000 {
		t.Errorf("%v, in %d bytes: %.200s", err, len(packed), fmt.Sprint(got.Scene))
	}
	if Unpack(packed[:len(packed)-1], &letter{}) == nil {
		t.Error("a message that was cut short was read")
	}
}
