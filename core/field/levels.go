package field

import (
	"math"
	"slices"
)

// LevelCount is the number of levels drawn, where the samples can tell that many apart.
const LevelCount = 20

// Levels returns increasing round values at which to draw the grid's level lines.
// It returns none if the samples are all undefined, or equal to within rounding.
//
// The levels are even in a blend of two measures: the value itself, which shows
// steepness, and the square root of the area below it, which rings a bowl
// evenly and finds the floor of a narrow valley however high its walls.
func (g *Grid) Levels() []float64 {
	z := g.sorted(40)
	if flat(z) { // A narrow feature may lie between those samples.
		if z = g.extremes(); flat(z) {
			return nil
		}
	}
	z = withoutSpikes(z)
	const byArea = 0.8
	low, span := z[0], z[len(z)-1]/2-z[0]/2
	noise := 1e-13*math.Abs(low) + 1e-300
	measure := make([]float64, len(z))
	lastRoot, lastLog := 0.0, math.Log(noise)
	for i := 1; i < len(z); i++ {
		root, log := math.Sqrt(float64(i)/float64(len(z)-1)), math.Log(z[i]-low+noise)
		// A plateau has area but no height, and earns no lines.
		area := min(root-lastRoot, 2*(log-lastLog))
		measure[i] = measure[i-1] + byArea*area + (1-byArea)*(z[i]/2-z[i-1]/2)/span
		lastRoot, lastLog = root, log
	}
	exact := []float64{low}
	for k := range LevelCount {
		target := measure[len(z)-1] * (float64(k) + 0.7) / (LevelCount + 0.2)
		i, _ := slices.BinarySearch(measure, target)
		i = min(max(i, 1), len(z)-1)
		t := (target - measure[i-1]) / (measure[i] - measure[i-1])
		exact = append(exact, z[i-1]*(1-t)+z[i]*t)
	}
	return rounded(append(exact, z[len(z)-1]))
}

// rounded moves each inner value to a short decimal, by a small part of the way to its neighbours.
func rounded(exact []float64) (levels []float64) {
	for i := 1; i < len(exact)-1; i++ {
		level := RoundTo(exact[i], min(exact[i]-exact[i-1], exact[i+1]-exact[i])/3)
		if level > exact[0] && (levels == nil || level > levels[len(levels)-1]) {
			levels = append(levels, level)
		}
	}
	return levels
}

// sorted returns the finite values of about n² samples spread over the grid.
func (g *Grid) sorted(n int) []float64 {
	z := make([]float64, 0, n*n)
	for j := range n {
		for i := range n {
			// Staggering the rows and columns keeps the samples off any one line of symmetry.
			column, row := (i*n+j*17%n)*(g.W-1)/(n*n-1), (j*n+i*23%n)*(g.H-1)/(n*n-1)
			if v := g.Z[row*g.W+column]; v-v == 0 {
				z = append(z, v)
			}
		}
	}
	slices.Sort(z)
	return z
}

// extremes returns the least and the greatest finite sample, or nothing.
func (g *Grid) extremes() []float64 {
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range g.Z {
		if v < low && v-v == 0 {
			low = v
		}
		if v > high && v-v == 0 {
			high = v
		}
	}
	if low > high {
		return nil
	}
	return []float64{low, high}
}

func flat(z []float64) bool {
	return len(z) == 0 || z[len(z)-1]-z[0] <= 1e-14*max(math.Abs(z[0]), math.Abs(z[len(z)-1]))
}

// withoutSpikes drops the ends of sorted values where they run off to a pole.
func withoutSpikes(z []float64) []float64 {
	cut := len(z) / 50
	inner := z[cut : len(z)-cut]
	if flat(inner) {
		return z
	}
	span := inner[len(inner)-1] - inner[0]
	if z[len(z)-1]-inner[len(inner)-1] > 2*span {
		z = z[:len(z)-cut]
	}
	if inner[0]-z[0] > 2*span {
		z = z[cut:]
	}
	return z
}
