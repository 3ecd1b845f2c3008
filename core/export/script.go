// Package export writes a run as a table, or as a script that prints the same iterates.
//
// Its files are the same in every language of the page.
package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/say"
	"thalweg/core/study"
)

// maxScriptEntries bounds the numbers of a matrix or a table that are written into a script.
const maxScriptEntries = 10_000

// CheckScript says why a run has no script, or returns nil if it has one.
func CheckScript(s *study.Study, run *descent.Run) error {
	rule := run.Rule()
	precond, _ := rule.Preconditioner()
	step := rule.StepRule()
	switch {
	case !rule.ExactGradient() || precond != "none":
		return say.Errorf("Scripts are written for the exact gradient, with no preconditioner.")
	case step != rule && !rule.Is("cg"), step.Recurrence() == nil && steps[step.Entry.Name] == nil:
		return say.Errorf("There is no script for this rule. The recurrences, the line searches and cg have one.")
	}
	entries := 0
	switch problem := s.Problem.(type) {
	case *study.System:
		rows, columns := problem.Matrix().Dims()
		entries = rows * columns
	case *study.Fit:
		entries = len(problem.Y) * (1 + len(problem.X))
	}
	if entries > maxScriptEntries {
		return say.Errorf("Scripts are written for matrices and tables of up to 10,000 entries.")
	}
	return nil
}

// Script writes a run as a program that prints one line for each iterate: its number, then its coordinates.
func Script(l *Language, s *study.Study, run *descent.Run) ([]byte, error) {
	if err := CheckScript(s, run); err != nil {
		return nil, err
	}
	w := &script{Language: l, study: s, run: run, rule: run.Rule().StepRule(), names: newNamer(driverNames)}
	w.update() // First, so that a recurrence's names are its own.
	w.objective()

	problem, outcome := run.Problem(), run.Outcome().Status
	var start block
	w.set(&start, "x", fmt.Sprintf(l.vector, l.numbers(problem.Start)))
	w.set(&start, "tol", l.number(run.Goal()))
	if run.Done() && (outcome == descent.Diverged || outcome == descent.Stalled || outcome == descent.Undefined) {
		w.set(&start, "iters", fmt.Sprintf("%d  # The run ends there: %s.", run.Steps(), outcome))
	} else {
		w.set(&start, "iters", fmt.Sprint(problem.Iters))
	}
	loop := block{fmt.Sprintf(l.print, "0"), l.loop}
	body := slices.Concat(block{fmt.Sprintf(l.assign, "g", "grad(x)"), l.stop}, w.body, block{fmt.Sprintf(l.print, l.count)})
	loop.nest(l, body)

	parts := slices.Concat([]string{w.definitions.String(), append(start, w.settings...).String()}, w.listed, []string{w.before.String(), loop.String()})
	code := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
	prelude := l.listing("prelude")
	if strings.Contains(code, "where(") {
		prelude = strings.TrimSpace(prelude + "\n" + l.listing("where"))
	}
	return fmt.Appendf(nil, "%s# The rule is %s\n%s\n\n%s\n", heading, comment(run.Rule().Text), prelude, code), nil
}

// heading keeps a user's text off the first two lines, where Python would take "coding=…" in a comment for the file's encoding.
const heading = "# A run from Thalweg.\n# It prints the number and the coordinates of each iterate.\n"

// driverNames are what the loop and the listings use at the top level.
const driverNames = `x g p k fx tol iters H hessian_times backtrack first_trial rise bisect wolfe cubic interpolate strong_wolfe
last_f last_slope last_g last_p recent A b`

// A script is a program being written, in its parts.
type script struct {
	*Language
	study *study.Study
	run   *descent.Run
	rule  *descent.Rule // The one that chooses α.
	names *namer

	definitions, settings, before, body block
	listed                              []string
	needsHessian                        bool
}

// A block is lines of code.
type block []string

func (b block) String() string { return strings.Join(b, "\n") }

// nest adds the lines under a head that has just been added.
func (b *block) nest(l *Language, lines block) {
	for _, line := range lines {
		*b = append(*b, l.indent+line)
	}
	if l.end != "" {
		*b = append(*b, l.end)
	}
}

func (l *Language) set(b *block, name, value string) {
	*b = append(*b, fmt.Sprintf(l.assign, name, value))
}

// define adds a function that runs some lines and returns a result.
func (w *script) define(name, arguments string, lines block, result string) {
	if len(w.definitions) > 0 {
		w.definitions = append(w.definitions, "")
	}
	w.definitions = append(w.definitions, fmt.Sprintf(w.function, name, arguments))
	w.definitions.nest(w.Language, append(slices.Clip(lines), fmt.Sprintf(w.result, result)))
}

func (w *script) include(listings ...string) {
	for _, name := range listings {
		w.listed = append(w.listed, w.listing(name))
	}
}

// setting adds a search's number at the top of the script, under a name that nothing else may then take.
func (w *script) setting(name string, v float64) {
	w.names.taken[name] = true
	w.set(&w.settings, name, w.number(v))
}

// lipschitz is the L that stood in for a setting left to the run.
func (w *script) lipschitz() float64 { return cmp.Or(w.run.L(), 1) }

// comment makes a user's text safe after a #: one line of plain ASCII.
func comment(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return ' '
		}
		return r
	}, spelling.Replace(text))
}
