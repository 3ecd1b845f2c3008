package syntax_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"thalweg/core/expr"
	"thalweg/core/syntax"
)

var update = flag.Bool("update", false, "rewrite the expected lines in testdata")

var (
	formulas    = &syntax.Language{Functions: expr.Functions()}
	recurrences = &syntax.Language{
		Functions: append(expr.Functions(),
			syntax.Function{Name: "dot", MinArgs: 2, MaxArgs: 2},
			syntax.Function{Name: "norm", MinArgs: 1, MaxArgs: 1},
			syntax.Function{Name: "grad", MinArgs: 1, MaxArgs: 1}),
		Names:       []string{"x", "g", "p", "f", "k"},
		NoVariables: true,
	}
)

// A fixture is a line of input, with ⏎ for a line break, and an indented line of what it gives.
func fixtures(t testing.TB, name string) (inputs []string) {
	t.Helper()
	for _, line := range fixtureLines(t, name) {
		if isInput(line) {
			inputs = append(inputs, strings.ReplaceAll(line, "⏎", "\n"))
		}
	}
	return inputs
}

func fixtureLines(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
}

func isInput(line string) bool {
	return line != "" && line[0] != '\t' && !strings.HasPrefix(line, "## ")
}

func checkFixtures(t *testing.T, name string, read func(src string) (string, error)) {
	t.Helper()
	lines := append(fixtureLines(t, name), "")
	var updated strings.Builder
	for i, line := range lines[:len(lines)-1] {
		if !strings.HasPrefix(line, "\t") {
			updated.WriteString(line + "\n")
		}
		if !isInput(line) {
			continue
		}
		src := strings.ReplaceAll(line, "⏎", "\n")
		got, err := read(src)
		if e := new(syntax.Error); errors.As(err, &e) {
			got = fmt.Sprintf("%s«%s»%s ✗ %s | %s", src[:e.Start], src[e.Start:e.End], src[e.End:], e.Msg, e.Hint)
		}
		got = "\t" + strings.TrimSuffix(strings.ReplaceAll(got, "\n", "⏎"), " | ")
		updated.WriteString(got + "\n")
		if got != lines[i+1] && !*update {
			t.Errorf("%s.txt:%d: %s\n got%s\nwant%s", name, i+1, line, got, lines[i+1])
		}
	}
	if *update {
		if err := os.WriteFile("testdata/"+name+".txt", []byte(updated.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// tree writes every sum, product, sign and power in its own brackets, and typed brackets as [ ].
func tree(n *syntax.Node) string {
	args := make([]string, len(n.Args))
	for i, a := range n.Args {
		if args[i] = tree(a); i > 0 && n.Ops != nil {
			args[i] = string(n.Ops[i]) + args[i]
		}
	}
	switch n.Kind {
	case syntax.Sum, syntax.Product:
		return "(" + strings.Join(args, "") + ")"
	case syntax.Negation:
		return "(-" + args[0] + ")"
	case syntax.Power:
		return "(" + args[0] + "^" + args[1] + ")"
	case syntax.Call:
		return n.Text + "(" + strings.Join(args, ", ") + ")"
	case syntax.Group:
		return "[" + args[0] + "]"
	default:
		return n.Text
	}
}

func readFormula(src string) (string, error) {
	f, err := formulas.Formula(src)
	if err != nil {
		return "", err
	}
	text := tree(f.Tree) + "  of " + strings.Join(f.Variables, " ")
	if len(f.Parameters) > 0 {
		text += " with " + strings.Join(f.Parameters, " ")
	}
	return strings.TrimSuffix(text, "  of "), nil
}

func TestTrees(t *testing.T) {
	checkFixtures(t, "trees", func(src string) (string, error) {
		text, err := readFormula(src)
		if err != nil {
			t.Errorf("%s: %v", src, err)
		}
		return text, err
	})
}

func TestErrors(t *testing.T) {
	checkFixtures(t, "errors", func(src string) (string, error) {
		text, err := readFormula(src)
		if err == nil {
			t.Errorf("%s was read as %s", src, text)
		}
		return text, err
	})
}

func TestPrograms(t *testing.T) {
	checkFixtures(t, "programs", func(src string) (string, error) {
		statements, err := recurrences.Program(src)
		var lines []string
		for _, s := range statements {
			line := s.Name + " = " + tree(s.Value)
			if s.Initial {
				line = "start " + line
			}
			if s.Comment != "" {
				line += " # " + s.Comment
			}
			lines = append(lines, line)
		}
		return strings.Join(lines, "; "), err
	})
}

func TestRules(t *testing.T) {
	checkFixtures(t, "rules", func(src string) (string, error) {
		r, err := syntax.ParseRule(src)
		if err != nil {
			return "", err
		}
		text := r.Name
		for _, a := range r.Args {
			if src[a.Start:a.End] != a.Text {
				t.Errorf("%s: %q is not at %v", src, a.Text, a.Span)
			}
			text += fmt.Sprintf(" %s«%s»", a.Key, a.Text)
		}
		return text, nil
	})
}
