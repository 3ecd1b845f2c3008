package descent

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

const rulesPage = "../../docs/rules.md"

var rewriteDocs = flag.Bool("rewrite", false, "write the tables of docs/rules.md anew")

func readDocs(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile(rulesPage)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

// checkDocs compares the part of the page between two comments with what it should be.
func checkDocs(t *testing.T, name, want string) {
	t.Helper()
	begin, end := "<!-- "+name+" -->\n", "<!-- end -->"
	before, rest, _ := strings.Cut(readDocs(t), begin)
	got, after, found := strings.Cut(rest, end)
	switch {
	case !found:
		t.Fatalf("%s has no part called %s", rulesPage, name)
	case *rewriteDocs:
		if err := os.WriteFile(rulesPage, []byte(before+begin+want+end+after), 0o600); err != nil {
			t.Fatal(err)
		}
	case got != want:
		t.Errorf("%s is out of date; run this test with -rewrite. It should have\n%s", rulesPage, want)
	}
}

func TestDocsListTheCatalogue(t *testing.T) {
	var b strings.Builder
	var family Family
	for _, e := range append(Catalogue(), gradients...) {
		if !e.Suits(nil) {
			continue
		}
		if e.Family != family {
			family = e.Family
			fmt.Fprintf(&b, "\n### %s\n\n| Written, with its defaults | What it does | When it fails |\n| --- | --- | --- |\n", family)
		}
		var args []string
		for _, s := range e.Settings {
			if s != gradientSetting && (e.Family == Gradients || parse(t, e.Name).Applies(s) || s.When == "search") {
				args = append(args, s.Key+"="+s.Default)
			}
		}
		written := e.Name
		if len(args) > 0 {
			written += "(" + strings.Join(args, ", ") + ")"
		}
		if e.Family != Gradients {
			parse(t, written)
		}
		fmt.Fprintf(&b, "| `%s` | %s | %s |\n", written, strings.ReplaceAll(e.Does, "*", `\*`), strings.ReplaceAll(e.Fails, "*", `\*`))
	}
	checkDocs(t, "catalogue", b.String()+"\n")
}

func TestTheDocsOwnRulesConverge(t *testing.T) {
	texts := strings.Split(readDocs(t), "```rule\n")[1:]
	if len(texts) == 0 {
		t.Fatal("the page has no rule")
	}
	for _, rest := range texts {
		text, _, _ := strings.Cut(rest, "```")
		rule, err := library.Parse("mine", Scope{Own: map[string]string{"mine": text}})
		if err != nil {
			t.Fatal(err)
		}
		if o := Solve(rule, problem(t, valley, 5, 5)).Outcome(); o.Status != Converged {
			t.Errorf("%s\nends as %s", text, o.Status)
		}
	}
}
