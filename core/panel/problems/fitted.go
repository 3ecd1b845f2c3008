package problems

import (
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/fit"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// mostDots is the number of rows past which figures show an even sample of them.
const mostDots = 1000

// shownRows are the rows that figures draw, by column, with the ranges of all of them.
type shownRows struct {
	inputs [][]float64
	y      []float64
	xs, ys extent
}

func (f fitting) rows() *shownRows {
	return panel.Memo(f.Context, "problems.rows", f.Model, func() *shownRows {
		n := min(len(f.Y), mostDots)
		pick := func(column []float64) []float64 {
			picked := make([]float64, n)
			for i := range picked {
				picked[i] = column[i*len(column)/n]
			}
			return picked
		}
		r := &shownRows{y: pick(f.Y)}
		for _, column := range f.X {
			r.inputs = append(r.inputs, pick(column))
		}
		if r.ys.add(f.Y...); len(f.X) > 0 {
			r.xs.add(f.X[0]...)
		}
		return r
	})
}

// dots returns the marks of some points, which are squares where they are too many to tell.
func dots(k *figure.Sketch, xs, ys []float64) (path draw.Path) {
	for i, x := range xs {
		switch at := k.At(x, ys[i]); {
		case !k.Box().Contains(at):
		case len(xs) > 200:
			path = path.Box(draw.Square(at, k.Px(0.9)))
		default:
			path = path.Circle(at, k.Px(2.1))
		}
	}
	return path
}

func (f fitting) companion() []panel.Block {
	blocks := []panel.Block{atStep(f.Context, say.T("The fit")), figureBlock("fit", say.T("The data, and the model at the selected step"), sideHeight, f.drawFit)}
	if len(f.batch()) > 0 && len(f.X) == 1 {
		blocks = append(blocks, notes(say.T("The ringed rows are this step's batch."))...)
	}
	if len(f.Y) > mostDots {
		blocks = append(blocks, notes(say.F("%s of the rows are drawn; all are fitted.", numeral.Count(mostDots)))...)
	}
	return blocks
}

// batch returns the rows behind the selected step, if its rule draws few enough to point out.
func (f fitting) batch() []int32 {
	at, ok := f.Selected()
	if !ok {
		return nil
	}
	run := f.Study.Runs[at.Run]
	batches := panel.Memo(f.Context, "problems.batches", inspect.Identify(run), func() *descent.Batcher { return descent.NewBatcher(run.Rule(), run.Problem()) })
	if batches == nil || at.Step == run.Steps() || len(batches.Rows(at.Step)) > 64 {
		return nil
	}
	return batches.Rows(at.Step)
}

// drawFit draws the model through the data or, unless it has just one input, the data against its predictions.
func (f fitting) drawFit(frame figure.Frame) *figure.Picture {
	rows, x := f.rows(), selectedPoint(f.Context)
	if len(f.X) != 1 {
		k := figure.NewChart(frame, rows.ys.axis(say.T("Predicted")), rows.ys.axis(f.Target))
		stroke(k, 2, func(i int) (x, y float64) { v := []float64{k.X.Min, k.X.Max}[i]; return v, v }, k.Soft, 1, 4)
		k.Items.Shape(dots(k, f.Predict(x, rows.inputs, len(rows.y)), rows.y), draw.Style{Fill: k.Run(f.Focus.Run).Faded(0.75)})
		return k.Picture()
	}
	k := figure.NewChart(frame, rows.xs.axis(f.Inputs[0]), rows.ys.axis(f.Target))
	type look struct {
		model *fit.Model
		frame figure.Frame
	}
	k.Items.Shape(panel.Memo(f.Context, "problems.dots", look{f.Model, frame}, func() draw.Path { return dots(k, rows.inputs[0], rows.y) }), draw.Style{Fill: k.Soft.Faded(0.7)})
	var rings draw.Path
	for _, i := range f.batch() {
		rings = rings.Circle(k.At(f.X[0][i], f.Y[i]), k.Px(4.2))
	}
	k.Items.Shape(rings, draw.Style{Stroke: k.Run(f.Focus.Run), Width: k.Px(1.3)})
	along := make([]float64, 160)
	for i := range along {
		along[i] = k.X.Min + (k.X.Max-k.X.Min)*float64(i)/float64(len(along)-1)
	}
	curve := func(x []float64, color draw.Color, width, dash float64) {
		ys := f.Predict(x, [][]float64{along}, len(along))
		stroke(k, len(along), func(i int) (x, y float64) { return along[i], ys[i] }, color, width, dash)
	}
	if at, ok := f.Selected(); ok { // Where the run is going.
		curve(f.Study.Runs[at.Run].Outcome().Final, k.Run(at.Run).Faded(0.6), 1.1, 4)
	}
	curve(x, k.Run(f.Focus.Run), 2, 0)
	return k.Picture()
}

func (f fitting) analysis() []panel.Block {
	views, view := tabs(f.Context, "ui.fit.view", say.T("Figure"), "loss",
		panel.Option{Value: "loss", Label: say.T("Loss")}, panel.Option{Value: "estimates", Label: say.T("Estimates")})
	if view == "estimates" {
		return append([]panel.Block{toolbar(views)}, f.estimates()...)
	}
	h := panel.Chart{Context: f.Context, Title: say.T("Loss"), Against: panel.Option{Value: panel.Passes, Label: say.T("Passes over the data")}, LogCost: true}.
		Of("value", (*descent.Run).Values, nil)
	loss := figureBlock("loss", say.T("The loss of each run, against passes over the data"), wideHeight, h.Draw)
	return []panel.Block{toolbar(views), panel.Beside(loss, figureBlock("residuals", say.T("Residuals"), wideHeight, f.drawResiduals)), legend(f.Context)}
}

func (f fitting) drawResiduals(frame figure.Frame) *figure.Picture {
	rows := f.rows()
	along, title := f.Predict(selectedPoint(f.Context), rows.inputs, len(rows.y)), say.T("Predicted")
	residuals := make([]float64, len(along))
	for i, v := range along {
		residuals[i] = rows.y[i] - v
	}
	if len(f.X) == 1 {
		along, title = rows.inputs[0], f.Inputs[0]
	}
	ys := new(extent).add(residuals...)
	k := figure.NewChart(frame, new(extent).add(along...).axis(title), ys.add(-ys.low, -ys.high).axis(say.T("Residuals")))
	stroke(k, 2, func(i int) (x, y float64) { return []float64{k.X.Min, k.X.Max}[i], 0 }, k.Soft, 1, 0)
	k.Items.Shape(dots(k, along, residuals), draw.Style{Fill: k.Run(f.Focus.Run).Faded(0.75)})
	return k.Picture()
}

// estimates lists where the selected run ended, with standard errors if that is a best fit.
func (f fitting) estimates() []panel.Block {
	at, ok := f.Selected()
	if !ok || !f.Study.Runs[at.Run].Done() {
		return notes(say.T("This is worked out when the runs have ended."))
	}
	run := f.Study.Runs[at.Run]
	o := run.Outcome()
	deviations := panel.Memo(f.Context, "problems.deviations", inspect.Identify(run), func() []float64 {
		if o.Status != descent.Converged || o.Plateau {
			return nil
		}
		return f.Deviations(o.Final)
	})
	table := panel.Block{Kind: panel.Table, Label: say.T("Estimates"), Class: "estimates",
		Head: []panel.Line{panel.Named(at.Run, f.Study.Labels()[at.Run]), panel.Plain(say.T("Estimate")), panel.Plain(say.T("Standard error"))}}
	for i, name := range f.Unknowns {
		row := panel.Fact(name, numeral.Digits(o.Final[i], 10))
		if row.Cells = append(row.Cells, panel.Plain("–")); deviations != nil && !math.IsNaN(deviations[i]) {
			row.Cells[2] = panel.Plain(numeral.Digits(deviations[i], 4))
		}
		table.Rows = append(table.Rows, row)
	}
	var sentences []string
	if !f.Logistic {
		sentences = append(sentences, say.F("The sum of squared residuals is %s.", numeral.Digits(o.Value*float64(len(f.Y)), 10)))
	}
	if deviations == nil {
		sentences = append(sentences, say.T("Standard errors need a run that has converged, and data that determine every unknown."))
	}
	return slices.Concat([]panel.Block{table}, notes(sentences...))
}
