package export

import (
	"math"
	"slices"

	"thalweg/core/recurrence"
	"thalweg/core/syntax"
)

// update writes what one turn of the loop does to x, given g.
func (w *script) update() {
	program := w.rule.Recurrence()
	_, searches := w.rule.Conditions()
	if program == nil || program.ReadsDirection || searches {
		w.direction()
	}
	if program != nil {
		w.recurrence(program, searches)
		return
	}
	w.names.taken["alpha"] = true
	w.set(&w.body, "alpha", steps[w.rule.Entry.Name](w))
	w.set(&w.body, "x", "x + alpha * p")
}

// betas are the formulas of conjugate gradients.
var betas = map[string]string{
	"polak-ribiere":    "max(0, dot(g, g - last_g) / dot(last_g, last_g))",
	"fletcher-reeves":  "dot(g, g) / dot(last_g, last_g)",
	"hestenes-stiefel": "dot(g, g - last_g) / dot(g - last_g, last_p)",
	"dai-yuan":         "dot(g, g) / dot(g - last_g, last_p)",
}

func (w *script) direction() {
	rule := w.run.Rule()
	if !rule.Is("cg") {
		w.set(&w.body, "p", "-g")
		return
	}
	w.set(&w.before, "last_g", "grad(x)")
	w.set(&w.before, "last_p", "0 * x")
	w.set(&w.body, "p", "-g + "+betas[rule.Value("beta").Word]+" * last_p")
	if w.body = append(w.body, w.restart); !w.run.Problem().F.Quadratic() {
		w.body = append(w.body, w.afresh)
	}
	w.set(&w.body, "last_g", "g")
	w.set(&w.body, "last_p", "p")
}

// steps has the rules that are not recurrences. Each prepares what it needs, and returns the code for α.
var steps = map[string]func(*script) string{
	"armijo": func(w *script) string {
		w.copySettings("alpha0", "shrink", "c1")
		w.include("armijo")
		return "backtrack(x, g, p, alpha0, f(x))"
	},
	"wolfe-bisection": func(w *script) string {
		w.copySettings("c1", "c2")
		w.setting("alpha_max", w.rule.Number("max"))
		w.include("wolfe-bisection")
		return "bisect(x, g, p)"
	},
	"wolfe": func(w *script) string {
		w.copySettings("c1", "c2")
		w.include("rise", "wolfe")
		return "wolfe(x, g, p, " + w.firstTrial() + ")"
	},
	"strong-wolfe": func(w *script) string {
		w.copySettings("c1", "c2")
		w.include("rise", "strong-wolfe")
		return "strong_wolfe(x, g, p, " + w.firstTrial() + ")"
	},
	"exact": func(w *script) string {
		if w.run.Problem().F.Quadratic() {
			w.needsHessian = true
			return "-dot(g, p) / dot(p, hessian_times(x, p))"
		}
		w.setting("c1", 0)
		w.setting("c2", 1e-10)
		w.include("rise", "strong-wolfe")
		return "strong_wolfe(x, g, p, " + w.firstTrial() + ")"
	},
	"bound-lipschitz": func(w *script) string {
		if L := w.rule.Number("L"); math.IsNaN(L) {
			w.setting("L", w.lipschitz())
		} else {
			w.setting("L", L)
		}
		return "-dot(g, p) / (2 * L * dot(p, p))"
	},
	"bound-hessian": func(w *script) string {
		w.needsHessian = true
		return "-dot(g, p) / (2 * norm(p) * norm(hessian_times(x, p)))"
	},
}

func (w *script) copySettings(keys ...string) {
	for _, key := range keys {
		w.setting(key, w.rule.Number(key))
	}
}

func (w *script) firstTrial() string {
	if w.rule.Number("alpha0") > 0 {
		w.copySettings("alpha0")
		return "alpha0"
	}
	w.include("first trial")
	w.set(&w.body, "alpha", "first_trial(f(x), dot(g, p), p)")
	w.set(&w.body, "last_f", "f(x)")
	w.set(&w.body, "last_slope", "dot(g, p)")
	return "alpha"
}

// recurrence writes a rule's own lines. If it searches, a non-monotone search checks the step of its last one.
func (w *script) recurrence(program *recurrence.Program, searches bool) {
	for _, name := range []string{"x", "g", "p", "k"} {
		w.names.given[name] = name
	}
	w.names.given["f"] = "fx"
	p := printer{Language: w.Language, leaf: func(n *syntax.Node) string { return w.names.name(n.Text) }}
	for i, v := range w.rule.RecurrenceSettings(w.run.Problem().Sign(), w.lipschitz()) {
		w.set(&w.settings, w.names.name(program.Settings[i].Name), w.scalar(v))
	}
	if program.ReadsValue || searches {
		w.set(&w.body, "fx", "f(x)")
	}
	w.states(program, p)
	for i, line := range program.Lines {
		if searches && i == len(program.Lines)-1 {
			w.nonmonotone()
		}
		if !line.Setting && !line.Initial {
			w.set(&w.body, w.names.name(line.Name), p.value(line.Value)+remark(line))
		}
	}
}

// states gives each name that is read before it is set its first value.
func (w *script) states(program *recurrence.Program, p printer) {
	known := []string{"x"}
	given := map[string]string{"g": "grad(x)", "p": "-grad(x)", "f": "f(x)", "k": w.scalar(1)}
	starts := slices.DeleteFunc(slices.Clone(program.Lines), func(l recurrence.Line) bool { return !l.Initial })
	for _, s := range program.Settings {
		known = append(known, s.Name)
	}
	for _, line := range slices.Concat(starts, program.Lines) {
		recurrence.Find(line.Value, func(n *syntax.Node) bool {
			if n.Kind != syntax.Name || slices.Contains(known, n.Text) || given[n.Text] != "" && !line.Initial {
				return false
			}
			first := given[n.Text]
			if first == "" {
				first = w.scalar(0)
				if slices.ContainsFunc(program.Lines, func(l recurrence.Line) bool { return l.Name == n.Text && l.Vector }) {
					first = "0 * x"
				}
			}
			w.set(&w.before, w.names.name(n.Text), first)
			known = append(known, n.Text)
			return false
		})
		if line.Initial && !slices.Contains(known, line.Name) {
			first := p.value(line.Value)
			if line.Vector && line.Value.Kind != syntax.Name {
				first = "0 * x + " + p.operand(line.Value, bindsProduct)
			} else if line.Value.Kind == syntax.Number {
				first = w.scalar(line.Value.Value)
			}
			w.set(&w.before, w.names.name(line.Name), first+remark(line))
		}
		known = append(known, line.Name)
	}
}

func remark(line recurrence.Line) string {
	if line.Comment == "" {
		return ""
	}
	return "  # " + comment(line.Comment)
}

func (w *script) nonmonotone() {
	w.copySettings("memory", "c1")
	w.setting("shrink", 0.5)
	w.include("armijo")
	w.set(&w.before, "recent", w.calls["none"])
	w.set(&w.body, "recent", w.recent)
	w.set(&w.body, "alpha", "backtrack(x, g, p, alpha, max(recent))")
}
