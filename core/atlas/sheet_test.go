package atlas

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"thalweg/core/descent"
	"thalweg/core/inspect"
	"thalweg/core/kernel/kerneltest"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const himmelblau = "(x^2+y-11)^2+(x+y^2-7)^2"

func open(t testing.TB, link string) *study.Study {
	t.Helper()
	sc, err := scene.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	st := study.New(nil)
	if err := st.Set(sc); err != nil {
		t.Fatal(err)
	}
	return st
}

func starts(reach float64, w, h int, detail Detail) Plan {
	return Plan{X: Axis{Min: -reach, Max: reach, N: w}, Y: Axis{Min: -reach, Max: reach, N: h}, Plane: study.Plane{Axes: [2]int{0, 1}}, Detail: detail}
}

// finish fills a sheet in the shortest slices.
func finish(s *Sheet) *Sheet {
	for done := false; !done; {
		done, _ = s.Advance(nil, time.Time{}, nil)
	}
	return s
}

// agree checks every cell against the run of its case, to the last bit, and returns how often each end was met.
func agree(t *testing.T, s *Sheet) (ends [Ends]int) {
	t.Helper()
	for cell := range s.Size() {
		rule, p := s.rule, s.problem
		if s.X.Setting == "" {
			p.Start = s.Plane.Moved(p.Start, s.X.Centre(cell%s.X.N), s.Y.Centre(cell/s.X.N))
		} else if rule = s.parse(s.RuleAt(rule, cell)); rule == nil {
			if ends[Refused]++; s.Ends[cell] != Refused {
				t.Errorf("cell %d is no rule, and has the end %d", cell, s.Ends[cell])
			}
			continue
		}
		o := descent.Solve(rule, p).Outcome()
		got, want := []any{int(s.Steps[cell])}, []any{o.Steps}
		if ends[EndOf(o)]++; s.Detail == Places {
			x, y := s.Plane.Project(o.Final)
			got, want = append(got, s.Final[2*cell], s.Final[2*cell+1]), append(want, x, y)
		} else if got, want = append(got, s.Ends[cell]), append(want, EndOf(o)); s.Detail == Bills {
			if want[0] = inspect.Evaluations(o.Evals); EndOf(o) != Converged {
				got, want = got[1:], want[1:]
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s on %s from %v: the cell has %v, and the run %v (%s)", rule.Text, s.scene.F, p.Start, got, want, o.Status)
		}
	}
	return ends
}

func TestFusedCellsEndAsRunsDo(t *testing.T) {
	rules := []string{
		"fixed(alpha=0.02)", "fixed(alpha=1.1)", "momentum(alpha=0.01,beta=0.7)", "adam", "bb", "silver", "polyak", "accelerated",
		"armijo", "armijo(alpha0=0.3,shrink=0.8,c1=0.4)", "mine&rule=mine:alpha=0.3;start%20s=g;s=0.5s+g^2;x=x-alpha%20sign(grad(x-g/99))/k/(1+norm(s)/99)",
	}
	scenes := []string{
		"f=" + himmelblau + "&iters=150",
		"f=(x-1)^2+3(y-0.3)^2+0.7&tol=0&iters=300",
		"f=x^2-y^2+y^4/8&tol=1e-3&iters=70",
		"f=-(x^2+y^2)/9+sin(2x)cos(y)&goal=max&iters=133",
		"f=x^2+y^2-log(x+2)+sqrt(y+3)&iters=41",
		"f=exp(a*x)+exp(-x)+abs(y)+z^2&params=a:2&x0=0,0,1&iters=60",
		"f=x^8+x^2&iters=40",
	}
	var ends [Ends]int
	for name, host := range kerneltest.Hosts(t) {
		press := NewPress(host)
		for i, sc := range scenes {
			for j, rule := range rules {
				if name == "interpreter" && (i+j)%3 != 0 {
					continue
				}
				st := open(t, sc+"&run="+rule)
				for _, detail := range []Detail{Places, Outcomes, Bills} {
					s := press.Sheet(st, 0, starts(4.5, 7, 3, detail))
					if newJob(s.subject, s.Plan).loop == nil && detail != Bills {
						t.Fatalf("%s is not fused on %s", rule, sc)
					}
					for end, n := range agree(t, finish(s)) {
						ends[end] += n
					}
				}
			}
		}
	}
	for _, end := range []End{Converged, Saddle, Diverged, Stalled, OutOfSteps, Undefined} {
		if ends[end] == 0 {
			t.Errorf("no cell has the end %d, so it is not tested", end)
		}
	}
}

func TestRandomCellsEndAsRunsDo(t *testing.T) {
	press := NewPress(kerneltest.Hosts(t)["simd"])
	terms := []string{"x^2", "3y^2", "x*y", "-x", "(x-y)^4/9", "sin(3x)", "abs(y)", "exp(-x^2)", "sqrt(x+4)", "log(1+y^2)", "2", "x/(y+5)", "max(x,y)"}
	rules := []string{"fixed", "decay", "polyak", "silver", "bb(variant=long)", "armijo", "nesterov", "accelerated(L=9)", "adagrad", "rmsprop", "adamw"}
	example := rapid.Custom(func(r *rapid.T) string {
		return fmt.Sprintf("f=%s&x0=1,2&run=%s&tol=%v&iters=%d&goal=%s",
			strings.Join(rapid.SliceOfN(rapid.SampledFrom(terms), 1, 4).Draw(r, "terms"), "+"), rapid.SampledFrom(rules).Draw(r, "rule"),
			rapid.SampledFrom([]float64{0, 1e-9, 0.1}).Draw(r, "tol"), rapid.IntRange(0, 300).Draw(r, "iters"), rapid.SampledFrom([]string{"min", "max"}).Draw(r, "goal"))
	})
	for seed := range 40 {
		st := open(t, example.Example(seed))
		agree(t, finish(press.Sheet(st, 0, starts(4.5, 3, 3, Detail(seed%2)))))
		knobs, plan := Knobs(st.Runs[0].Rule()), Plan{Y: Axis{N: 1}, Detail: Outcomes}
		if plan.X = (Axis{Min: 0.01, Max: 1.1, N: 3, Setting: knobs[0].Path}); len(knobs) > 1 {
			plan.Y = Axis{Max: 1, N: 3, Setting: knobs[1].Path}
		}
		agree(t, finish(press.Sheet(st, 0, plan)))
	}
}

func TestOtherCellsEndAsRunsDo(t *testing.T) {
	for link, detail := range map[string]Detail{
		"f=" + himmelblau + "&run=bfgs":                               Outcomes,
		"f=" + himmelblau + "&run=wolfe":                              Bills,
		"f=" + himmelblau + "&run=decay(alpha=0.02,gradient=noisy)":   Places,
		"f=x^2+y^2&tol=1e-200&run=fixed(alpha=0.4)":                   Places,
		"A=3,1;1,2&b=1,2&run=cg":                                      Outcomes,
		"f=x^2+y^2+cos(x)&run=fixed(alpha=1.5)&iters=400":             Outcomes,
		"f=x^2+y^2&run=fixed(alpha=1e-3)&iters=0":                     Outcomes,
		"f=x^2+y^2&run=fixed(alpha=0.01)&iters=1000000&tol=0.0000001": Places,
	} {
		agree(t, finish(NewPress(kerneltest.Hosts(t)["simd"]).Sheet(open(t, link), 0, starts(4, 5, 4, detail))))
	}
}

func TestSettingCellsEndAsRunsDo(t *testing.T) {
	press := NewPress(kerneltest.Hosts(t)["simd"])
	for rule, axes := range map[string][2]Axis{
		"adam":                           {{Min: 1e-3, Max: 3, N: 6, Log: true, Setting: "alpha"}, {Max: 1.2, N: 6, Setting: "beta1"}},
		"armijo":                         {{Min: 0.1, Max: 1, N: 9, Setting: "shrink"}, {N: 1}},
		"silver":                         {{Min: 1, Max: 100, N: 9, Log: true, Setting: "L"}, {N: 1}},
		"cg":                             {{Min: 1e-3, Max: 1, N: 5, Log: true, Setting: "step.c1"}, {Max: 1, N: 5, Setting: "step.c2"}},
		"lbfgs":                          {{Min: 0.5, Max: 4.5, N: 4, Whole: true, Setting: "memory"}, {N: 1}},
		"momentum":                       {{Max: 1, N: 3, Setting: "beta"}, {N: 1}},
		"fixed(gradient=noisy(sigma=0))": {{Min: 1e-9, Max: 1, N: 4, Log: true, Setting: "gradient.sigma"}, {N: 1}},
	} {
		st := open(t, "f=x^2/2+7y^2/2&iters=200&run="+rule)
		ends := agree(t, finish(press.Sheet(st, 0, Plan{X: axes[0], Y: axes[1], Detail: Outcomes})))
		if refuses := rule == "adam" || rule == "cg"; refuses != (ends[Refused] > 0) {
			t.Errorf("%s: %d cells are refused", rule, ends[Refused])
		}
	}
}

func TestWithChangesNestedSettingsTogether(t *testing.T) {
	rule := open(t, "run=cg(beta=fr)").Runs[0].Rule()
	if got, want := With(rule, []string{"step.c1", "step.c2"}, []float64{0.5, 0.75}), "cg(beta=fr, step=strong-wolfe(c1=0.5, c2=0.75))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A crew holds jobs back until it is told to do them, the newest first.
type crew struct {
	press *Press
	jobs  []func()
	fails bool
}

func (*crew) Size() int { return 2 }

func (c *crew) Do(_ string, request []byte, done func([]byte, error)) {
	c.jobs = append(c.jobs, func() {
		if c.fails {
			done(nil, errors.New("the worker died"))
		} else {
			done(c.press.Work(request))
		}
	})
}

func (c *crew) finish(s *Sheet) *Sheet {
	for done := false; !done; {
		if done, _ = s.Advance(c, time.Time{}, nil); len(c.jobs) > 0 {
			job := c.jobs[len(c.jobs)-1]
			c.jobs = c.jobs[:len(c.jobs)-1]
			job()
		}
	}
	return s
}

// Himmelblau's minima are those of his "Applied Nonlinear Programming" (1972).
func TestWorkersFindHimmelblausBasins(t *testing.T) {
	for _, fails := range []bool{false, true} {
		st := open(t, "f="+himmelblau+"&run=fixed(alpha=0.01)&tol=1e-2")
		s := (&crew{press: NewPress(nil), fails: fails}).finish(NewPress(nil).Sheet(st, 0, starts(5, 24, 24, Outcomes)))
		agree(t, s)
		var found []string
		for _, x := range s.Minima.Points {
			found = append(found, fmt.Sprintf("%.6f", x))
		}
		slices.Sort(found)
		if got, want := strings.Join(found, ""), "[-2.805118 3.131313][-3.779310 -3.283186][3.000000 2.000000][3.584428 -1.848127]"; got != want {
			t.Errorf("the minima are %s, want %s", got, want)
		}
		for cell, basin := range s.Basins {
			p := s.problem
			p.Start = []float64{s.X.Centre(cell % 24), s.Y.Centre(cell / 24)}
			if final := descent.Solve(s.rule, p).Outcome().Final; basin == 0 || !within(final, s.Minima.Points[basin-1], 0.01) {
				t.Fatalf("the run from %v ends at %v, and its basin is number %d", p.Start, final, basin)
			}
		}
	}
}

func TestMap(t *testing.T) {
	sc, _ := scene.ParseLink("f=x^2+y^2&run=fixed(alpha=0.25)&run=exact&iters=1&view=0,4,10,14")
	s, err := NewPress(nil).Map(sc, 2, 2)
	if err != nil {
		t.Fatal(err)
	}
	if (&crew{press: NewPress(nil)}).finish(s); !slices.Equal(s.Final, []float64{0.5, 5.5, 1.5, 5.5, 0.5, 6.5, 1.5, 6.5}) || !slices.Equal(s.Steps, []int32{1, 1, 1, 1}) {
		t.Errorf("got %v after %v steps", s.Final, s.Steps)
	}
	sc.View = nil
	if s, err = NewPress(nil).Map(sc, 3, 2); err != nil || !(s.X.Min < 5 && 5 < s.X.Max) {
		t.Errorf("a scene with no view is mapped over %v: %v", s.X, err)
	}
	for size, want := range map[[2]int]string{{0, 5}: "from 1 up", {5000, 5000}: "limit", {math.MaxInt, math.MaxInt}: "limit"} {
		if _, err := NewPress(nil).Map(sc, size[0], size[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a map of %v gives %v", size, err)
		}
	}
}
