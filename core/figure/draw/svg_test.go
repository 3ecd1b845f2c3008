package draw

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// An svgElement is any element, as encoding/xml reads it.
type svgElement struct {
	XMLName    xml.Name
	Attributes []xml.Attr   `xml:",any,attr"`
	Children   []svgElement `xml:",any"`
	Text       string       `xml:",chardata"`
}

func (e svgElement) get(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// readSVG returns the elements that some items become.
func readSVG(t rapid.TB, items ...Item) []svgElement {
	var file svgElement
	if err := xml.Unmarshal((&Drawing{Width: 200, Height: 100, Paper: 0xffffffff, Items: items}).SVG(), &file); err != nil {
		t.Fatal(err)
	}
	return file.Children[1:] // After the paper.
}

func TestSVGKeepsAnyTextAsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + `</text><script>&"`
		got := readSVG(t, Text{String: text, Size: 12, Color: 0xff})
		if len(got) != 1 || len(got[0].Children) != 0 || len([]rune(got[0].Text)) != len([]rune(text)) || !strings.HasSuffix(got[0].Text, `</text><script>&"`) {
			t.Fatalf("%+v", got)
		}
	})
}

func TestSVGShapesInAClip(t *testing.T) {
	line := Shape{Path{}.Segment(Point{0.5, -7}, Point{100.05, 1020}), Style{Stroke: 0x11223380, Width: 1.5, Dash: 3}}
	got := readSVG(t, Clip{Box{10, 20, 40, 60}, []Item{&Layer{[]Item{line}}}})
	clip, group := got[0], got[1]
	if clip.Children[0].get("height") != "40" || group.get("clip-path") != "url(#"+clip.get("id")+")" {
		t.Errorf("%+v", got)
	}
	for name, want := range map[string]string{
		"d": "M0.50 -7.00L100.05 1020.00", "fill": "none", "stroke": "#112233", "stroke-opacity": "0.5", "stroke-width": "1.5", "stroke-dasharray": "3",
	} {
		if value := group.Children[0].get(name); value != want {
			t.Errorf("%s is %q, want %q", name, value, want)
		}
	}
}

func TestSVGRasterIsAPNGOfItsColours(t *testing.T) {
	raster := &Raster{Box: Box{Right: 30, Bottom: 20}, W: 3, H: 2, Pixels: []uint8{0, 1, 0, 0, 0, 255}, Palette: [256]Color{1: 0x102030ff, 255: 0x40506080}}
	data, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(readSVG(t, raster)[0].get("href"), "data:image/png;base64,"))
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[[2]int]color.NRGBA{{0, 0}: {}, {1, 0}: {0x10, 0x20, 0x30, 0xff}, {2, 1}: {0x40, 0x50, 0x60, 0x80}} {
		if got := color.NRGBAModel.Convert(picture.At(at[0], at[1])); got != want {
			t.Errorf("at %v: %v, want %v", at, got, want)
		}
	}
}
