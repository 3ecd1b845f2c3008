//go:build js && wasm

package page

import (
	"strconv"
	"syscall/js"

	"thalweg/core/session"
)

// scrollTable asks for the rows of a long table that have come into sight.
func (p *Page) scrollTable(_, table js.Value) {
	key := data(table, "rows")
	if b := p.Block(key); b != nil {
		p.Change(key, strconv.Itoa(p.alignRows(table, b.Total, b.First, len(b.Rows))), session.Dragged)
		p.frame.NextFrame()
	}
}

// alignRows slides the rows at hand so that the first in sight is at the top, as far as they reach, and returns its number.
func (p *Page) alignRows(table js.Value, total, first, count int) (inSight int) {
	window := table.Get("clientHeight").Float()
	inSight = session.FirstRow(total, table.Get("scrollTop").Float(), window, p.Magnification())
	spare := count + 2 - int(window/(session.RowHeight*p.Magnification()))
	table.Get("style").Call("setProperty", "--skipped", max(0, min(inSight-first, spare)))
	return inSight
}

// ShowRows is called when a long table has been drawn. It brings the selected row into sight, if that has changed.
func (p *Page) ShowRows(table js.Value, n *session.Node) {
	// A new table is at row 0 already, and may have been scrolled since: go-app reports a mount a frame late.
	shown := 0
	if v := table.Get("selectedRow"); v.Truthy() {
		shown = v.Int()
	}
	if row := int(n.Value); row != shown {
		table.Set("selectedRow", row)
		if top, moves := session.ScrollTo(row, n.Total, table.Get("scrollTop").Float(), table.Get("clientHeight").Float(), p.Magnification()); moves {
			table.Set("scrollTop", top)
		}
	}
	p.alignRows(table, n.Total, n.First, len(n.Rows))
}
