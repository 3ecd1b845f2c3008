package scene

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	contractJSON = `{"v": 1, "f": "x^2/2+7y^2/2", "x0": [5, 5], "runs": ["exact", "fixed(alpha=0.1)"], "tol": 1e-10, "iters": 200}`
	contractLink = `#f=x^2/2+7y^2/2&x0=5,5&run=exact&run=fixed(alpha=0.1)&tol=1e-10&iters=200`
)

func TestLinkAndJSONAgree(t *testing.T) {
	for link, json := range map[string]string{
		contractLink:                       contractJSON,
		"":                                 `{}`,
		"f=x%5E2%20%+50%":                  `{"f": "x^2 %+50%", "view": null}`,
		"f=ax&params=a:2,b=1/4&run=":       `{"f": "ax", "params": {"a": 2, "b": 0.25}, "runs": []}`,
		"x0=(−1,5; 2)&iters=1,000,000":     `{"x0": [-1.5, 2], "iters": 1e6}`,
		"rule=mine:x=x-g&show=plot,player": `{"rules": {"mine": "x=x-g"}, "show": ["plot", "player"]}`,
	} {
		a, errA := ParseLink(link)
		b, errB := ParseJSON([]byte(json))
		if err := errors.Join(errA, errB); err != nil || !a.Equal(b) {
			t.Errorf("%s: %v\n%#v\n%#v", link, err, a, b)
		}
	}
	s, _ := ParseLink(contractLink)
	if s.F != "x^2/2+7y^2/2" || s.Runs[1] != "fixed(alpha=0.1)" || s.Iters != 200 || s.Tol != 1e-10 || s.X0[1] != 5 {
		t.Errorf("read %#v", s)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	var bomb bytes.Buffer
	w, _ := flate.NewWriter(&bomb, flate.BestSpeed)
	_, _ = w.Write(make([]byte, 2*MaxUnpacked))
	_ = w.Close()
	for text, want := range map[string]string{
		`{"colour": 1}`:                    `unknown key "colour"`,
		`{"run": []}`:                      `did you mean "runs"`,
		`{"v": 2}`:                         "version 1, not 2",
		`{"x0": [1, null]}`:                "x0: it must be a list of numbers",
		`{"x0": []}`:                       "at least one",
		`{"f": 3}`:                         "f: it must be text",
		`{"iters": 1.5}`:                   "not a whole number",
		`{"iters": 1000001}`:               "limit of 1,000,000",
		`{"view": [1, 0, 0, 1]}`:           "view: ",
		"{\n\n\"f\"}":                      "line 3",
		`{"A": [[1, null]]}`:               "A: it must be rows of numbers",
		`{"A": ""}`:                        "A: it is empty",
		"f=x&A=1":                          "both f and A",
		"b=1,2":                            "b: this belongs in a scene that has the key A",
		"A=1&goal=max":                     "goal: this belongs",
		"runs=exact":                       `did you mean "run"`,
		"tol=abc":                          `tol: "abc" is not a number`,
		"tol=-1":                           "from 0 up",
		"x0=1,1/0":                         "not a finite number",
		"f=x&f=y":                          "more than once",
		"goal=best":                        "not one of min, max",
		"show=plots":                       `"plots" is not one of`,
		"rule=My rule:x":                   "cannot name a rule",
		"z=abc":                            "damaged",
		strings.Repeat("run=exact&", 13):   "limit is 12",
		strings.Repeat("x", MaxUnpacked+1): "limit of 8 MB",
		"z=" + base64.RawURLEncoding.EncodeToString(bomb.Bytes()): "limit of 8 MB",
	} {
		_, err := ParseLink(text)
		if text[0] == '{' {
			_, err = ParseJSON([]byte(text))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

var mailSafe = regexp.MustCompile(`^[-A-Za-z0-9.,/=+:%&_]*[0-9]$`)

func roundTrip(t interface{ Fatalf(string, ...any) }, s Scene) {
	link, err := s.Link()
	if errors.Is(err, ErrTooLarge) {
		return
	}
	back, errLink := ParseLink(link)
	data, errWrite := s.MarshalJSON()
	again, errJSON := ParseJSON(data)
	if err := errors.Join(err, errLink, errWrite, errJSON); err != nil || !back.Equal(s) || !again.Equal(s) || !mailSafe.MatchString(link) {
		t.Fatalf("%v\n%#v\n%s\n%s", err, s, link, data)
	}
}

func TestRoundTrip(t *testing.T) {
	number := rapid.Float64Range(-1e300, 1e300)
	scenes := rapid.Custom(func(t *rapid.T) Scene {
		s := Default()
		s.F = strings.Repeat(rapid.String().Draw(t, "f"), rapid.IntRange(1, 200).Draw(t, "copies"))
		s.X0 = rapid.SliceOfN(number, 1, 5).Draw(t, "x0")
		s.Runs = rapid.SliceOfN(rapid.StringN(1, 20, -1), 0, MaxRuns).Draw(t, "runs")
		s.Params = rapid.MapOf(rapid.StringMatching(`[a-zα]\d?`), number).Draw(t, "params")
		s.Rules = rapid.MapOfN(rapid.StringMatching(`[a-z]+`), rapid.String(), 0, 3).Draw(t, "rules")
		return s
	})
	for seed := range 200 {
		roundTrip(t, scenes.Example(seed))
	}
}

func TestLargeScenesPackThenRefuse(t *testing.T) {
	s := Default()
	s.F = strings.Repeat("sin(x) + ", 1000) + "y"
	if link, err := s.Link(); err != nil || !strings.HasPrefix(link, "z=") || len(link) > 400 {
		t.Errorf("%v: %.60s", err, link)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		s.X0 = append(s.X0, r.Float64())
	}
	if _, err := s.Link(); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func FuzzParseLink(f *testing.F) {
	f.Add(contractLink)
	f.Add("params=a:1&rule=m:x=x&view=0,1,0,1&z=q1ZKU7JSqlCqBQA")
	f.Fuzz(func(t *testing.T, link string) {
		if s, err := ParseLink(link); err == nil {
			roundTrip(t, s)
		}
	})
}

func FuzzParseJSON(f *testing.F) {
	f.Add([]byte(contractJSON))
	f.Add([]byte(`{"A": [[1, 2]], "b": "ones", "plane": ""}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := ParseJSON(data); err == nil {
			roundTrip(t, s)
		}
	})
}
