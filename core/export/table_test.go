package export

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
	"testing"
	"time"

	"thalweg/core/internal/reference"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

func solved(t *testing.T, link string) *study.Study {
	t.Helper()
	sc, err := scene.ParseLink(link)
	s := study.New(nil)
	if err == nil {
		err = s.Set(sc)
	}
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	s.Advance(time.Now().Add(time.Minute))
	return s
}

func TestCSVHasTheWorkedExampleInAnyLanguage(t *testing.T) {
	defer say.Use(say.Language())
	say.Use("fr")
	s := solved(t, "run=fixed(alpha=0.1)&iters=3")
	records, err := csv.NewReader(bytes.NewReader(CSV(s, s.Runs[0]))).ReadAll()
	if err != nil || len(records) != 5 {
		t.Fatal(records, err)
	}
	if head, first := strings.Join(records[0], " "), strings.Join(records[1][:4], " "); head != "k x y f gradient_norm alpha" || first != "0 5 5 100" {
		t.Errorf("it begins %q, %q", head, first)
	}
	x, _ := strconv.ParseFloat(records[4][1], 64)
	y, _ := strconv.ParseFloat(records[4][2], 64)
	if !reference.Close([]float64{x, y}, []float64{3.645, 0.135}, 1e-14, 0) || records[3][5] != "0.1" || records[4][5] != "" {
		t.Errorf("it ends %v", records[3:])
	}
}

func TestCSVColumnsHaveDifferentNames(t *testing.T) {
	s := solved(t, "f=f(k,alpha,u)=k^2+alpha^2+u^2&iters=0")
	if head, _, _ := strings.Cut(string(CSV(s, s.Runs[0])), "\n"); head != "k,k_,alpha_,u,f,gradient_norm,alpha" {
		t.Error(head)
	}
}

func TestLaTeXOfAShortRun(t *testing.T) {
	s := solved(t, "f=x1^2/2&x0=4e-7&run=fixed(alpha=0.5)&iters=1&tol=0")
	const want = `% fixed(alpha=0.5)
\begin{tabular}{rrrrr}
\hline
$k$ & $x_{1}$ & $f$ & $\|\nabla f\|$ & $\alpha$ \\
\hline
$0$ & $4 \times 10^{-7}$ & $8 \times 10^{-14}$ & $4 \times 10^{-7}$ & $0.5$ \\
$1$ & $2 \times 10^{-7}$ & $2 \times 10^{-14}$ & $2 \times 10^{-7}$ &  \\
\hline
\end{tabular}
`
	if got := string(LaTeX(s, s.Runs[0])); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestLaTeXKeepsBothEndsOfALongRun(t *testing.T) {
	s := solved(t, "run=wolfe-bisection")
	got := string(LaTeX(s, s.Runs[0]))
	for part, want := range map[string]bool{"\n$34$ &": true, "\n$35$ &": false, `\vdots`: true, "\n$88$ &": false, "\n$89$ &": true, "\n$93$ &": true} {
		if strings.Contains(got, part) != want {
			t.Errorf("has %q: %v", part, !want)
		}
	}
}

func TestNamesCannotBeCode(t *testing.T) {
	if got := latexName(`\input{a}$2`); got != `\mathit{vinputa}_{2}` {
		t.Error(got)
	}
	if got := comment("a\nimport os\r\u2028b"); got != "a import os  b" {
		t.Error(got)
	}
}
