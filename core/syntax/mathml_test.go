package syntax_test

import (
	"regexp"
	"strings"
	"testing"

	"thalweg/core/syntax"
)

var (
	attributes = regexp.MustCompile(` [a-z]+="[^"]*"`)
	plainTags  = regexp.MustCompile(`</?(mi|mn|mo|mtext|mtd)>|[\x{2061}\x{2062}]`)
	otherTags  = regexp.MustCompile(`<m(\w+)>`)
	endTags    = regexp.MustCompile(`</\w+>`)
)

// sketch shortens markup: rows are { }, other structure is name{ }, and a space is ␣.
func sketch(markup string) string {
	s := plainTags.ReplaceAllString(attributes.ReplaceAllString(markup, ""), "")
	s = strings.NewReplacer("<mrow>", "{", "<mspace/>", "␣").Replace(s)
	return endTags.ReplaceAllString(otherTags.ReplaceAllString(s, " $1{"), "}")
}

func TestMathML(t *testing.T) {
	checkFixtures(t, "mathml", func(src string) (string, error) {
		statements, err := recurrences.Program("u = " + src)
		if err != nil {
			t.Fatalf("%s: %v", src, err)
		}
		checkMathML(t, statements[0].Value)
		return strings.TrimSpace(sketch(syntax.MathML(statements[0].Value))), nil
	})
}

func TestMathMLOfTreesBuiltByCode(t *testing.T) {
	minusTwo, name := &syntax.Node{Value: -2}, &syntax.Node{Kind: syntax.Name, Text: `<b>&"`}
	pair := []*syntax.Node{minusTwo, minusTwo}
	for want, n := range map[string]*syntax.Node{
		"{−2}−{({−2})}":        {Kind: syntax.Sum, Ops: []byte("+-"), Args: pair},
		"{{−2}{({−2})}}":       {Kind: syntax.Product, Ops: []byte("* "), Args: pair},
		"sup{{({−2})}{−2}}":    {Kind: syntax.Power, Args: pair},
		"{({−2},{−2})}":        {Kind: syntax.Tuple, Args: pair},
		"&lt;b&gt;&amp;&quot;": name,
	} {
		if got := strings.TrimSpace(sketch(syntax.MathML(n))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
