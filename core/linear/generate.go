package linear

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"thalweg/core/say"
	"thalweg/core/table"
)

const (
	msgKappa    = "kappa must be a number from 1 to 10¹⁵."
	msgSpacing  = "spacing must be log or linear."
	msgSeed     = "seed must be a whole number, 0 or more."
	msgSpectrum = "Give either kappa or a spectrum, with no more eigenvalues than the size, as in random(10, spectrum=[1, 2, 50])."

	msgSize    = "%[1]s needs a size that is a whole number, 1 or more, as in %[1]s(10)."
	msgSetting = "%s has no setting %s."
)

var generatorCall = regexp.MustCompile(`(?s)^(?:np\.|numpy\.)?(\w+)\s*\((.*)\)\s*;?$`)

// sized are the generators that take only a size.
var sized = map[string]func(int) *Matrix{
	"poisson1d": poisson1D, "poisson2d": poisson2D, "hilbert": hilbert, "hilb": hilbert, "identity": identity, "eye": identity,
}

// generate makes the matrix that text calls for, if it calls a generator.
func generate(text string, seed uint64) (m *Matrix, ok bool, err error) {
	const longest = 20_000
	if len(text) > longest {
		return nil, false, nil
	}
	call := generatorCall.FindStringSubmatch(text)
	if call == nil {
		return nil, false, nil
	}
	name, arguments := strings.ToLower(call[1]), call[2]
	switch name {
	case "diag", "spectrum":
		values, err := readList(arguments)
		if err != nil {
			return nil, true, err
		}
		if name == "diag" {
			return diagonal(values), true, nil
		}
		m = withSpectrum(values, seed)
		return m, true, m.checkFinite()
	case "random":
		m, err = random(arguments, seed)
		return m, true, err
	}
	if sized[name] == nil {
		return nil, false, nil
	}
	n, err := readSize(name, arguments)
	switch square := int64(n) * int64(n); {
	case err != nil:
		return nil, true, err
	case name == "poisson2d" && square > MaxUnknowns:
		return nil, true, say.Errorf(msgUnknowns)
	case name[0] == 'h' && square > MaxEntries:
		return nil, true, say.Errorf(msgEntries)
	}
	return sized[name](n), true, nil
}

func readSize(name, text string) (int, error) {
	n, ok := entry(strings.TrimPrefix(strings.ReplaceAll(text, " ", ""), "n="))
	switch {
	case !ok || n < 1 || n != math.Floor(n):
		return 0, say.Errorf(msgSize, name)
	case n > MaxUnknowns:
		return 0, say.Errorf(msgUnknowns)
	}
	return int(n), nil
}

func readList(text string) ([]float64, error) {
	m, rest, err := readBrackets("(" + strings.TrimPrefix(strings.TrimSpace(text), "c") + ")")
	switch {
	case err != nil:
		return nil, err
	case min(m.rows, m.cols) > 1 || rest != "":
		return nil, say.Errorf(msgNesting)
	}
	return m.Dense(), nil
}

// splitArguments cuts at the commas that are outside brackets.
func splitArguments(text string) []string {
	var parts []string
	depth, from := 0, 0
	for i, c := range text {
		switch {
		case c == '[' || c == '(':
			depth++
		case c == ']' || c == ')':
			depth--
		case c == ',' && depth == 0:
			parts, from = append(parts, text[from:i]), i+1
		}
	}
	return append(parts, text[from:])
}

// random reads the arguments of random(n, kappa=100, spacing=log, seed=…) or random(n, spectrum=[…]).
func random(arguments string, seed uint64) (m *Matrix, err error) {
	n, kappa, even := 0, 0.0, false
	var spectrum []float64
	for i, argument := range splitArguments(arguments) {
		key, value, named := strings.Cut(argument, "=")
		if !named && i < 2 {
			key, value = []string{"n", "kappa"}[i], argument
		}
		value = strings.TrimSpace(value)
		v, isNumber := entry(value)
		switch key = strings.ToLower(strings.TrimSpace(key)); key {
		case "n":
			n, err = readSize("random", value)
		case "kappa", "κ", "cond":
			if kappa = v; !isNumber || v < 1 || v > 1e15 {
				err = say.Errorf(msgKappa)
			}
		case "spacing":
			if even = value == "linear"; !even && value != "log" {
				err = say.Errorf(msgSpacing)
			}
		case "seed":
			if seed = uint64(min(max(v, 0), 1<<53)); !isNumber || float64(seed) != v {
				err = say.Errorf(msgSeed)
			}
		case "spectrum", "eigenvalues":
			spectrum, err = readList(value)
		default:
			err = say.Errorf(msgSetting, "random", table.Quote(key))
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case spectrum == nil && n == 0:
		return nil, say.Errorf(msgSize, "random")
	case spectrum == nil:
		spectrum = spread(n, cmp.Or(kappa, 100), even)
	case kappa != 0 || n != 0 && n < len(spectrum):
		return nil, say.Errorf(msgSpectrum)
	}
	for i := 0; len(spectrum) < n; i++ {
		spectrum = append(spectrum, spectrum[i])
	}
	m = withSpectrum(spectrum, seed)
	return m, m.checkFinite()
}

// spread returns n numbers from 1 to kappa, in equal ratios or, if even, at equal distances.
func spread(n int, kappa float64, even bool) []float64 {
	values := make([]float64, n)
	for i := range values {
		t := float64(i) / float64(max(n-1, 1))
		if values[i] = math.Pow(kappa, t); even {
			values[i] = 1 + t*(kappa-1)
		}
	}
	return values
}

// filled makes an n × n matrix from a function that puts each row's entries in order.
func filled(n, perRow int, row func(i int, put func(j int, v float64))) *Matrix {
	m := &Matrix{rows: n, cols: n, start: make([]int32, n+1), index: make([]int32, 0, n*perRow), values: make([]float64, 0, n*perRow)}
	put := func(j int, v float64) {
		if v != 0 && j >= 0 && j < n {
			m.index, m.values = append(m.index, int32(j)), append(m.values, v)
		}
	}
	for i := range n {
		row(i, put)
		m.start[i+1] = int32(len(m.values))
	}
	return m
}

func diagonal(values []float64) *Matrix {
	return filled(len(values), 1, func(i int, put func(int, float64)) { put(i, values[i]) })
}

func identity(n int) *Matrix { return diagonal(slices.Repeat([]float64{1}, n)) }

// poisson1D is the n × n matrix with 2 on the diagonal and −1 beside it.
func poisson1D(n int) *Matrix {
	return filled(n, 3, func(i int, put func(int, float64)) {
		put(i-1, -1)
		put(i, 2)
		put(i+1, -1)
	})
}

// poisson2D is the five-point Laplacian on an n × n grid: n² unknowns, with 4 on the diagonal.
func poisson2D(n int) *Matrix {
	return filled(n*n, 5, func(i int, put func(int, float64)) {
		put(i-n, -1)
		if i%n > 0 {
			put(i-1, -1)
		}
		put(i, 4)
		if i%n < n-1 {
			put(i+1, -1)
		}
		put(i+n, -1)
	})
}

func hilbert(n int) *Matrix {
	m := filled(n, n, func(i int, put func(int, float64)) {
		for j := range n {
			put(j, 1/float64(i+j+1))
		}
	})
	m.definite = true
	return m
}

// withSpectrum is a symmetric matrix with the given eigenvalues and random
// eigenvectors. Beyond 200 of them it is block diagonal, so as to stay sparse.
func withSpectrum(eigenvalues []float64, seed uint64) *Matrix {
	rng := rand.New(rand.NewPCG(seed, 0x6d6174726978))
	n, size := len(eigenvalues), len(eigenvalues)
	if eigenvalues = slices.Clone(eigenvalues); n > 200 {
		size = 8
		rng.Shuffle(n, func(i, j int) { eigenvalues[i], eigenvalues[j] = eigenvalues[j], eigenvalues[i] })
	}
	block := make([]float64, size*size)
	m := filled(n, size, func(i int, put func(int, float64)) {
		first := i - i%size
		k := min(size, n-first)
		if i == first {
			rotate(eigenvalues[first:first+k], block, rng)
		}
		for j := range k {
			put(first+j, block[max(i-first, j)*k+min(i-first, j)])
		}
	})
	m.definite = slices.Min(eigenvalues) > 0
	return m
}

// rotate sets a to QDQᵀ, where Q is enough random plane rotations to mix every coordinate with every other.
func rotate(d, a []float64, rng *rand.Rand) {
	n := len(d)
	clear(a)
	for i, v := range d {
		a[i*n+i] = v
	}
	if slices.Min(d) == slices.Max(d) {
		return
	}
	for turn := range n * bits.Len(uint(n)) {
		p := turn % n
		q := (p + 1 + rng.IntN(n-1)) % n
		c, s := rng.NormFloat64(), rng.NormFloat64()
		length := math.Sqrt(c*c + s*s)
		c, s = c/length, s/length
		for j := range n {
			a[p*n+j], a[q*n+j] = c*a[p*n+j]-s*a[q*n+j], s*a[p*n+j]+c*a[q*n+j]
		}
		for i := range n {
			a[i*n+p], a[i*n+q] = c*a[i*n+p]-s*a[i*n+q], s*a[i*n+p]+c*a[i*n+q]
		}
	}
}

// namedVector makes the right-hand sides that have a name.
func namedVector(text string, a *Matrix, seed uint64) ([]float64, bool) {
	if len(text) > 100 && skipSpace(text) != "" {
		return nil, false
	}
	b := make([]float64, a.rows)
	switch strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), "()") {
	case "", "a*ones":
		a.Multiply(slices.Repeat([]float64{1}, a.cols), b)
	case "ones":
		b = slices.Repeat([]float64{1}, a.rows)
	case "zeros":
	case "random":
		rng := rand.New(rand.NewPCG(seed, 0x766563746f72))
		for i := range b {
			b[i] = rng.NormFloat64()
		}
	default:
		return nil, false
	}
	return b, true
}
