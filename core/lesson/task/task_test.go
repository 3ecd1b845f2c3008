package task_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"thalweg/core/lesson/task"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const valley = "f=x^2/2+7y^2/2&x0=5,5&"

// staged opens a link as the page does, and requires that doing so again changes nothing.
func staged(t rapid.TB, link string) (*task.Task, *study.Study) {
	t.Helper()
	sc, err := scene.ParseLink(link)
	if err == nil {
		sc, err = task.Stage(sc)
	}
	s := study.New(nil)
	if err == nil {
		err = s.Set(sc)
	}
	if err == nil {
		err = task.Check(s.Scene)
	}
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	s.Advance(time.Now().Add(time.Minute))
	written, _ := s.Scene.Link()
	again, _ := scene.ParseLink(written)
	if again, err = task.Stage(again); err != nil || !again.Equal(s.Scene) && !again.Equal(sc) {
		t.Fatalf("%s is staged again as %+v, %v", written, again, err)
	}
	parsed, _ := task.Parse(sc.Task)
	return parsed, s
}

// The band of the valley is [0.014535, 0.290669], and its third iterate (3.645, 0.135), by calculation outside the product.
func TestVerdicts(t *testing.T) {
	for _, c := range []struct{ link, answer, want string }{
		{valley + "task=wolfe", "0.0146", "Accepted"},
		{valley + "task=wolfe", "0,29", "Accepted"},
		{valley + "task=wolfe", "0.0145", "Too short"},
		{valley + "task=wolfe", "0.2907", "Too long: φ(α) = 100"},
		{valley + "task=armijo", "1e-9", "Accepted"},
		{valley + "task=strong-wolfe", "2/7", "Too long: it passes the lowest point"},
		{"f=-x^2/2-7y^2/2&x0=5,5&goal=max&task=wolfe", "0.0146", "Accepted"},
		{"f=-x^2/2-7y^2/2&x0=5,5&goal=max&task=wolfe", "0.3", "Too long"},
		{"f=x-ln(x)&x0=2&task=wolfe", "5", "where f has no value"},
		{"f=x^2&x0=0&task=wolfe", "1", "no slope"},
		{"f=exp(x^2)&x0=2&task=armijo", "9", "Too long: φ(α) = ∞"},
		// On x², the band is from (1 − c₂)/2 to 1 − c₁, with both its ends.
		{"f=x^2&x0=3&task=armijo(c1=0.1)", "0.9", "Accepted: φ(α) = 5.76 is at most 5.76,"},
		{"f=x^2&x0=3&task=armijo(c1=0.1)", "0.90000001", "Too long"},
		{"f=x^2&x0=3&task=wolfe", "0.05", "Accepted"},
		{"f=x^2&x0=3&task=wolfe", "0.04999999", "Too short"},
		{"f=x^2&x0=3&task=strong-wolfe(c2=0.7)", "0.85", "Accepted"},

		{valley + "run=fixed(alpha=0.1)&task=iterate(k=3)", "3.645, 0.135", "Right"},
		{valley + "run=fixed(alpha=0.1)&task=iterate(k=3)", "(3,64; 0,135)", "Right"},
		{valley + "run=fixed(alpha=0.1)&task=iterate(k=3)", "3.65 0.14", "Coordinate 2 is off"},
		{valley + "run=fixed(alpha=0.1)&task=iterate", "4.51, 1.5", "Coordinate 1 is off"},
		{valley + "run=fixed(alpha=0.1)&task=iterate", "5.5, 8.5", "mind the sign"},
		{valley + "run=fixed(alpha=0.1)&task=iterate", "0, -30", "multiplied by the step size"},
		{valley + "run=fixed(alpha=0.1)&task=iterate", "-0.5, -3.5", "add it to the point"},
		{valley + "run=fixed(alpha=1/7)&task=iterate", "30/7, 0", "Right"},
		{"f=x^2+y^2+0.1xy-0.3y&x0=3,0&run=fixed(alpha=0.1)&task=iterate", "2.4; 0", "Right"},
		{"f=x^2+y^2+0.1xy-0.3y&x0=3,0&run=fixed(alpha=0.1)&task=iterate", "2.4; 1e-9", "Coordinate 2 is off"},
		{"f=x^2&x0=1&run=fixed(alpha=0.25)&task=iterate", "0,5", "Right"},
		{"f=x^2&x0=1&run=exact&task=iterate(k=3)", "0", "no such iterate"},

		{valley + "run=exact&tol=1e-10&task=reach(steps=23)", "", "Solved. Steps: 23."},
		{valley + "run=exact&tol=1e-10&task=reach(steps=22)", "", "but at step 23"},
		{valley + "run=exact&tol=1e-10&task=reach(evals=30)", "", "evaluations"},
		{valley + "run=fixed(alpha=0.3)&task=reach(steps=900)", "", "2/L"},
		{"f=x^2-y^2&x0=1,0&run=exact&task=reach(steps=9)", "", "saddle"},
	} {
		asked, s := staged(t, c.link)
		v, err := asked.Judge(s, c.answer)
		passes := slices.ContainsFunc([]string{"Accepted", "Right", "Solved"}, func(w string) bool { return strings.HasPrefix(c.want, w) })
		if err != nil || !strings.Contains(v.Message, c.want) || v.Passed != passes {
			t.Errorf("%s with %q: got %v, %v, want %s", c.link, c.answer, v, err, c.want)
		}
	}
}

func TestTheAnswerIsNotInTheScene(t *testing.T) {
	if _, s := staged(t, valley+"run=exact&run=bfgs&task=iterate(k=2)"); len(s.Runs) != 1 || s.Runs[0].Steps() != 1 {
		t.Error("the run does not stop before the iterate")
	}
	if _, s := staged(t, valley+"run=wolfe&task=wolfe"); len(s.Runs) != 0 {
		t.Error("a search shows an acceptable step")
	}
}

func TestRefusals(t *testing.T) {
	for link, want := range map[string]string{
		"task=guess":                              "not one of reach, armijo",
		"task=reach":                              "reach(steps=20)",
		"task=reach(20)":                          "reach(steps=20)",
		"task=reach(step=20)":                     "not one of steps, evals",
		"task=reach(steps=2.5)":                   "not a whole number",
		"task=reach(steps=5)&run=":                "needs a run",
		"task=wolfe(c1=0.9, c2=0.1)":              "c1 below c2",
		"task=wolfe&answer=-1":                    "above 0",
		"task=wolfe | $x":                         "never closed",
		"task=iterate&x0=1,1&answer=1,2,3":        "give 2 numbers",
		"task=fog(measurements=1e9)":              "from 1 to 100",
		"task=fog&f=x^2":                          "two variables",
		"task=fog(land=abc)&lock=problem":         "damaged",
		"task=fog&answer=1e300,0":                 "too far",
		"task=fog(measurements=1)&answer=1,1 2,2": "more moves",
	} {
		sc, err := scene.ParseLink(link)
		if err == nil {
			err = task.Check(sc)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", link, err, want)
		}
	}
}

func TestVariants(t *testing.T) {
	const link = "f=a x^2+y^2-ln(x)&x0=0.5,5&params=a:2&run=exact&task=reach(steps=50)"
	if _, s := staged(t, link); !slices.Equal(s.Scene.X0, []float64{0.5, 5}) || s.Scene.Params["a"] != 2 {
		t.Errorf("without a seed the scene is %+v", s.Scene)
	}
	seen := map[string]bool{}
	for seed := 2; seed < 42; seed++ {
		_, s := staged(t, fmt.Sprint(link, "&seed=", seed))
		x, a := s.Scene.X0, s.Scene.Params["a"]
		if seen[fmt.Sprint(x, a)] = true; x[0] <= 0 || math.Abs(x[0]-0.5) > 1.51 || math.Abs(x[1]-5) > 1.51 || math.Abs(a-2) > 0.61 {
			t.Errorf("seed %d gives %v and a = %v", seed, x, a)
		}
		// A variant's link with another seed gives that seed's own variant.
		other := s.Scene.Clone()
		other.Seed = 1
		if other, _ = task.Stage(other); !slices.Equal(other.X0, []float64{0.5, 5}) {
			t.Errorf("from seed %d, seed 1 starts at %v", seed, other.X0)
		}
	}
	if len(seen) < 38 {
		t.Errorf("40 seeds give %d variants", len(seen))
	}
}

func TestPracticeCanBeSolved(t *testing.T) {
	for _, p := range task.Practice() {
		link, _ := p.Scene.Link()
		for seed := 1; seed <= 30 && p.Name != "fog"; seed++ {
			link := fmt.Sprint(link, "&seed=", seed)
			asked, s := staged(t, link)
			x, g := s.Scene.X0, task.Start(s).G
			answer := fmt.Sprint(0.81*x[0], ";", 0.09*x[1])
			switch p.Name {
			case "wolfe": // The exact step, g·g / g·Hg.
				answer = fmt.Sprint((g[0]*g[0] + g[1]*g[1]) / (2 * (g[0]*g[0] + g[0]*g[1] + g[1]*g[1])))
			case "reach":
				if v, _ := asked.Judge(s, ""); v.Passed {
					t.Errorf("seed %d is solved from the start", seed)
				}
				asked, s = staged(t, strings.Replace(link, "alpha=0.1", "alpha=0.24", 1))
			}
			if v, err := asked.Judge(s, answer); !v.Passed {
				t.Errorf("%s, seed %d: %v, %v", p.Name, seed, v, err)
			}
		}
	}
}

func TestTheFogHidesItsLandscape(t *testing.T) {
	const link = "f=(x-1.375)^2+7y^2&x0=5,5&run=fixed(alpha=0.125)&run=exact&run=armijo&task=fog(measurements=4)"
	fog, s := staged(t, link+"&answer=4,1")
	if written, _ := s.Scene.Link(); strings.Contains(written, "375") || s.Scene.F != "0" || len(s.Runs) > 0 {
		t.Errorf("in the fog the link is %s", written)
	}
	o, err := fog.Outing(nil, 1)
	if err != nil {
		t.Fatal(err)
	}
	walk, _ := fog.ParseWalk("4,1 1.375,0 stop")
	if r := o.Readings(walk); !slices.Equal(r[1].G, []float64{5.25, 14}) || !walk.Over || !o.Judge(walk).Passed {
		t.Errorf("the walk reads %v, and is judged %v", r, o.Judge(walk))
	}
	if uphill, _ := fog.ParseWalk("9,9 stop"); o.Judge(uphill).Passed {
		t.Error("a walk uphill passes")
	}
	// A fixed step pays one measurement a move, and an exact one a gradient and a Hessian.
	// Backtracking tries 1, 1/2, 1/4 and 1/8 after measuring the start, and the last is its move.
	var moves []int
	for _, r := range o.Rivals() {
		moves = append(moves, len(r.Path)-1)
	}
	if !slices.Equal(moves, []int{4, 2, 1}) {
		t.Errorf("the rules make %v moves", moves)
	}
	if _, s = staged(t, link+"&answer=1,1 2,2 3,3 4,4"); !strings.Contains(s.Scene.F, "1.375") {
		t.Errorf("at sunset f is %s", s.Scene.F)
	}
}

func TestEveryRandomValleyIsFair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.IntRange(-1e9, 1e9).Draw(t, "seed")
		fog, _ := staged(t, fmt.Sprint("task=fog&seed=", seed))
		land, _ := fog.Land(seed)
		land.Runs = []string{"bfgs"}
		results, err := study.Solve(nil, land)
		if err != nil {
			t.Fatal(err)
		}
		end, start := results[0].Final, land.X0
		if results[0].Value > 1e-9 || max(math.Abs(end[0]), math.Abs(end[1]), math.Abs(start[0]), math.Abs(start[1])) > 6.5 ||
			math.Hypot(end[0]-start[0], end[1]-start[1]) < 4 {
			t.Fatalf("%s leads from %v to %v", land.F, start, end)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"reach(steps=20, from=(1, 2)) | Try $α$", "wolfe(c1=0,1; c2=0,5)", "fog(land=ggdn)", "iterate(k=2)"} {
		f.Add(text, "1,2")
	}
	f.Fuzz(func(t *testing.T, text, answer string) {
		sc := scene.Default()
		sc.Task, sc.Answer = text, answer
		if task.Check(sc) != nil {
			return
		}
		parsed, _ := task.Parse(text)
		if again, err := task.Parse(parsed.String()); err != nil || again.String() != parsed.String() {
			t.Fatalf("%q is written %q, which reads as %v, %v", text, parsed, again, err)
		}
		_, _ = task.Stage(sc)
	})
}
