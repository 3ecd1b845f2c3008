package panel

import (
	"strconv"

	"thalweg/core/inspect"
)

// Legend returns each run's marker and name.
func (c *Context) Legend() (line Line) {
	for i, label := range c.Study.Labels() {
		line = append(line, Named(i, label+" ")...)
	}
	return line
}

// outline returns the iterates that draw like all of one of a run's series, which is kept under a name as the run grows.
func (c *Context) outline(name string, run int, series []float64) []int {
	return Memo(c, "outline."+name+strconv.Itoa(run), inspect.Identify(c.Study.Runs[run]), func() *inspect.Outline { return new(inspect.Outline) }).Of(series)
}
