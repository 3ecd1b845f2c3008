package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/numeral"
	"thalweg/core/study"
)

// maxCells bounds the coordinates in a CSV file.
const maxCells = 5_000_000

// HasCoordinates reports whether a run is small enough for its CSV file to hold the points themselves.
func HasCoordinates(run *descent.Run) bool {
	return len(run.Problem().Start)*(run.Steps()+1) <= maxCells
}

// CSV writes every iterate of a run with all its digits. Row k has the point after k updates, and the step size of the update that leaves it.
func CSV(s *study.Study, run *descent.Run) []byte {
	dim := s.Dim()
	if !HasCoordinates(run) {
		dim = 0
	}
	var file bytes.Buffer
	w := csv.NewWriter(&file)
	record := []string{"k", "f", "gradient_norm", "alpha"}
	for i := range dim {
		name := s.Problem.Name(i)
		for slices.Contains(record, name) { // As the k of a·exp(k·t) is.
			name += "_"
		}
		record = slices.Insert(record, 1+i, name)
	}
	for k := 0; w.Write(record) == nil && k <= run.Steps(); k++ { // Writing to memory cannot fail.
		record = append(record[:0], strconv.Itoa(k))
		for _, v := range row(run, k, dim) {
			if record = append(record, ""); !math.IsNaN(v) {
				record[len(record)-1] = numeral.Exact(v)
			}
		}
	}
	w.Flush()
	return file.Bytes()
}

// row returns the first coordinates of an iterate, then f, ‖∇f‖ and α, which is NaN at the last.
func row(run *descent.Run, k, coordinates int) []float64 {
	var numbers []float64
	if coordinates > 0 {
		numbers = append(numbers, run.Iterate(k)[:coordinates]...)
	}
	alpha := math.NaN()
	if k < run.Steps() {
		alpha = run.Alphas()[k]
	}
	return append(numbers, run.Values()[k], run.GradientNorms()[k], alpha)
}

// What a LaTeX table holds, so as to fit on a page.
const (
	firstRows, lastRows = 35, 5
	mostCoordinates     = 4
)

// LaTeX writes a run as a tabular that needs no package. Of a long run it has both ends, and the coordinates only if they are few.
func LaTeX(s *study.Study, run *descent.Run) []byte {
	dim := s.Dim()
	if dim > mostCoordinates {
		dim = 0
	}
	head := []string{"k"}
	for i := range dim {
		head = append(head, latexName(s.Problem.Name(i)))
	}
	head = append(head, "f", `\|\nabla f\|`, `\alpha`)
	out := fmt.Appendf(nil, "%% %s\n\\begin{tabular}{%s}\n\\hline\n", comment(run.Rule().Text), strings.Repeat("r", len(head)))
	line := func(cells []string) {
		text := strings.ReplaceAll("$"+strings.Join(cells, "$ & $")+"$", "$$", "")
		out = append(out, text+" \\\\\n"...)
	}
	line(head)
	out = append(out, "\\hline\n"...)
	for k := 0; k <= run.Steps(); k++ {
		if resume := run.Steps() + 1 - lastRows; k == firstRows && resume > k+1 {
			line([]string{`\vdots`})
			k = resume
		}
		cells := []string{strconv.Itoa(k)}
		for _, v := range row(run, k, dim) {
			cells = append(cells, latexNumber(v))
		}
		line(cells)
	}
	return append(out, "\\hline\n\\end{tabular}\n"...)
}

// latexName writes a name with its final digits as a subscript. No character of it can be a command.
func latexName(name string) string {
	id := strings.ReplaceAll(identifier(name), "_", "")
	stem := strings.TrimRight(id, "0123456789")
	text := stem
	if len(stem) > 1 {
		text = `\mathit{` + stem + `}`
	}
	if index := id[len(stem):]; index != "" {
		text += "_{" + index + "}"
	}
	return text
}

func latexNumber(v float64) string {
	switch {
	case math.IsNaN(v):
		return ""
	case math.IsInf(v, 0):
		return strings.Replace(numeral.Exact(math.Copysign(1, v)), "1", `\infty`, 1)
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(v, 'g', 6, 64), "e")
	if !scientific {
		return digits
	}
	power, _ := strconv.Atoi(exponent) // FormatFloat wrote it.
	return fmt.Sprintf(`%s \times 10^{%d}`, digits, power)
}
