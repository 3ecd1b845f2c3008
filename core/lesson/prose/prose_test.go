package prose

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"thalweg/core/say"
)

var attributes = regexp.MustCompile(` \w+="[^"]*"`)

// sketch writes spans briefly: *strong*, `code`, and MathML without its attributes.
func sketch(text string) string {
	spans, err := Render(text, func(quote string) string { return "<" + quote + ">" })
	if err != nil {
		return "error: " + err.Error()
	}
	var b strings.Builder
	for _, s := range spans {
		mark := map[[2]bool]string{{true, false}: "*", {false, true}: "`"}[[2]bool{s.Strong, s.Code}]
		b.WriteString(mark + s.Text + mark + attributes.ReplaceAllString(s.MathML, ""))
	}
	return b.String()
}

var cases = [][2]string{
	{"a **b** `c*` \\$5 [[n]] <i>", "a *b* `c*` $5 <n> <i>"},
	{`$x_1^2$.`, "<math><msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup><mtext>.</mtext></math>"},
	{`$$\frac12 \alpha$$`, "<math><mfrac><mn>1</mn><mn>2</mn></mfrac><mi>α</mi></math>"},
	{`$\sqrt{a < 0.25}$`, "<math><msqrt><mrow><mi>a</mi><mo>&lt;</mo><mn>0.25</mn></mrow></msqrt></math>"},
	{`$\text{<b>} [[n]]$`, "<math><mtext>&lt;b&gt;</mtext><mn>&lt;n&gt;</mn></math>"},
	{`$$a$$ or $$b$$`, "<math><mi>a</mi></math> or <math><mi>b</mi></math>"},
	{`$\sqrt[3]{x}\sqrt[[n]]$`, "<math><mroot><mrow><mi>x</mi></mrow><mrow><mn>3</mn></mrow></mroot><msqrt><mn>&lt;n&gt;</mn></msqrt></math>"},
	{`$\left. x \right|$`, "<math><mrow></mrow><mi>x</mi><mo>|</mo></math>"},
	{`$1,200.5$`, "<math><mn>1,200.5</mn></math>"},
	{`$\sqrt[3$`, `error: the bracket "[" is never closed`},
	{`$x`, `error: the bracket "$" is never closed`},
	{`${x$`, `error: the bracket "{" is never closed`},
	{`$x}$`, `error: the closing bracket "}" has no opening bracket`},
	{`$x^$`, "error: a value is missing here"},
	{`$\alpah$`, `error: unknown command "\alpah"`},
	{"$" + strings.Repeat("{", 5000) + "$", "error: the text is nested more than 20 levels deep"},
}

func TestRender(t *testing.T) {
	for _, c := range cases {
		if got := sketch(c[0]); got != c[1] {
			t.Errorf("%.40s gives\n%s\nwant\n%s", c[0], got, c[1])
		}
	}
}

func TestNumbersFollowTheLanguage(t *testing.T) {
	say.Use("sv")
	defer say.Use(say.English)
	for text, want := range map[string]string{
		"$0.5, 1,5$":    "<math><mn>0,5</mn><mo>;</mo><mn>1,5</mn></math>",
		"$1.5,2.5$":     "<math><mn>1,5</mn><mo>;</mo><mn>2,5</mn></math>",
		"$0.5,1,2=3,5$": "<math><mn>0,5</mn><mo>;</mo><mn>1</mn><mo>;</mo><mn>2</mn><mo>=</mo><mn>3,5</mn></math>",
	} {
		if got := sketch(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Whatever is typed, the markup holds nothing but MathML's own elements, properly nested.
func FuzzRender(f *testing.F) {
	for _, c := range cases {
		f.Add(c[0])
	}
	known := strings.Fields("math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.Map(func(r rune) rune { return max(' ', min(r, 0xd7ff)) }, text) // XML, but not HTML, refuses the rest.
		spans, err := Render(text, func(quote string) string { return quote })
		for i := 0; err == nil && i < len(spans); i++ {
			for d := xml.NewDecoder(strings.NewReader(spans[i].MathML)); ; {
				token, err := d.Token()
				if errors.Is(err, io.EOF) {
					break
				}
				if start, ok := token.(xml.StartElement); err != nil || ok && !slices.Contains(known, start.Name.Local) {
					t.Fatalf("%q gives %s: %v", text, spans[i].MathML, err)
				}
			}
		}
	})
}
