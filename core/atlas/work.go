package atlas

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"time"

	"thalweg/core/scene"
)

// Work fills as much of a tile as it can in a short time, and returns that for the sheet which asked.
// The answer is valid until the next call.
func (p *Press) Work(request []byte) ([]byte, error) {
	if len(request) < 8 {
		return nil, errors.New("the request names no tile")
	}
	le := binary.LittleEndian
	from, to := int(le.Uint32(request)), int(le.Uint32(request[4:]))
	if err := p.prepare(request[8:]); err != nil {
		return nil, err
	}
	j := p.job
	if len(p.cells.Steps) < to-from {
		p.cells = newCells(to-from, j.Detail)
	}
	clear(p.cells.Basins)
	t := newTile(j, from, to, p.cells, NewMinima(j.problem, j.X.Max-j.X.Min))
	start := time.Now()
	t.work(start.Add(tileTime), true)
	p.answer = le.AppendUint32(le.AppendUint32(p.answer[:0], uint32(t.next-from)), uint32(time.Since(start).Microseconds()))
	for _, memory := range t.part(0, t.next-from).memory() {
		p.answer = append(p.answer, memory...)
	}
	for _, x := range t.minima.Points {
		p.answer = append(p.answer, bytesOf(x)...)
	}
	return p.answer, nil
}

func (p *Press) prepare(text []byte) error {
	if p.order == string(text) {
		return nil
	}
	var o order
	if err := json.Unmarshal(text, &o); err != nil {
		return err
	}
	sc, err := scene.ParseJSON(o.Scene)
	if err != nil {
		return err
	}
	if err := p.study.Set(sc); err != nil {
		return err
	}
	if p.job != nil && p.job.Detail != o.Plan.Detail {
		p.cells = Cells{}
	}
	p.order, p.job = string(text), newJob(p.subject(p.study, 0), o.Plan)
	return nil
}
