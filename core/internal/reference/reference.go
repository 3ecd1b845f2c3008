// Package reference gives tests numbers that were computed outside the product.
// Each file of results names the software that made it.
package reference

import (
	"embed"
	"encoding/json"
	"math"
	"testing"
)

//go:embed values/*.json
var values embed.FS

// Load decodes the named set of values.
func Load[T any](t testing.TB, name string) T {
	t.Helper()
	var v T
	data, err := values.ReadFile("values/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(data, &v)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// Close reports whether |got − want| ≤ atol + rtol·|want| in every component.
func Close(got, want []float64, rtol, atol float64) bool {
	if len(got) != len(want) {
		return false
	}
	for i, w := range want {
		if !(math.Abs(got[i]-w) <= atol+rtol*math.Abs(w)) {
			return false
		}
	}
	return true
}
