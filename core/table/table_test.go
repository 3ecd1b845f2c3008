package table_test

import (
	"math"
	"slices"
	"testing"

	"thalweg/core/table"
)

var sameTable = []string{
	"t,y\n0.5,1\n2,-3.25\n",
	"\ufefft;y\r\n0,5;1\r\n;\r\n2;-3,25\r\n",
	"Measured on Monday\n\nt\ty\n0.5\t1\n2\t-3.25",
	"  t     y\n  0.5   1\n  2    -3.25\n\n",
	"\"t\",\"y\"\n\"0,5\",\"1\"\n\"2\",\"-3,25\"\n",
}

func TestOneTableAsItIsSaved(t *testing.T) {
	for _, text := range sameTable {
		var got []float64
		read, err := table.Read(text, table.Options{MaxRows: 100, MaxColumns: 20})
		if err == nil {
			err = read.Numbers([]int{0, 1}, func(_ int, row []float64) error { got = append(got, row...); return nil })
		}
		if err != nil || !slices.Equal(got, []float64{0.5, 1, 2, -3.25}) || read.Columns[0].Name != "t" {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range sameTable {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, err := table.Read(text, table.Options{MaxRows: 100, MaxColumns: 20})
		if err != nil || len(read.Columns) == 0 {
			return
		}
		count := 0
		err = read.Numbers([]int{0, len(read.Columns) - 1}, func(_ int, row []float64) error {
			if count++; !(math.Abs(row[0]) < math.Inf(1) && math.Abs(row[1]) < math.Inf(1)) {
				t.Fatalf("row %d is %v", count, row)
			}
			return nil
		})
		if err == nil && count != read.Rows || read.Rows > 100 {
			t.Fatalf("%d rows were read of %d", count, read.Rows)
		}
	})
}
