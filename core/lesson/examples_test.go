package lesson_test

import (
	"strings"
	"testing"

	"thalweg/core/lesson"
	"thalweg/core/scene"
	"thalweg/core/study"
)

func TestExamplesEndAsTheyAreMeantTo(t *testing.T) {
	unusual := map[string]string{"cliff": "converged diverged", "hyperbola": "diverged converged", "kink": "max-steps max-steps max-steps"}
	examples := lesson.Examples()
	if !examples[0].Scene.Equal(scene.Default()) {
		t.Error("the first example is not the default scene")
	}
	for _, e := range examples {
		results, err := study.Solve(nil, e.Scene)
		if err != nil {
			t.Fatalf("%s: %v", e.Name, err)
		}
		var statuses []string
		for _, r := range results {
			statuses = append(statuses, string(r.Status))
			t.Log(e.Name, r.Rule, r.Status, r.Steps, r.Final)
		}
		want, ok := unusual[e.Name]
		if !ok {
			want = strings.TrimSpace(strings.Repeat("converged ", len(results)))
		}
		if got := strings.Join(statuses, " "); got != want {
			t.Errorf("%s ends %s, want %s", e.Name, got, want)
		}
	}
}
