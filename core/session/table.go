package session

import "math"

// RowHeight is that of a long table's rows in CSS pixels, before zoom. The style sheet has the same.
const RowHeight = 24

// mostScroll is the tallest that a table's scrolling area is made, well inside what browsers can lay out.
const mostScroll = 4e6

// TableHeight returns the height of the area in which a table of so many rows, and its head, scrolls.
func TableHeight(total int, zoom float64) float64 {
	return min(mostScroll, float64(total+1)*RowHeight*zoom)
}

// hiddenRows is how many rows can be scrolled out of a window.
func hiddenRows(total int, window, zoom float64) float64 {
	return max(0, math.Ceil(float64(total+1)-window/(RowHeight*zoom)))
}

// FirstRow returns the first row in sight when a table is scrolled so far in a window of some height.
func FirstRow(total int, scrolled, window, zoom float64) int {
	if room := TableHeight(total, zoom) - window; room > 0 {
		return int(math.Round(min(1, scrolled/room) * hiddenRows(total, window, zoom)))
	}
	return 0
}

// ScrollTo returns how far to scroll a table to bring a row into sight, and false if it is there already.
func ScrollTo(row, total int, scrolled, window, zoom float64) (float64, bool) {
	first, shown := FirstRow(total, scrolled, window, zoom), int(window/(RowHeight*zoom))-1
	hidden := hiddenRows(total, window, zoom)
	if row >= first && row < first+shown || hidden == 0 {
		return 0, false
	}
	return float64(max(0, row-shown/2)) / hidden * (TableHeight(total, zoom) - window), true
}
