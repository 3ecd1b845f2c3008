package lesson_test

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"thalweg/core/lesson"
	"thalweg/core/lesson/prose"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

func finished(t *testing.T, sc scene.Scene) *study.Study {
	t.Helper()
	s := study.New(nil)
	if err := s.Set(sc); err != nil {
		t.Fatal(err)
	}
	s.Advance(time.Now().Add(time.Minute))
	return s
}

func gauge(t *testing.T, p *lesson.Part, solved bool) *lesson.Gauge {
	t.Helper()
	g := lesson.NewGauge(nil, p)
	g.Begin(finished(t, p.Scene(solved)), time.Now().Add(time.Minute))
	return g
}

// all returns the built-in lessons and the template, in the current language.
func all(t *testing.T) (lessons []*lesson.Lesson) {
	t.Helper()
	keys := []string{lesson.Template()}
	for _, l := range lesson.List() {
		keys = append(keys, l.Name)
	}
	for _, key := range keys {
		l, err := lesson.Find(key)
		if err != nil {
			t.Fatalf("%.20s in %s: %v", key, say.Language(), err)
		}
		lessons = append(lessons, l)
	}
	return lessons
}

func optionTexts(p *lesson.Part) (texts []string) {
	for _, o := range p.Options {
		texts = append(texts, o.Text)
	}
	return texts
}

func texts(p *lesson.Part) []string {
	return slices.Concat(p.Intro, p.Ask, optionTexts(p), p.Try, p.Watch, p.Then)
}

// With -v, this prints every number that the lessons quote.
func TestEveryPartCanBeDone(t *testing.T) {
	if n := len(lesson.List()); n < 10 {
		t.Errorf("there are %d lessons", n)
	}
	for _, l := range all(t) {
		for i := range l.Parts {
			p := &l.Parts[i]
			t.Run(fmt.Sprint(l.Name, i+1), func(t *testing.T) {
				if len(p.Options) < 2 || p.Try == nil || p.Until == nil || p.Then == nil {
					t.Error("it does not ask, have something moved and explain")
				}
				g := gauge(t, p, false)
				if g.Reached() {
					t.Error("its goal is met at the start")
				}
				checkControls(t, p)
				g.Begin(finished(t, p.Scene(true)), time.Now().Add(time.Minute))
				if !g.Reached() {
					t.Error("its solved scene misses the goal")
				}
				if broken := g.Broken(); len(broken) > 0 {
					t.Errorf("these checks fail: %q", broken)
				}
				for stage, paragraphs := range [][]string{lesson.AtStart: slices.Concat(p.Intro, p.Ask, optionTexts(p), p.Try), lesson.Live: p.Watch, lesson.Solved: p.Then} {
					for _, text := range paragraphs {
						_, _ = prose.Render(text, func(quote string) string {
							if v, ready := g.Value(quote, lesson.Stage(stage)); !ready || math.IsNaN(v) || math.IsInf(v, 0) {
								t.Errorf("%s is %v", quote, v)
							}
							// A count of steps means little if the run was cut short.
							if v, _ := g.Value(strings.Replace(quote, "steps(1)", "converged(1) + diverged(1)", 1), lesson.Stage(stage)); v == 0 && strings.HasPrefix(quote, "steps(1)") {
								t.Errorf("%s is quoted of a run that did not end", quote)
							}
							t.Logf("%s = %s", quote, g.Quoter(lesson.Stage(stage))(quote))
							return ""
						})
					}
				}
			})
		}
	}
}

// checkControls requires that some position of each of a part's controls meets its goal.
func checkControls(t *testing.T, p *lesson.Part) {
	t.Helper()
	start := finished(t, p.Scene(false))
	for _, c := range p.Controls {
		values := c.Values
		if _, _, ok := c.Read(start); !ok || values != nil && c.Chosen(start) == "" {
			t.Fatalf("the control %+v shows nothing at the start", c)
		}
		for i := 20; c.Values == nil && i >= 0; i-- {
			values = append(values, fmt.Sprint(c.Min+(c.Max-c.Min)*float64(i)/20))
		}
		if !slices.ContainsFunc(values, func(value string) bool {
			sc := start.Scene.Clone()
			if err := c.Set(start, &sc, value); err != nil {
				t.Fatal(err)
			}
			g, s := lesson.NewGauge(nil, p), finished(t, sc)
			if c.Values != nil && c.Chosen(s) != value {
				t.Errorf("%q is chosen, but %q is shown", value, c.Chosen(s))
			}
			g.Begin(s, time.Now().Add(time.Minute))
			return g.Reached()
		}) {
			t.Errorf("the control %+v cannot meet the goal", c)
		}
	}
}

// The values are those of the worked examples, computed outside the product.
func TestQuotedNumbers(t *testing.T) {
	for _, c := range []struct {
		lesson string
		part   int
		want   []string
	}{
		{"valley", 1, []string{"3.645", "0.135"}},
		{"valley", 2, []string{"0.2857"}},
		{"exact", 1, []string{"0.145349", "90°"}},
		{"exact", 2, []string{"in 23 steps", "takes 89."}},
		{"armijo", 1, []string{"still 24 steps"}},
		{"wolfe", 1, []string{"0.014535", "0.290669"}},
		{"wolfe", 3, []string{"needs 23 steps", "needs 93.", "take 89 steps"}},
		{"systems", 1, []string{"0.0941 instead of 0.188"}}, // r = (17, 9), so α = 370/1965.
	} {
		l, err := lesson.Find(c.lesson)
		if err != nil {
			t.Fatal(err)
		}
		p := &l.Parts[c.part-1]
		g, text := gauge(t, p, false), ""
		for stage, paragraphs := range map[lesson.Stage][]string{lesson.AtStart: p.Intro, lesson.Solved: p.Then} {
			for _, paragraph := range paragraphs {
				spans, _ := prose.Render(paragraph, g.Quoter(stage))
				text += fmt.Sprint(spans)
			}
		}
		for _, want := range c.want {
			if !strings.Contains(text, want) {
				t.Errorf("%s %d does not say %q: %s", c.lesson, c.part, want, text)
			}
		}
	}
}

var (
	quotes    = regexp.MustCompile(`\[\[.*?\]\]`)
	numbers   = regexp.MustCompile(`\d+([.,]\d+)?`)
	formulas  = regexp.MustCompile("\\$\\$.*?\\$\\$|\\$.*?\\$|`.*?`")
	inSetting = regexp.MustCompile(`\d+(\.\d+)?`)
)

func TestNoNumberIsTypedUnchecked(t *testing.T) {
	for _, l := range all(t) {
		for i := range l.Parts {
			p := &l.Parts[i]
			text := strings.Join(texts(p), "\n")
			known := append(inSetting.FindAllString(fmt.Sprint(p.Setup, quotes.FindAllString(text, -1)), -1), "0", "1", "2")
			for _, n := range numbers.FindAllString(quotes.ReplaceAllString(text, ""), -1) {
				if !slices.Contains(known, n) {
					t.Errorf("%s %d: %s is neither computed, nor in a scene or a check", l.Name, i+1, n)
				}
			}
		}
	}
}

// facts lists what a translation must keep: numbers, formulas, and which answer is right.
func facts(p *lesson.Part) string {
	var list []string
	for _, section := range [][]string{p.Intro, p.Ask, optionTexts(p), p.Try, p.Watch, p.Then} {
		text := strings.Join(section, " ")
		found := slices.Concat(quotes.FindAllString(text, -1), formulas.FindAllString(text, -1))
		for _, n := range numbers.FindAllString(formulas.ReplaceAllString(quotes.ReplaceAllString(text, ""), ""), -1) {
			found = append(found, strings.Replace(n, say.Current().Decimal, "·", 1))
		}
		slices.Sort(found)
		list = append(list, fmt.Sprint(len(section), found))
	}
	return fmt.Sprint(list, slices.IndexFunc(p.Options, func(o lesson.Option) bool { return o.Right }), p.Setup)
}

func TestTranslationsKeepTheFacts(t *testing.T) {
	defer say.Use(say.English)
	want := map[string]string{}
	english, _ := fs.Glob(os.DirFS("lessons/en"), "*")
	for _, lang := range say.Languages() {
		if files, _ := fs.Glob(os.DirFS("lessons/"+lang.Code), "*"); !slices.Equal(files, english) {
			t.Errorf("%s has the lessons %v, want %v", lang.Code, files, english)
		}
		say.Use(lang.Code)
		parts := 0
		for n, l := range all(t) {
			if n > 0 && (lesson.List()[n-1].Title != l.Title || lesson.List()[n-1].Parts != len(l.Parts)) {
				t.Errorf("%s is listed as %v", l.Name, lesson.List()[n-1])
			}
			for i := range l.Parts {
				key, got := fmt.Sprint(l.Name, " ", i+1), facts(&l.Parts[i])
				if parts++; lang.Code == say.English {
					want[key] = got
				} else if got != want[key] {
					t.Errorf("%s in %s has\n%s\nwant\n%s", key, lang.Code, got, want[key])
				}
			}
		}
		if parts != len(want) {
			t.Errorf("%s has %d parts, want %d", lang.Code, parts, len(want))
		}
	}
}
