package linear

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"thalweg/core/dense"
	"thalweg/core/internal/reference"
)

const banner = "%%MatrixMarket matrix "

func mustRead(t testing.TB, text string) *Matrix {
	t.Helper()
	m, err := ReadMatrix(text, 1)
	if err != nil {
		t.Fatalf("%.80q: %v", text, err)
	}
	return m
}

func TestNotations(t *testing.T) {
	want := []float64{1, -2.5, 0, 4, 0.5, 600}
	for _, text := range []string{
		"1 -2.5 0\n4 0.5 600", "1,-2.5,0\r\n4,.5,6e2\r\n", "1\t-2,5\t0\n\n4\t0,5\t600", "1;-2,5;0\n4;0,5;600", "\ufeff1 −2.5 0\r4 1/2 600",
		"1 -2.5 0; 4 0.5 600", "1,-2.5,0;4,0.5,600", "A = [1 -2.5 0; 4 0.5 600];", "[1, -2.5, 0\n 4, 1/2, 600]", "[1 -2.5 ...\n 0; 4 0.5 600] % a remark",
		"[1 4; -2.5 0.5; 0 600]'", "[[1,-2.5,0],[4,0.5,600]]", "import numpy as np\nA = np.array([[1., -2.5, 0.],\n  [4, 0.5, 6e2]], dtype=float)",
		"[[  1.   -2.5   0. ]\n [  4.    0.5 600. ]]", "tensor([[1, -2.5, 0], [4, 0.5, 600]])", "{{1, -2.5, 0}, {4, 1/2, 600}}",
		"matrix(c(1, 4, -2.5, 0.5, 0, 600), nrow=2)", "A <- matrix(c(1, -2.5, 0, 4, 0.5, 600), 2, 3, byrow=TRUE)", "rbind(c(1, -2.5, 0), c(4, 0.5, 600))",
		"cbind(c(1, 4), c(-2.5, 0.5), c(0, 600))", "r 1,1,-2.5,0\nr 2,4,0.5,600",
		"     [,1] [,2] [,3]\n[1,]    1 -2.5    0\n[2,]    4  0.5  600", "A =\n\n   1.0e+02 *\n\n    0.0100   -0.0250         0\n    0.0400    0.0050    6.0000",
		`\begin{pmatrix} 1 & -2.5 & 0 \\ 4 & \frac{1}{2} & 600 \end{pmatrix}`, "a,b,c\n1,-2.5,0\n4,0.5,600", ",0,1,2\n0,1,-2.5,0\n1,4,0.5,600",
		"$ cat A.mtx\n" + banner + "array real general\n2 3\n1 4 -2.5 0.5 0 600", "```\n1,-2.5,0\n4,0.5,600\n```",
		banner + "array real general\n% by column\n2 3\n1\n4\n-2.5\n0.5\n0\n600\n",
		banner + "coordinate real general\r\n2 3 6\r\n2 3 500\r\n1 1 1\r\n\r\n1 2 -2.5D0\r\n2 1 4\r\n2 2 .5\r\n2 3 100\r\n",
	} {
		m, err := ReadMatrix(text, 1)
		if err != nil || m.rows != 2 || m.Entries() != 5 || !slices.Equal(m.Dense(), want) {
			t.Errorf("%q: %v, %+v", text, err, m)
		}
	}
}

func TestRBindsBareNumbers(t *testing.T) {
	if column, row := mustRead(t, "rbind(1, 2, 3)"), mustRead(t, "cbind(1, 2, 3)"); column.rows != 3 || row.cols != 3 {
		t.Errorf("rbind gives %d rows, and cbind %d columns", column.rows, row.cols)
	}
}

func TestMatrixMarketSymmetries(t *testing.T) {
	for text, want := range map[string][]float64{
		"coordinate integer symmetric\n2 2 2\n1 1 3\n2 1 -1":      {3, -1, -1, 0},
		"coordinate real symmetric\n2 2 1\n1 2 5":                 {0, 5, 5, 0},
		"coordinate real skew-symmetric\n2 2 1\n2 1 5":            {0, -5, 5, 0},
		"coordinate pattern symmetric\n2 2 2\n2 1\n2 2":           {0, 1, 1, 1},
		"Coordinate Pattern General\n1 2 1\n1 2":                  {0, 1},
		"array real symmetric\n3 3\n1\n2\n3\n4\n5\n6":             {1, 2, 3, 2, 4, 5, 3, 5, 6},
		"array integer skew-symmetric\n3 3\n1\n2\n3":              {0, -1, -2, 1, 0, -3, 2, 3, 0},
		"coordinate real general\n%\n% remarks\n\n  2  1  0  \n ": {0, 0},
	} {
		if got := mustRead(t, banner+text).Dense(); !slices.Equal(got, want) {
			t.Errorf("%q: %v", text, got)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"": "empty", "1 2\n3": "Row 2 (line 2) has 1 cells", "[1 2; 3]": "Row 2 has 1 entries", "[1 2; 3 x]": "Row 2, column 2: “x”", "[[1,2],[3,4]": "never closed",
		"[[1,2],[]]": "Row 2 is empty", "[1,,2]": "column 2 is empty", "[1 - 2]": "sign stands apart", "[1,5 2,5; 3,5 4,5]": "decimal marks", "1 2\n3 NaN": "“NaN”", "[1 1e999]": "“1e999”",
		"[[1, 2, ..., 9], [1, 2, ..., 9]]": "leaves entries out", "[1 2] + 3": "followed by", "3 2 | 2\n2 6 | -8": "“3 2”", "magic(3)": "“magic” is not known", "poisson1d(0)": "needs a size",
		"random(3, kappa=0.5)": "kappa must be", "random(3, colour=1)": "no setting", "random(2, spectrum=[1,2,3])": "no more eigenvalues",
		banner + "coordinate complex general\n1 1 1\n1 1 1 1":     "Complex",
		banner + "coordinate real general\n2 2 3\n1 1 1\n2 2 1":   "promises 3 entries, but the file has only 2",
		banner + "coordinate real general\n2 2 1\n1 1 1\n2 2 1":   "line 4 has one more",
		banner + "coordinate real general\n2 2 1\n0 1 1":          "Line 3: row 0, column 1 is outside",
		banner + "coordinate real general\n2 2 1\n1 1 nan":        "Line 3, row 1, column 1",
		banner + "coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1": "both sides of the diagonal",
		banner + "coordinate real symmetric\n2 3 0":               "must be square",
	} {
		if _, err := ReadMatrix(text, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLimitsAreRefusedBeforeAllocating(t *testing.T) {
	for text, want := range map[string]string{
		"poisson1d(250001)": "250,000", "poisson2d(501)": "250,000", "poisson2d(1e18)": "250,000", "hilbert(2237)": "5,000,000", "random(1e9)": "250,000",
		banner + "coordinate real general\n250001 250001 1\n1 1 1":                 "250,000",
		banner + "coordinate real general\n99999999999999999999 9 1\n1 1 1":        "5,000,000",
		banner + "coordinate real general\n9000 9000 5000001\n1 1 1":               "5,000,000",
		banner + "array real general\n3000 3000\n1":                                "5,000,000",
		banner + "coordinate real general\n5000000 250000 5000000\n1 1 1\n2 2 2\n": "only 2",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadMatrix(text, 1)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 1<<20 {
			t.Errorf("%q: %v, after %d bytes", text, err, used)
		}
	}
}

func TestVectors(t *testing.T) {
	a := mustRead(t, "2 1\n0 3")
	for text, want := range map[string][]float64{
		"": {3, 3}, "ones": {1, 1}, " Zeros ": {0, 0}, "1.5 -2": {1.5, -2}, "1.5,-2": {1.5, -2}, "1,5\n-2": {1.5, -2}, "1,5\n2,5": {1.5, 2.5}, "1,5; 2,5": {1.5, 2.5}, "b = [1.5; -2]": {1.5, -2},
		"[[1.5],[-2]]": {1.5, -2}, "c(1.5, -2)": {1.5, -2}, "array([1.5,\n -2. ])": {1.5, -2}, "[1] 1.5 -2": {1.5, -2}, banner + "array real general\n2 1\n1.5\n-2": {1.5, -2},
	} {
		if got, err := ReadVector(text, a, 1); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	entry := rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(-1e30, 1e30), rapid.Float64Range(-10, 10))
	for seed := range 100 {
		cols := 2 + seed%4
		rows := rapid.SliceOfN(rapid.SliceOfN(entry, cols, cols), 2, 5).Example(seed)
		var lines, market []string
		for i, row := range rows {
			lines = append(lines, strings.Trim(fmt.Sprint(row), "[]"))
			for j, v := range row {
				market = append(market, fmt.Sprint(i+1, j+1, v))
			}
		}
		slices.Reverse(market)
		plain := strings.Join(lines, "\n")
		for _, text := range []string{
			plain, strings.ReplaceAll(plain, " ", ","), "[" + strings.Join(lines, "; ") + "]", fmt.Sprint(rows),
			banner + fmt.Sprintln("coordinate real general\n", len(rows), cols, len(market)) + strings.Join(market, "\n"),
		} {
			if got := mustRead(t, text).Dense(); !slices.Equal(got, slices.Concat(rows...)) {
				t.Fatalf("%q: %v", text, got)
			}
		}
	}
}

func TestGeneratorsHaveTheirSpectra(t *testing.T) {
	line := func(n, k int) float64 { return 2 - 2*math.Cos(math.Pi*float64(k)/float64(n+1)) }
	for text, want := range map[string][2]float64{
		"poisson1d(12)": {line(12, 1), line(12, 12)}, "poisson2d(n=5)": {2 * line(5, 1), 2 * line(5, 5)}, "poisson2d(40)": {2 * line(40, 1), 2 * line(40, 40)},
		"hilb(2)": {(4 - math.Sqrt(13)) / 6, (4 + math.Sqrt(13)) / 6}, "random(30, kappa=1e4)": {1, 1e4}, "random(500, 50, spacing=linear)": {1, 50},
		"random(9, spectrum=[2, 3, 70])": {2, 70}, "diag(7, 1, 3)": {1, 7}, "np.eye(3)": {1, 1},
	} {
		s, err := NewSystem(nil, mustRead(t, text), nil)
		if err != nil || s.LeastSquares() {
			t.Fatalf("%s: %v", text, err)
		}
		spectrum, err := s.Spectrum("none", 1)
		tolerance := 1e-10
		if spectrum.Estimated {
			tolerance = 1e-3
		}
		if v := spectrum.Values; err != nil || !spectrum.Settled || !reference.Close([]float64{v[0], v[len(v)-1], s.Steepest()}, []float64{want[0], want[1], want[1]}, tolerance, 0) {
			t.Errorf("%s: want %v, got %v to %v", text, want, v[0], v[len(v)-1])
		}
	}
}

func FuzzReadMatrix(f *testing.F) {
	for _, text := range []string{
		"1 2\n3 4", "a;b\n1,5;2\n", "A = np.array([[1, 1/3], [2, 3]]).T", "matrix(c(1,2,3,4), 2)", "[1,] 1 2\n[2,] 3 4", "1.0e+02 *\n1 2", `\begin{bmatrix}1&2\end{bmatrix}`,
		"random(3, spectrum=[1,2])", "diag(1,2)", banner + "coordinate real symmetric\n2 2 2\n1 1 3\n2 1 -1", banner + "array real skew-symmetric\n2 2\n1",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if Large(text) {
			t.Skip()
		}
		m, err := ReadMatrix(text, 1)
		if err != nil {
			return
		}
		_, _ = ReadVector(text, m, 1)
		if m.rows < 1 || m.cols < 1 || m.checkFinite() != nil {
			t.Fatalf("%+v", m)
		}
		if s, err := NewSystem(nil, m, nil); err == nil && (!finite(s.Value(make([]float64, m.cols))) || !finite(dense.Largest(s.Solution().X)) || s.Why() == "") {
			t.Fatalf("%+v", s)
		}
	})
}

func TestWhatStandsOutsideALaTeXMatrixJoinsNoEntry(t *testing.T) {
	const grid = `\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}`
	for text, want := range map[string][]float64{
		`\[ A = ` + grid + `. \]`:                               {1, 2, 3, 4},
		`\begin{equation}` + grid + `,\end{equation}`:           {1, 2, 3, 4},
		`$\left[\begin{array}{cc}1&2\\3&4\\\end{array}\right]$`: {1, 2, 3, 4},
		grid + "^T": {1, 3, 2, 4},
		"2" + grid:  nil, "-" + grid: nil, grid + "^{-1}": nil, grid + "^2": nil, grid + "/2": nil,
	} {
		var got []float64
		m, err := ReadMatrix(text, 1)
		if err == nil {
			got = m.Dense()
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %v and %v, want %v", text, got, err, want)
		}
	}
}
