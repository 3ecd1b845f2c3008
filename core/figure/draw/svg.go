package draw

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// SVG writes the drawing as a file, in which text stays text.
func (d *Drawing) SVG() []byte {
	var w svgWriter
	width, height := short(d.Width), short(d.Height)
	w.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s"`, width, height)
	w.printf(` font-family="%s" stroke-linejoin="round" stroke-linecap="round">`+"\n", escapeXML(SansFont))
	w.items(List{Shape{Path{}.Box(Box{Right: d.Width, Bottom: d.Height}), Style{Fill: d.Paper}}})
	w.items(d.Items)
	w.WriteString("</svg>\n")
	return w.Bytes()
}

type svgWriter struct {
	bytes.Buffer
	clips int
}

func (w *svgWriter) printf(format string, args ...any) {
	w.Write(fmt.Appendf(w.AvailableBuffer(), format, args...))
}

func (w *svgWriter) items(items []Item) {
	for _, item := range items {
		switch item := item.(type) {
		case Shape:
			w.printf(`<path d="%s"`, item.Path.trimmed())
			w.style(item.Style)
			w.WriteString("/>\n")
		case Text:
			// The halo is a text of its own, because not every reader of SVG knows paint-order.
			if item.Halo != 0 {
				w.text(item, Style{Stroke: item.Halo, Width: item.Size / 3})
			}
			w.text(item, Style{Fill: item.Color})
		case *Raster:
			w.raster(item)
		case Clip:
			w.clips++
			w.printf(`<clipPath id="clip%d"><rect %s/></clipPath><g clip-path="url(#clip%[1]d)">`+"\n", w.clips, place(item.Box))
			w.items(item.Items)
			w.WriteString("</g>\n")
		case *Layer:
			w.items(item.Items)
		}
	}
}

func (w *svgWriter) style(s Style) {
	w.paint("fill", s.Fill)
	if s.Stroke != 0 {
		w.paint("stroke", s.Stroke)
		w.printf(` stroke-width="%s"`, short(s.Width))
		if s.Dash > 0 {
			w.printf(` stroke-dasharray="%s"`, short(s.Dash))
		}
	}
}

// paint writes the opacity apart, as SVG 1.1 wants it.
func (w *svgWriter) paint(property string, c Color) {
	if c == 0 {
		w.printf(` %s="none"`, property)
		return
	}
	w.printf(` %s="%.7s"`, property, c)
	if opacity := c & 0xff; opacity != 0xff {
		w.printf(` %s-opacity="%s"`, property, short(float64(opacity)/0xff))
	}
}

func (w *svgWriter) text(t Text, s Style) {
	w.printf(`<text x="%s" y="%s" font-size="%s"`, short(t.At.X), short(t.At.Y+t.Baseline()), short(t.Size))
	if t.Anchor != Start {
		w.printf(` text-anchor="%s"`, [3]string{"start", "middle", "end"}[int(2*t.Anchor)])
	}
	switch {
	case t.Math:
		w.printf(` font-family="%s" font-style="italic"`, escapeXML(MathFont))
	case t.Bold:
		w.WriteString(` font-weight="bold"`)
	}
	if t.Angle != 0 {
		w.printf(` transform="rotate(%s %s %s)"`, short(t.Angle*180/math.Pi), short(t.At.X), short(t.At.Y))
	}
	w.style(s)
	w.printf(">%s</text>\n", escapeXML(t.String))
}

func (w *svgWriter) raster(r *Raster) {
	w.printf(`<image %s preserveAspectRatio="none"`, place(r.Box))
	if r.Blocky {
		w.WriteString(` image-rendering="optimizeSpeed" style="image-rendering:pixelated"`)
	}
	w.printf(` xlink:href="data:image/png;base64,%s"/>`+"\n", base64.StdEncoding.EncodeToString(r.png()))
}

func place(b Box) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, short(b.Left), short(b.Top), short(b.Width()), short(b.Height()))
}

// short writes a length to a hundredth of a pixel.
func short(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }

// trimmed returns the path without the zeros that pad its numbers to one width.
func (d Path) trimmed() []byte {
	digit := func(c byte) bool { return c >= '0' && c <= '9' }
	out := make([]byte, 0, len(d))
	leading := true
	for i, c := range d {
		if leading && c == '0' && i+1 < len(d) && digit(d[i+1]) {
			continue
		}
		out, leading = append(out, c), !digit(c) && c != '.'
	}
	return out
}

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// escapeXML also replaces the characters that XML cannot hold at all.
func escapeXML(text string) string {
	return markup.Replace(strings.Map(func(r rune) rune {
		if r < ' ' || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text))
}
