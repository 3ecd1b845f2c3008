package syntax_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"thalweg/core/syntax"
)

func TestNestingIsBoundedInEveryForm(t *testing.T) {
	for _, form := range [][3]string{
		{"(", "x", ")"}, {"sin(", "x", ")"}, {"(1+2*", "x", ")^2"}, {"sin ", "x", ""}, {"x^", "x", ""},
		{"e^(", "x", ")"}, {"e^{", "x", "}"}, {"√", "x", ""}, {`\frac{1}{`, "x", "}"}, {`\sqrt{`, "x", "}"},
		{"|1+", "x", "|"}, {"max(1, ", "x", ")"}, {"x>0 ? 1 : ", "x", ""}, {"1 if x>0 else ", "x", ""},
		{"if (x>0) 1 else ", "x", ""}, {"", "x", " % 2"},
	} {
		nest := func(n int) string { return strings.Repeat(form[0], n) + form[1] + strings.Repeat(form[2], n) }
		if _, err := formulas.Formula(nest(syntax.MaxDepth - 1)); err != nil {
			t.Errorf("%s within the limit: %v", nest(2), err)
		}
		for _, n := range []int{syntax.MaxDepth + 1, 1000} {
			if _, err := formulas.Formula(nest(n)); err == nil || !strings.Contains(err.Error(), "200 levels") {
				t.Errorf("%s, %d deep: got %v", nest(2), n, err)
			}
		}
	}
	if _, err := formulas.Formula(strings.Repeat("(", 200) + "x" + strings.Repeat(")", 200)); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := syntax.ParseRule(strings.Repeat("a(", 201) + strings.Repeat(")", 201)); !pastLimit(err) {
		t.Errorf("a deep rule: got %v", err)
	}
}

func TestLongTexts(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{strings.Repeat("x+", 9999) + "x", ""},
		{strings.Repeat("x/", 9999) + "x", ""},
		{strings.Repeat("x", 20000), ""},
		{strings.Repeat("𝑥 ", 10000), ""},
		{"max(" + strings.Repeat("x,", 9000) + "x)", ""},
		{strings.Repeat("a=1;", 4000) + "x", ""},
		{strings.Repeat("x % 2 + ", 2000) + "x", ""},
		{strings.Repeat("x+", 10000) + "x", "20,000 characters"},
		{strings.Repeat("x", 1<<24), "20,000 characters"},
		{strings.Repeat("-", 19000) + "x", "200 levels"},
		{strings.Repeat("(", 19000), "200 levels"},
		{strings.Repeat("not ", 4000) + "x>0", "200 levels"},
		{"(" + strings.Repeat("x>0 or ", 2000) + "x>0)", "200 levels"},
		{"(" + strings.Repeat("x<", 9000) + "x)", "200 levels"},
		{"a=x;" + strings.Repeat("a=sin(a);", 300) + "a", "200 levels"},
		{"a=x;" + strings.Repeat("a=a+a;", 100) + "a", "20,000 characters"},
		{strings.Repeat("(0<", 100) + "x" + strings.Repeat("<1)", 100), "20,000 characters"},
		{"x100", ""},
		{"x[0]+x[100]", "100 variables"},
		{"x_99999999999999999999", "100 variables"},
	} {
		start := time.Now()
		f, err := formulas.Formula(c.src)
		if err == nil {
			syntax.MathML(f.Tree)
		}
		if (err != nil) != (c.want != "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30s…: got %v, want %q", c.src, err, c.want)
		}
		// Linear work takes milliseconds; the margin is for a busy machine and for wasm.
		if took := time.Since(start); took > 2*time.Second {
			t.Errorf("%.30s… took %v", c.src, took)
		}
	}
}

func TestErrorNamesCausePlaceAndHint(t *testing.T) {
	for src, want := range map[string]string{
		"π + sinn(x)":   `unknown function "sinn" (column 5): did you mean "sin"?`,
		"x +\n  y!":     "factorials are not supported (line 2, column 4)",
		"x +\r\ny!\r\n": "factorials are not supported (line 2, column 2)",
	} {
		_, err := formulas.Formula(src)
		if e := new(syntax.Error); !errors.As(err, &e) || e.Error() != want {
			t.Errorf("%q: got %v, want %s", src, err, want)
		}
	}
}

func TestLanguageNamesAreNeverSplit(t *testing.T) {
	model := &syntax.Language{Functions: formulas.Functions, Names: []string{"x", "y", "dose"}, NoVariables: true}
	f, err := model.Formula("y = b2 exp(-b1dose) + ax")
	if err != nil {
		t.Fatal(err)
	}
	got := tree(f.Tree) + " " + strings.Join(append(f.Variables, f.Parameters...), " ")
	if want := "((b2 exp((-(b1 dose))))+(a x)) a b1 b2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
