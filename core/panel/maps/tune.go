package maps

import (
	"strings"

	"thalweg/core/atlas"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// quickTuning tunes the selected run's first settings where no map is shown.
func (m *mapper) quickTuning() []panel.Block {
	count := min(2, len(atlas.Knobs(m.rule)))
	if count == 2 && atlas.Knobs(m.rule)[1].Key == "eps" {
		count = 1
	}
	s := m.newSweep(count)
	if s == nil || s.affordable() < 400 {
		return nil
	}
	tuner := panel.Memo(m.Context, "maps.tuner", s.identity(), func() *atlas.Tuner {
		return atlas.NewTuner(m.press.Sheet(m.Study, m.run, s.plan(64/count, 20)))
	})
	return m.tuning(s, tuner, 1)
}

// tuning works on a tuner, once the map that it goes on from has made a share of its progress, and offers its result.
func (m *mapper) tuning(s *sweep, tuner *atlas.Tuner, mapped float64) []panel.Block {
	button := panel.Block{Kind: panel.Button, Key: "map.tune", Label: say.T("Tune"), Tone: panel.Strong, Locked: true,
		Hint: say.T("Give the rule the settings with which it converges in the fewest steps from this start.")}
	done, share := false, 0.9*mapped
	if mapped == 1 && !m.Hurry {
		var more bool
		if done, more = tuner.Advance(m.Workers, m.Deadline); more {
			m.Later()
		}
	}
	if done = done || mapped == 1 && tuner.Progress() == 1; !done {
		return []panel.Block{tuneRow(button, progress(share)[0])}
	}
	best, text := tuner.Best, say.T("No setting in this range gets anywhere.")
	var parts []string
	for i, k := range s.knobs {
		parts = append(parts, k.Symbol+"\u00a0=\u00a0"+numeral.Digits(best.Values[i], 4))
	}
	values := strings.Join(parts, say.Current().Separator)
	switch {
	case best.End == atlas.Converged:
		text = say.N(best.Steps, "Best found: %s, in %s step.", "Best found: %s, in %s steps.", values, numeral.Count(best.Steps))
	case best.End != atlas.Pending:
		text = say.F("None converges. The best ends at f = %s, with %s.", numeral.Digits(best.Value, 4), values)
	}
	button.Locked = best.End == atlas.Pending || m.Study.Scene.Locks("settings")
	button.Apply = func(e *panel.Edit) error {
		e.Scene.Runs[m.run], e.Focus.Run = s.with(best.Values), m.run
		return nil
	}
	return []panel.Block{tuneRow(button, panel.Block{Kind: panel.Paragraph, Tone: panel.Quiet, Line: panel.Named(m.run, text)})}
}

func tuneRow(blocks ...panel.Block) panel.Block {
	return panel.Block{Kind: panel.Row, Class: "map-tune", Blocks: blocks}
}
