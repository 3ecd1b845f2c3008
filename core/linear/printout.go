package linear

import (
	"regexp"
	"strings"

	"thalweg/core/say"
	"thalweg/core/table"
)

var (
	printedBlocks = regexp.MustCompile(`^(?:\[,1\]|\[1\] +[^\s\[]|Columns? \d|[\d.]+e[+-]\d+ +\*\s|.*\s*\[1,\])`)
	blockHeading  = regexp.MustCompile(`^(?:\[,\d+\]|Columns? \d)`)
)

// readPrintout reads what R and MATLAB print: row labels, a common factor, and wide matrices in blocks of columns.
func readPrintout(text string) (*Matrix, error) {
	var rows [][]float64
	power, row, count := "", 0, 0
	for text != "" {
		var line string
		line, text = table.Line(text)
		line = strings.TrimSpace(line)
		label, rest := field(line)
		switch {
		case line == "":
			continue
		case blockHeading.MatchString(label + " " + top(skipSpace(rest))), label[0] != '[' && strings.HasPrefix(skipSpace(text), "[1,]"):
			row = 0
			continue
		case rows == nil && strings.HasSuffix(line, "*") && strings.HasPrefix(label, "1.0e"):
			power = label[3:]
			continue
		case label[0] == '[':
			if line = rest; !strings.HasSuffix(label, ",]") {
				row = 0 // A vector's lines are one row.
			}
		}
		if row == len(rows) {
			rows = append(rows, nil)
		}
		for cell := range strings.FieldsSeq(line) {
			v, ok := table.Number(cell + power)
			if !ok {
				return nil, say.Errorf(msgEntry, row+1, len(rows[row])+1, table.Quote(cell))
			}
			if count++; count > MaxEntries {
				return nil, say.Errorf(msgEntries)
			}
			rows[row] = append(rows[row], v)
		}
		row++
	}
	return FromRows(rows)
}
