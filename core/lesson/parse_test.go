package lesson_test

import (
	"errors"
	"math"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"thalweg/core/lesson"
	"thalweg/core/syntax"
)

const own = `# Mine

## One
scene: https://example.org/thalweg/index.html#f=x%5E2&x0=3&run=fixed(alpha=0.25)&v=1
First line
of a paragraph.

- a dash is prose here
ask: Which?
- This
  one
+ That
try: Go.
until: xat(1, 1) == 0
show: run=fixed(alpha=0.5)
then: Done.

More.

## Two
Only words.
`

func TestParse(t *testing.T) {
	l, err := lesson.Parse(own)
	if err != nil {
		t.Fatal(err)
	}
	const solved = "f=x%5E2&x0=3&v=1&run=fixed(alpha=0.5)"
	want := &lesson.Lesson{Title: "Mine", Parts: []lesson.Part{
		{
			Title: "One", Intro: []string{"First line of a paragraph.", "- a dash is prose here"}, Ask: []string{"Which?"},
			Options: []lesson.Option{{Text: "This one"}, {Text: "That", Right: true}}, Try: []string{"Go."}, Then: []string{"Done.", "More."},
			Setup: lesson.Setup{Start: "f=x%5E2&x0=3&run=fixed(alpha=0.25)&v=1", Solved: solved, Until: []string{"xat(1, 1) == 0"}},
		},
		{Title: "Two", Intro: []string{"Only words."}, Setup: lesson.Setup{Start: solved, Solved: solved}},
	}}
	if !reflect.DeepEqual(l, want) {
		t.Errorf("got\n%+v\nwant\n%+v", l, want)
	}
	for name, saved := range map[string]string{
		"with a byte order mark and CRLF": "\ufeff" + strings.ReplaceAll(own, "\n", "\r\n"),
		"from a word processor":           strings.NewReplacer("# ", "#\u00a0", "- T", "–\tT", " == ", "\u00a0== ").Replace(own),
		"with CR":                         strings.ReplaceAll(own, "\n", "\r"),
		"with trailing blanks":            "\n" + strings.ReplaceAll(own, "\n", " \t\n"),
		"with no last line break":         strings.TrimSpace(own),
	} {
		if l, err := lesson.Parse(saved); !reflect.DeepEqual(l, want) {
			t.Errorf("%s: got %+v, %v", name, l, err)
		}
	}
}

var faults = [][2]string{
	{"Hello\n## One\n", `a lesson begins with a line "# Its title", and each part with a line "## Its heading" (line 1,`},
	{"# T\n## A\nscene: f=x&tool=1\n", `unknown key "tool"`},
	{"# T\n## A\ntry: Go.\nuntl: 1\n", `unknown key "untl": did you mean "until"? (line 4,`},
	{"# T\n## A\nIt takes\n[[stps(1)]].\n", `did you mean "steps"? (line 3,`},
	{"# T\n## A\n[[a]]\n", `unknown name "a"`},
	{"# T\n## A\n[[steps(1) @ iters=-1]]\n", "cannot be negative"},
	{"# T\n## A\nshow: goal=up\n\n## B\n", `"up" is not one of min, max (line 3,`},
	{"# T\n## A\nask: Well?\n- Yes\n- No\n", `begin the right one with "+ "`},
	{"# T\n## A\nslider: run1.alpha = 1\n", "slider: run1.alpha = 0.01 to 0.4"},
	{"# T\n## A\nchoice: run0 = a | b\n", "choice: run1 = exact | armijo"},
	{"# T\n## A\nCaf\xe9\n", "UTF-8"},
	{"# T\n" + strings.Repeat("## A\n", 51), "at most 50 parts"},
	{"# T\n## A\n" + strings.Repeat("a", lesson.MaxLength), "limit of 200,000 bytes"},
}

func TestFaultsNameTheirCauseAndLine(t *testing.T) {
	for _, c := range faults {
		if _, err := lesson.Parse(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.50q gives %v, want %s", c[0], err, c[1])
		}
	}
}

func TestALongParagraphIsNotCopiedAtEachLine(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := lesson.Parse("# T\n## A\n" + strings.Repeat("a\n", lesson.MaxLength/2-10))
	if runtime.ReadMemStats(&after); err != nil || after.TotalAlloc-before.TotalAlloc > 500*lesson.MaxLength {
		t.Errorf("it takes %d bytes: %v", after.TotalAlloc-before.TotalAlloc, err)
	}
}

func TestMeasures(t *testing.T) {
	// On x² + 2y² from (1, 1), a step of 1/4 halves x and clears y. A step of 0.6 multiplies them by −0.2 and −1.4.
	l, err := lesson.Parse("# T\n## A\nscene: f=x^2+2y^2&x0=1,1&run=fixed(alpha=0.25)&run=fixed(alpha=0.6)&iters=3\nslider: run2.alpha = 0 to 1")
	if err != nil {
		t.Fatal(err)
	}
	g := gauge(t, &l.Parts[0], false)
	for formula, want := range map[string]float64{
		"steps(1)": 3, "xat(1)": 0.125, "yat(2, 1)": -1.4, "height(1, 1)": 0.25, "slope(1, 0)": math.Sqrt(20), "stepsize(2)": 0.6,
		"rises(1)": 0, "rises(2)": 3, "mean(1, 2)": (0.0625 + 0.015625) / 2, "turn(1, 2)": math.Atan(2) * 180 / math.Pi,
		"L + 10mu + 100kappa": 224, "slider": 0.6, "converged(1)": 0, "xat(1) @ iters=1": 0.5, "steps(1) > 2 and L < 5": 1,
		"kappa @ f=-x^2-2y^2": math.NaN(), "steps(3)": math.NaN(), "stepsize(1, 0)": math.NaN(), "xat(1, 4)": math.NaN(), "yat(1) @ f=x^2&x0=1": math.NaN(), "steps(1) @ f=(": math.NaN(),
	} {
		if got, ready := g.Value(formula, lesson.AtStart); !ready || math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-12 {
			t.Errorf("%s is %v, want %v", formula, got, want)
		}
	}
	if g.Begin(nil, time.Time{}); g.Quoter(lesson.AtStart)("steps(1) @ f=x^4&run=fixed(alpha=0.001)&iters=1000000&tol=0") != "…" || !g.Waiting() {
		t.Error("a long run did not pause at the deadline")
	}
}

func TestPlaces(t *testing.T) {
	l, _ := lesson.Parse(own)
	place := lesson.Place{}.Guessing(1)
	place.Part = 2
	again, err := l.Place(place.String())
	if right, asked := l.Score(again); place.String() != "3:b" || err != nil || again != place || right != 1 || asked != 1 {
		t.Errorf("%s reads as %v, %v, and scores %d of %d", place, again, err, right, asked)
	}
	for _, bad := range []string{"0", "4", "x", "1:c", "1:aa", "1:---", "1:A"} {
		if _, err := l.Place(bad); err == nil {
			t.Errorf("%q is taken for a place", bad)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(own)
	f.Add(lesson.Template())
	for _, c := range faults[:len(faults)-1] {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := lesson.Parse(text)
		if err != nil {
			if e, ok := errors.AsType[*syntax.Error](err); !ok || e.Start > e.End || e.End > len(text) {
				t.Fatalf("the fault %v has no place in the text", err)
			}
			return
		}
		for i := range l.Parts {
			if err := errors.Join(l.Parts[i].Scene(false).Validate(), l.Parts[i].Scene(true).Validate()); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestTheManualShowsTheTemplate(t *testing.T) {
	manual, err := os.ReadFile("../../docs/lessons.md")
	if err != nil || !strings.Contains(string(manual), lesson.Template()) {
		t.Errorf("the manual's example is not the template, which the other tests solve: %v", err)
	}
}
