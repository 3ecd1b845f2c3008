// Package inspector explains the selected step.
package inspector

import (
	"math"
	"slices"
	"strconv"

	"thalweg/core/descent"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// Panel is the step inspector. It shows the update that leaves the selected iterate.
func Panel(c *panel.Context) []panel.Block {
	v := look(c)
	if v == nil {
		return []panel.Block{panel.Say(panel.Quiet, say.T("Add a run to see how it chooses its steps."))}
	}
	switch {
	case v.step == nil:
		return []panel.Block{v.title(), panel.Say(panel.Quiet, say.T("Working…"))}
	case v.line == nil:
		return []panel.Block{v.title(), v.standstill(), v.curvature()}
	}
	blocks := []panel.Block{v.title(), v.figure(), v.band(), v.landing()}
	if v.searched() {
		blocks = append(blocks, v.trials())
	}
	blocks = append(blocks, v.remarks()...)
	return append(blocks,
		c.Fold("ui.inspector.try", say.T("Try other steps and conditions"), false, v.controls),
		c.Fold("ui.inspector.formula", say.T("The rule, with this step's numbers"), false, v.formula),
		c.Fold("ui.inspector.guarantee", say.T("Guaranteed decrease"), false, v.guarantee),
		v.curvature())
}

// Spoken describes the selected step in a sentence, for a screen reader.
func Spoken(c *panel.Context) string {
	at, ok := c.Selected()
	if !ok {
		return ""
	}
	run, label := c.Study.Runs[at.Run], c.Study.Labels()[at.Run]
	here := numeral.Digits(run.Values()[at.Step], 4)
	if at.Step == run.Steps() {
		return say.F("%s: the last iterate, where f = %s.", label, here)
	}
	return say.F("%s, step %s: α = %s takes f from %s to %s.", label, numeral.Count(at.Step+1),
		numeral.Digits(run.Alphas()[at.Step], 4), here, numeral.Digits(run.Values()[at.Step+1], 4))
}

func (v *view) title() panel.Block {
	text := say.F("Step %s", numeral.Count(v.at.Step+1))
	if v.at.Step == v.run.Steps() && v.step != nil && v.step.P == nil {
		text = say.F("Iterate %s, the last", numeral.Count(v.at.Step))
	}
	line := slices.Concat(panel.Line{{Text: text + " ", Tone: panel.Strong}}, panel.Named(v.at.Run, v.Study.Labels()[v.at.Run]))
	return panel.Block{Kind: panel.Paragraph, Class: "step-title", Line: line}
}

// standstill stands in for the figure where there is no line to draw.
func (v *view) standstill() panel.Block {
	if v.at.Step == v.run.Steps() && v.run.Done() {
		return panel.Say("", v.run.Message())
	}
	return panel.Say("", say.T("This step does not move, so there is no line to draw."))
}

// alpha writes a step size to the decimal place that gives the band's far end four digits, so that the ends read alike.
func (v *view) alpha(a float64) string {
	s, digits := v.survey(), 4
	if len(s.Acceptable) > 0 && s.Acceptable[0].Lo > 0 && a == s.Acceptable[0].Lo {
		digits = max(3, 4-int(math.Floor(math.Log10(min(s.Acceptable[0].Hi, 100*a)))-math.Floor(math.Log10(a))))
	}
	for _, i := range s.Acceptable {
		for (a == i.Lo || a == i.Hi) && digits < 12 && numeral.Digits(i.Lo, digits) == numeral.Digits(i.Hi, digits) {
			digits++
		}
	}
	return numeral.Digits(a, digits)
}

// band states what the figure labels: the acceptable steps and the exact one.
func (v *view) band() panel.Block {
	const most = 4
	s, list := v.survey(), ""
	for n, i := range s.Acceptable[:min(most, len(s.Acceptable))] {
		if n > 0 {
			list += "; "
		}
		list += say.F("%s to %s", v.alpha(i.Lo), v.alpha(i.Hi))
	}
	if len(s.Acceptable) > most {
		list += "; …"
	}
	var text string
	switch {
	case !s.Descends() && s.Sign > 0:
		text = say.T("This direction does not lead downhill, so no step meets the conditions.")
	case !s.Descends():
		text = say.T("This direction does not lead uphill, so no step meets the conditions.")
	case list == "":
		text = say.T("No step meets the conditions here.")
	case v.enforced:
		text = say.F("Acceptable steps: %s.", list)
	default:
		text = say.F("Wolfe's conditions would accept %s.", list)
	}
	if s.Exact.Alpha > 0 {
		text += " " + say.F("Exact step: %s.", v.alpha(s.Exact.Alpha))
	}
	return panel.Block{Kind: panel.Paragraph, Class: "step-band", Line: panel.Plain(text)}
}

// landing says where the step leads, or the one that the reader is trying in its place.
func (v *view) landing() panel.Block {
	l := v.line
	probe, probing := v.probe()
	switch {
	case probing:
		fault, tone := l.Judge(v.conditions, probe), panel.Bad
		if fault == descent.NoFault {
			tone = panel.Good
		}
		text := say.F("α = %s would lead to %s, where f = %s.", numeral.Digits(probe.Alpha, 4), numeral.Point(l.Landing(probe.Alpha), 4), numeral.Digits(l.Value(probe), 4))
		return panel.Block{Kind: panel.Paragraph, Line: panel.Line{{Text: text + " "}, {Text: say.T(faults[fault]), Tone: tone}}}
	case !v.step.Taken && v.run.Done():
		return panel.Say(panel.Bad, v.run.Message())
	}
	value := l.Value(l.At(l.Alpha))
	if values := v.run.Values(); v.at.Step+1 < len(values) {
		value = values[v.at.Step+1]
	}
	return panel.Block{Kind: panel.Paragraph, Line: panel.Line{
		{Text: say.F("α = %s leads to %s, where f = %s.", numeral.Digits(v.step.Alpha, 4), numeral.Point(v.step.Next, 4), numeral.Digits(value, 4)) + " "},
		{Text: say.T("Drag along the curve to try another."), Tone: panel.Quiet},
	}}
}

var faults = [...]string{
	descent.NoFault:        say.Later("It is acceptable."),
	descent.OutsideDomain:  say.Later("Undefined: f or its slope has no value there."),
	descent.LittleDecrease: say.Later("Too long: it fails Armijo's condition."),
	descent.StillSteep:     say.Later("Too short: it fails the curvature condition."),
	descent.Overshot:       say.Later("Too long: it fails the strong curvature condition."),
}

var verdicts = [...]string{
	descent.Accepted: say.Later("accepted"),
	descent.TooLong:  say.Later("too long"),
	descent.TooShort: say.Later("too short"),
	descent.NoValue:  say.Later("undefined"),
}

// searched reports whether the step came of trials, and not of a formula.
func (v *view) searched() bool {
	return len(v.step.Trials) > 1 || len(v.step.Trials) == 1 && v.enforced
}

// listed returns the indices of the trials that there is room for: the first few, and the last.
func (v *view) listed(most int) (indices []int) {
	for i, n := 0, len(v.step.Trials); i < n && v.searched(); i++ {
		if i < most/2 || i >= n-(most-most/2) {
			indices = append(indices, i)
		}
	}
	return indices
}

func (v *view) trials() panel.Block {
	const allTrials = "ui.inspector.trials"
	most, all := 7, v.Option(allTrials, "") != ""
	if all {
		most = 200
	}
	table := panel.Block{Kind: panel.Table, Class: "trials", Head: []panel.Line{
		panel.Plain(say.T("Trial")), panel.Plain(say.T("Bracket")), panel.Plain("α"), panel.Plain(say.T("Verdict")),
	}}
	next := 0
	for _, i := range v.listed(most) {
		if i != next {
			table.Rows = append(table.Rows, panel.TableRow{Cells: []panel.Line{panel.Plain("⋮"), nil, nil, nil}})
		}
		t, tone := v.step.Trials[i], panel.Bad
		if next = i + 1; t.Verdict == descent.Accepted {
			tone = panel.Good
		}
		table.Rows = append(table.Rows, panel.TableRow{Cells: []panel.Line{
			panel.Plain(strconv.Itoa(i + 1)), panel.Plain(bracket(t)), panel.Plain(numeral.Digits(t.Alpha, 4)),
			{{Text: say.T(verdicts[t.Verdict]), Tone: tone}},
		}})
	}
	if len(v.step.Trials) <= 7 {
		return table
	}
	return panel.Block{Kind: panel.Group, Blocks: []panel.Block{table, {Kind: panel.Toggle, Key: allTrials, Label: say.T("List more trials"), Text: panel.On(all)}}}
}

// bracket writes the ends of a trial's bracket or, where many digits would be needed to tell them apart, its width.
func bracket(t descent.Trial) string {
	if width := t.Hi - t.Lo; width < 1e-3*t.Lo {
		return say.F("width %s", numeral.Digits(width, 2))
	}
	lo, hi := numeral.Apart(t.Lo, t.Hi)
	return say.F("%s to %s", lo, hi)
}

// remarks warn where the figure could mislead.
func (v *view) remarks() (blocks []panel.Block) {
	s := v.survey()
	remark := func(holds bool, text string) {
		if holds {
			blocks = append(blocks, panel.Say(panel.Quiet, text))
		}
	}
	taken := s.At(s.Alpha)
	remark(v.step.Restarted, say.T("The rule's own direction led nowhere, so it fell back on the gradient."))
	_, afresh := v.step.Quantity("restart")
	remark(afresh, say.T("Conjugate gradients begin afresh here, as they do after twice as many steps as there are variables."))
	remark(!v.rule.ExactGradient(), say.T("The rule sees an estimate of the gradient, and the conditions start from that estimate."))
	remark(s.Allowance > 0, say.T("This search is not monotone: Armijo's line starts from the worst recent value of f."))
	remark(v.enforced && s.Blurred(min(taken.Rise, s.Exact.Rise)), say.T("The change in f is lost in rounding here, so the search's verdicts may disagree with the curve."))
	remark(v.rule.StepRule().Is("exact") && s.Alpha > 0 && s.Exact.Alpha > 0 && math.Abs(s.Exact.Alpha/s.Alpha-1) > 1e-2 && s.Exact.Rise < 1.001*taken.Rise,
		say.T("The search stopped at a local optimum of φ. The exact step marks a better one."))
	return blocks
}

// worked shows an equation, broken over lines where it is long.
func worked(e inspect.Equation) panel.Block {
	b := panel.Block{Kind: panel.Paragraph, Class: "worked"}
	for _, piece := range e {
		b.Line = append(b.Line, panel.Span{MathML: piece})
	}
	return b
}
