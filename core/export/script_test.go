//go:build !js

package export

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/internal/reference"
)

const rosenbrock = "f=(1-x)^2+100(y-x^2)^2&x0=-1.2,1&"

// scriptScenes are links. Each run of each is written as a script, which is then run.
func scriptScenes() []string {
	links := []string{
		"", "x0=7,1&tol=1e-10", "f=x^2+y^2+xy-x-2y&x0=-5,5&run=armijo&run=cg(step=exact)&run=bb&run=fixed(alpha=1)",
		"f=(x^2+y^2)/200&x0=3,4&run=wolfe-bisection&run=wolfe-bisection(max=0.001,c2=0.1)",
		rosenbrock + "iters=12&run=exact&run=armijo&run=wolfe-bisection&run=wolfe&run=strong-wolfe(c2=0.1)&run=wolfe(alpha0=2)&run=bound-hessian&run=bb(search=nonmonotone,memory=3)",
		rosenbrock + "iters=8&run=cg&run=cg(beta=fr)&run=cg(beta=hs)&run=cg(beta=dy,step=armijo)&run=cg(step=fixed(alpha=0.001))",
		"f=x-log(x)+y^2&x0=9,2&iters=6&run=armijo(alpha0=50)&run=wolfe-bisection(max=40)&run=strong-wolfe(alpha0=30)&run=fixed(alpha=20)",
		"f=3-x^4-(y-1)^2&goal=max&x0=1,2&iters=8&run=armijo&run=polyak(fstar=3)&run=bound-hessian&run=exact",
		"f=3-x^2-4y^2&goal=max&x0=1,2&run=exact", "f=(x-2)^2&x0=0&run=exact&run=adam&iters=20",
		// Names that would clash with the script's own, or with a keyword.
		"f=k x^2+g y^2+p z^2+α(x-v)^2+λ y+T/H+A+b&params=k:2,g:3,p:0.5,α:0.25,v:-1,λ:2&x0=1,2,3&iters=9&run=momentum&run=exact",
		"f=f(np,in)=np^2+2 in^2&x0=1,2&run=armijo",
		"f=if(x>0 and y<9,x^2,2x^2)+max(y,-2y,y^2)+(x>0)+(y>0)&x0=1.3,2.1&iters=9&run=fixed(alpha=0.7)&run=bound-hessian",
		"data=line&iters=9&run=exact&run=adam&run=armijo", "wiener=sine&iters=9&run=fixed(alpha=0.02)&run=armijo&run=polyak",
		"data=t,observed,y%0A1,0,2%0A2,1,3%0A3,0,7%0A4,5,9&model=a exp(k t)+c observed&params=c:0.1&x0=1,0.4&iters=6&run=exact&run=bound-hessian&run=momentum(alpha=1e-4)",
		"data=x,y%0A1,0%0A2,1%0A3,0%0A4,1&model=a x+b&loss=logistic&iters=9&run=wolfe-bisection&run=bb",
		"A=[[4,1],[1,3]]&b=1,2&run=exact&run=cg&run=momentum&run=armijo&iters=9&tol=1e-5", "A=poisson1d(6)&form=double&run=cg&run=fixed&iters=20",
		"A=[[1,0],[1,1],[1,2]]&b=1,0,4&run=exact&run=cg&run=polyak(fstar=1)&iters=9", "A=[[2]]&b=3&run=exact",
		"x0=1,2&iters=9&run=mine&rule=mine:lambda=0.05 # a \"\"\" remark%0Astart c=norm(g)+f%0Astart u=1%0Ar=r+1%0Au=u/2+if(k>3,g,sign(g))%0Ax=x-lambda*u*sum(u^2)/(c+r)-0.01*if(g>0,1,0)",
		"data=along,y%0A1,2%0A2,3.9%0A3,8.1&model=a*exp(b*along)&iters=3&run=bound-hessian",
		// Text that Python would take for the file's encoding.
		"iters=2&run=fixed %23 coding: utf-7&run=mine(encoding=0.01)&rule=mine:encoding=0.1;x=x-encoding*g",
		// Arithmetic that Python's own numbers refuse.
		"f=x^2+if(a>0,y/a,y^2)+y exp(-b^c)+x/sqrt(10^20)+if(y>0,2,3)^-1&params=a:0,b:10,c:30&iters=3&run=armijo",
		"iters=70&tol=0&run=mine&rule=mine:x=x-0.1*g/sqrt(2^k)",
		"iters=4&run=mine&rule=mine:c=0;start n=0;x=x-0.1*g*if(k>1,1/(k-1)+1/n+1/r,1)*min(k,3)^-1*min(1,1/c);n=n+1;r=r+1",
		// Runs that start on a kink, end on one and pass over one.
		"f=cos(sqrt(x^2+y^2))+x&x0=0,0&iters=3&run=fixed", "f=sqrt(x^2+a y^2)&x0=2,0&run=fixed(alpha=1)", "f=x^2+y^2+relu(x)&x0=-1,2&iters=3&run=fixed(alpha=0.5)",
		"f=x^2+y^2+if(2>1 or y<x,x^4,y^4)&x0=1,2&iters=3&run=bound-hessian",
		// A gradient too large to tidy.
		"f=" + strings.Repeat("sin(y+x*", 30) + "if(not(x<0),x^y,1)" + strings.Repeat(")", 30) + "&x0=0.4,0.7&iters=5&run=fixed",
	}
	for _, entry := range descent.Catalogue() {
		if entry.Family == descent.Recurrences || entry.Family == descent.Schedules || entry.Name == "bound-lipschitz" {
			links = append(links, "f=x^2+2y^2+sin(x)y+1&x0=1.5,-1&iters=12&run="+entry.Name)
		}
	}
	for _, f := range expr.Functions() {
		argument := "0.1x+0.3"
		if slices.Contains([]string{"acosh", "asec", "acsc", "acoth"}, f.Name) {
			argument += "+1"
		}
		for _, count := range []int{f.MinArgs, max(f.MaxArgs, 3)} {
			if args := []string{argument, "3", "y"}[:count]; count == f.MinArgs || f.MaxArgs < 0 || count <= f.MaxArgs {
				if f.Name == "bitand" {
					args[0] = "6"
				}
				links = append(links, fmt.Sprintf("f=y^2(1+%s(%s))&x0=1,0.7&iters=2&run=polyak(fstar=-1)", f.Name, strings.Join(args, ",")))
			}
		}
	}
	return append(links, "f=root(x,-3)+root(y,1+2)+root(y,(5))&x0=-2,-3&iters=2&run=polyak(fstar=-9)", "f=log(x,3)+root(y,2)+root(-x,3)-(-x)^2-2^-y&x0=3,4&iters=2&run=polyak(fstar=-99)")
}

// runners start one interpreter on many scripts, each in a namespace of its own, and print a line of - after each.
var runners = map[*Language][][]string{
	Python: {
		{"python3", "-c", pythonRunner},
		{"/usr/bin/python3", "-c", pythonRunner}, // Debian's NumPy is for Debian's Python.
	},
	R: {{"Rscript", "-e", `for (file in commandArgs(TRUE)) { source(file, local = new.env()); cat("-\n") }`}},
}

const pythonRunner = "import numpy, runpy, sys\nfor file in sys.argv[1:]: runpy.run_path(file); print('-')"

func findRunner(t *testing.T, l *Language) []string {
	for _, command := range runners[l] {
		if exec.Command(command[0], command[1:]...).Run() == nil {
			return command
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is not installed", l.Name)
	}
	t.Skipf("the scripts need R, and Python with NumPy: %s is not installed", l.Name)
	return nil
}

func TestScriptsPrintTheSameIterates(t *testing.T) {
	for _, l := range []*Language{Python, R} {
		t.Run(l.Name, func(t *testing.T) {
			command, folder := findRunner(t, l), t.TempDir()
			var runs []*descent.Run
			var texts []string
			for _, link := range scriptScenes() {
				s := solved(t, link)
				for _, run := range s.Runs {
					text, err := Script(l, s, run)
					file := filepath.Join(folder, fmt.Sprint("run", len(runs), ".", l.Extension))
					if err != nil || os.WriteFile(file, text, 0o600) != nil {
						t.Fatalf("%s: %v", link, err)
					}
					command, runs, texts = append(command, file), append(runs, run), append(texts, string(text))
				}
			}
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			out, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput()
			outputs := strings.Split("\n"+string(out), "\n-\n")
			if last := len(outputs) - 1; err != nil || last != len(runs) {
				t.Fatalf("%v\n%s\n%s", err, outputs[last], texts[min(last, len(runs)-1)])
			}
			for i, run := range runs {
				if err := compare(run, outputs[i]); err != nil {
					t.Errorf("%v\n%s", err, texts[i])
				}
			}
		})
	}
}

// compare allows for rounding, and for a search that fixes α to 10 digits only.
func compare(run *descent.Run, output string) error {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) != run.Steps()+1 {
		return fmt.Errorf("%d steps, want %d", len(lines)-1, run.Steps())
	}
	for k, line := range lines {
		var got []float64
		for field := range strings.FieldsSeq(line) {
			v, err := strconv.ParseFloat(field, 64)
			if err != nil {
				return err
			}
			got = append(got, v)
		}
		if want := append([]float64{float64(k)}, run.Iterate(k)...); !reference.Close(got, want, 1e-7, 1e-11) {
			return fmt.Errorf("printed %v, want %v", got, want)
		}
	}
	return nil
}

func TestRunsWithoutAScriptSayWhy(t *testing.T) {
	for link, cause := range map[string]string{"run=bfgs": "no script for this rule", "run=bound-model": "no script", "A=poisson2d(11)&iters=1": "10,000", "run=fixed(gradient=noisy)": "exact gradient"} {
		s := solved(t, link)
		if _, err := Script(Python, s, s.Runs[0]); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestASmoothRunKeepsItsTidyGradient(t *testing.T) {
	s := solved(t, "f=sqrt(1+x^2)+relu(y-9)+y^2&run=wolfe&tol=0")
	if text, err := Script(Python, s, s.Runs[0]); err != nil || strings.Contains(string(text), "step1") {
		t.Errorf("%v\n%s", err, text)
	}
}
