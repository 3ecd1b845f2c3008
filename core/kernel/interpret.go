package kernel

import (
	"math"

	"thalweg/core/expr"
)

// batch is the number of rows for which the interpreter pays one dispatch.
const batch = 64

// interpretSetup runs the uniform part of the tape. Each result is stored
// before the next is formed, so no platform fuses a multiply with an add.
func (t *tape) interpretSetup() {
	if t.scalars == nil {
		t.scalars = make([]float64, t.slots)
	}
	s := t.scalars
	for i := range t.setup {
		switch in := &t.setup[i]; in.op {
		case expr.OpConst:
			s[in.dst] = t.frame[in.args[0]]
		case expr.OpAdd:
			s[in.dst] = s[in.args[0]] + s[in.args[1]]
		case expr.OpSub:
			s[in.dst] = s[in.args[0]] - s[in.args[1]]
		case expr.OpMul:
			s[in.dst] = s[in.args[0]] * s[in.args[1]]
		default:
			s[in.dst] = in.op.Eval(s[in.args[0]], s[in.args[1]], s[in.args[2]])
		}
	}
}

// interpretRows evaluates rows first to n − 1 of the tape's blocks.
func (t *tape) interpretRows(first, n int) {
	t.interpretSetup()
	if t.batches == nil {
		t.batches = make([][batch]float64, t.slots)
	}
	for s, v := range t.scalars {
		for i := range min(n-first, batch) {
			t.batches[s][i] = v
		}
	}
	for ; first < n; first += batch {
		count := min(n-first, batch)
		for _, in := range t.body {
			dst := t.batches[in.dst][:count]
			if in.op == expr.OpInput {
				copy(dst, t.blocks[1+in.args[0]][first:])
				continue
			}
			applyBatch(in.op, dst, &t.batches[in.args[0]], &t.batches[in.args[1]], &t.batches[in.args[2]])
		}
		for j, s := range t.outputs {
			copy(t.blocks[1+t.columns+j][first:], t.batches[s][:count])
		}
	}
}

func applyBatch(op expr.Op, dst []float64, a, b, c *[batch]float64) {
	switch op {
	case expr.OpAdd:
		for i := range dst {
			dst[i] = a[i] + b[i]
		}
	case expr.OpSub:
		for i := range dst {
			dst[i] = a[i] - b[i]
		}
	case expr.OpMul:
		for i := range dst {
			dst[i] = a[i] * b[i]
		}
	case expr.OpAnd:
		for i := range dst {
			dst[i] = math.Float64frombits(math.Float64bits(a[i]) & math.Float64bits(b[i]))
		}
	case expr.OpOr:
		for i := range dst {
			dst[i] = math.Float64frombits(math.Float64bits(a[i]) | math.Float64bits(b[i]))
		}
	case expr.OpSelect:
		for i := range dst {
			mask := math.Float64bits(a[i])
			dst[i] = math.Float64frombits(math.Float64bits(b[i])&mask | math.Float64bits(c[i])&^mask)
		}
	default:
		for i := range dst {
			dst[i] = op.Eval(a[i], b[i], c[i])
		}
	}
}
