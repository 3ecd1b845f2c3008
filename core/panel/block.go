// Package panel is the vocabulary in which features describe their part of the
// page: text, tables, figures and controls, with what each control does.
//
// A panel is a function from a [Context] to blocks. Blocks are plain data, so
// they are tested natively and cross from a worker as JSON; the page only renders them.
package panel

import (
	"strings"

	"thalweg/core/figure"
)

// A Kind is what a [Block] is, and says which of its fields count.
type Kind string

// The kinds of block. Label and Text are always shown as text, never as markup.
const (
	// Things to read.
	Heading   Kind = "heading"   // Label.
	Paragraph Kind = "paragraph" // Line, in a Tone.
	Math      Kind = "math"      // Line, set on its own; it scrolls if it is too wide.
	Code      Kind = "code"      // Text, in a fixed-width face.
	Facts     Kind = "facts"     // Rows of two cells: a name and a value.
	Table     Kind = "table"     // Label as its caption, Head and Rows.
	Figure    Kind = "figure"    // Draw, Height, and Label in its place for those who cannot see it.
	Progress  Kind = "progress"  // Label, and Value from 0 to 1.

	// Controls. Each has a Key, a Label and its value as Text. Using one gives an [Edit].
	Field  Kind = "field"  // One line of text.
	Area   Kind = "area"   // Several lines, on which a fault is underlined. A file may be dropped on it.
	Slider Kind = "slider" // A number field, and a track with Value on a Range.
	Choice Kind = "choice" // One of the Options, from a menu.
	Tabs   Kind = "tabs"   // One of a few Options, side by side.
	Toggle Kind = "toggle" // Text is "on" or empty.
	Button Kind = "button" // Sends its Text.
	File   Kind = "file"   // Sends the text of the file that the user picks.

	// Containers of Blocks.
	Group Kind = "group" // One below another.
	Row   Kind = "row"   // Side by side, wrapping where there is no room.
	Grid  Kind = "grid"  // In so many Columns, with the labels of controls hidden from sight.
	Fold  Kind = "fold"  // Under a Label that opens and closes them: see [Context.Fold].
)

// A Tone is the weight or the colour of a text or a button.
type Tone string

// The tones. The zero Tone is plain.
const (
	Quiet  Tone = "quiet"
	Strong Tone = "strong"
	Good   Tone = "good"
	Bad    Tone = "bad"
)

// A Block is one piece of a panel.
type Block struct {
	Kind Kind
	// Key names a control, a figure or a fold, and is unique in the page. A control whose Apply
	// is nil sets the scene's key of that name, or the option of that name if it begins with "ui.".
	Key   string `json:",omitempty"`
	Label string `json:",omitempty"`
	Text  string `json:",omitempty"`
	// Hint is a control's description, shown on hover and read aloud.
	Hint string `json:",omitempty"`
	Line Line   `json:",omitempty"`
	Tone Tone   `json:",omitempty"`
	// Class is a class of the style sheet, for a block with a look of its own.
	Class string `json:",omitempty"`
	// Live has a screen reader speak whatever appears in a Group.
	Live bool `json:",omitempty"`
	// Leads says that using a Button brings the top of its panel into sight.
	Leads bool `json:",omitempty"`
	// Locked disables a control.
	Locked bool `json:",omitempty"`
	Open   bool `json:",omitempty"`

	Value   float64 `json:",omitempty"` // Always finite.
	Range   *Range  `json:",omitempty"`
	Options Options `json:",omitempty"`

	Head    []Line     `json:",omitempty"`
	Rows    []TableRow `json:",omitempty"`
	Columns int        `json:",omitempty"`
	Blocks  []Block    `json:",omitempty"`
	// Total, if not 0, is the number of rows of a table too long to send, of which Rows begin at First.
	// As it is scrolled, the page sends the number of the first row in sight as an edit of Key.
	Total, First int `json:",omitempty"`

	// Height is a figure's, in CSS pixels before zoom. Its width is what the page has.
	Height float64 `json:",omitempty"`
	// Draw is called only for a figure that is in sight.
	Draw func(figure.Frame) *figure.Picture `json:"-"`
	// Drags says that a press or a drag on the figure is an edit, whose text is "x,y" on
	// its axes: see [Edit.Point]. Otherwise pointing at one of its marks selects that iterate.
	Drags bool `json:",omitempty"`
	// Apply carries out an edit of this block. Its error is shown beside the control.
	Apply func(*Edit) error `json:"-"`
}

// A Range is the track of a slider.
type Range struct {
	Min, Max   float64
	Log, Whole bool   `json:",omitempty"`
	Marks      []Mark `json:",omitempty"`
}

// A Mark is a value worth knowing on a slider's track.
type Mark struct {
	Value float64
	Label string
}

// An Option is one value of a Choice or of Tabs. Neighbours with the same Group are listed under it.
type Option struct {
	Value, Label string
	Group        string `json:",omitempty"`
}

// Options cross from a worker as one text, which is read in a fraction of the time of as many objects.
type Options []Option

// part is a character of private use, which no label needs.
const part = "\ue000"

// MarshalText writes the options' texts in a row.
func (all Options) MarshalText() (text []byte, err error) {
	for _, o := range all {
		for _, s := range [...]string{o.Value, o.Label, o.Group} {
			text = append(append(text, strings.ReplaceAll(s, part, "")...), part...)
		}
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote.
func (all *Options) UnmarshalText(text []byte) error {
	for parts := strings.Split(string(text), part); len(parts) > 3; parts = parts[3:] {
		*all = append(*all, Option{parts[0], parts[1], parts[2]})
	}
	return nil
}

// A TableRow is the cells of one row. A row with an Iterate selects it when it is pointed at.
type TableRow struct {
	Cells    []Line
	Iterate  *Iterate `json:",omitempty"`
	Selected bool     `json:",omitempty"`
}

// Walk visits blocks and all that they contain.
func Walk(blocks []Block, visit func(*Block)) {
	for i := range blocks {
		visit(&blocks[i])
		Walk(blocks[i].Blocks, visit)
	}
}
