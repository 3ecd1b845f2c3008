package descent

import "thalweg/core/say"

// A batching is how a rule draws rows of data for each estimate of the gradient.
type batching struct {
	size  int
	order string
	decay float64
}

// batching returns the rule's, if it sees the gradient of batches.
func (r *Rule) batching() (b batching, ok bool) {
	g := r.Value("gradient").Rule
	if g == nil || !g.Is("batch") {
		return b, false
	}
	return batching{int(g.Number("size")), g.Value("order").Word, g.Number("decay")}, true
}

// A Batcher tells which rows of data each update of a run sees. They depend only on the seed and the update.
type Batcher struct {
	batching
	samples int
	seed    uint64
	rows    []int32
	pass    int // That rows are in the order of, plus 1.
}

// NewBatcher returns the batches that a rule draws from a problem, or nil if it draws none.
func NewBatcher(r *Rule, p Problem) *Batcher {
	b, batched := r.batching()
	data, sampled := p.F.(Sampled)
	if !batched || !sampled {
		return nil
	}
	b.size = min(b.size, data.Samples())
	return &Batcher{batching: b, samples: data.Samples(), seed: p.Seed, rows: make([]int32, data.Samples())}
}

// perPass is the number of batches in a pass over the data, of which the last may be short.
func (b *Batcher) perPass() int { return (b.samples + b.size - 1) / b.size }

// Rows are those behind the update that leaves iterate k. They are valid until the next call.
func (b *Batcher) Rows(k int) []int32 {
	if b.order == "random" {
		r := random(mix(mix(b.seed) + uint64(k)))
		for i := range b.size {
			b.rows[i] = int32(r.below(b.samples))
		}
		return b.rows[:b.size]
	}
	if pass := k/b.perPass() + 1; pass != b.pass && (b.pass == 0 || b.order == "shuffled") {
		b.arrange(pass)
	}
	first := k % b.perPass() * b.size
	return b.rows[first:min(first+b.size, b.samples)]
}

// arrange puts the rows in the order of a pass, shuffling as Fisher and Yates do.
func (b *Batcher) arrange(pass int) {
	b.pass = pass
	r := random(mix(mix(b.seed) + uint64(pass)))
	for i := range b.rows {
		j := i
		if b.order == "shuffled" {
			j = r.below(i + 1)
		}
		b.rows[i] = b.rows[j]
		b.rows[j] = int32(i)
	}
}

// slowing is what the step size of the update that leaves iterate k is divided by.
func (b *Batcher) slowing(k int) float64 { return 1 + b.decay*float64(k)/float64(b.perPass()) }

// estimate gives the gradient of the update's batch. A look-ahead sees the same rows.
func (b *Batcher) estimate(o *oracle, at *point, draw uint64) {
	rows := b.Rows(int(draw & (1<<lookAheadShift - 1)))
	o.objective.(Sampled).BatchGradient(at.x, rows, at.g)
	scale(at.g, o.sign, at.g)
	o.evals.Gradient++
	o.evals.Passes += float64(len(rows)) / float64(b.samples)
}

// slowsBy is the power of a batching's slowing by which a setting is multiplied.
func slowsBy(s *Setting) float64 {
	switch {
	case s.StepSize:
		return -1
	case s.Key == "L":
		return 1
	}
	return 0
}

// checkDecay refuses a decay that would have nothing to act on.
func (r *Rule) checkDecay() error {
	if b, _ := r.batching(); b.decay == 0 {
		return nil
	}
	if step := r.StepRule(); step.program != nil && !step.Is("bb") {
		for _, v := range step.written() {
			if slowsBy(v.Setting) != 0 {
				return nil
			}
		}
	}
	return say.Errorf("decay shortens a step size, and %s has none to set", r.StepRule().Entry.Name)
}
