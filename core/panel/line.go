package panel

// A Line is a run of text and mathematics.
type Line []Span

// A Span is a stretch of a [Line]: Text, or MathML, or the marker of a run.
type Span struct {
	Text string `json:",omitempty"`
	// MathML is a whole math element. It is put in the page as markup, so any user's text in it must be escaped.
	MathML string `json:",omitempty"`
	Tone   Tone   `json:",omitempty"`
	Code   bool   `json:",omitempty"`
	// Run, if not 0, draws the marker of run number Run, counted from 1, in its colour.
	Run int `json:",omitempty"`
}

// Plain returns a line of text.
func Plain(text string) Line { return Line{{Text: text}} }

// Typeset returns a line of mathematics.
func Typeset(mathML string) Line { return Line{{MathML: mathML}} }

// ReadingClass is that of a [Reading].
const ReadingClass = "reading"

// Reading returns a formula that follows what is being typed, from the contents of its math element. It wraps between those.
func Reading(contents string) Block {
	return Block{Kind: Math, Class: ReadingClass, Line: Typeset(`<math displaystyle="true">` + contents + "</math>")}
}

// Named returns the marker of the run at an index, followed by a text.
func Named(run int, text string) Line { return Line{{Run: run + 1}, {Text: text}} }

// Say returns a paragraph of plain text in a tone.
func Say(tone Tone, text string) Block { return Block{Kind: Paragraph, Tone: tone, Line: Plain(text)} }

// Title returns a heading.
func Title(text string) Block { return Block{Kind: Heading, Label: text} }

// Fact returns a row of Facts.
func Fact(name, value string) TableRow { return TableRow{Cells: []Line{Plain(name), Plain(value)}} }

// Beside returns a Row.
func Beside(blocks ...Block) Block { return Block{Kind: Row, Blocks: blocks} }

// On is the Text of a Toggle.
func On(on bool) string {
	if on {
		return "on"
	}
	return ""
}
