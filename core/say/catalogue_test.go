//go:build !js

package say

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the languages' files: add the missing sentences, and drop the unused")

var index = regexp.MustCompile(`\[(\d+)\]`)

// arguments lists what a format does with each argument, in the order of the arguments.
func arguments(format string) (uses []string) {
	next := 1
	for _, verb := range verbs.FindAllString(format, -1) {
		if verb == "%%" || verb[1] == ' ' {
			continue
		}
		if m := index.FindStringSubmatch(verb); m != nil {
			next, _ = strconv.Atoi(m[1])
		}
		uses = append(uses, fmt.Sprint(next, index.ReplaceAllString(verb, "")))
		next++
	}
	slices.Sort(uses)
	return slices.Compact(uses)
}

func entry(english, translation string) string {
	return strings.ReplaceAll(english, "\n", "⏎") + "\n\t" + strings.ReplaceAll(translation, "\n", "⏎") + "\n"
}

func TestEverySentenceIsTranslated(t *testing.T) {
	sentences := extract(t)
	// One of each way in which a sentence reaches T, so that the search cannot quietly go blind.
	for _, want := range []string{"undefined", `the bracket "%s" is never closed`, "Fixed step", "Line searches", "the step size", "A narrow valley", "Lessons"} {
		if !slices.ContainsFunc(sentences, func(s sentence) bool { return s.text == want }) {
			t.Errorf("the sentence %q was not found in the source", want)
		}
	}
	for _, l := range Languages()[1:] {
		unused, missing := maps.Clone(l.sentences()), ""
		for _, s := range sentences {
			translation, ok := unused[s.text]
			if delete(unused, s.text); !ok {
				missing += entry(s.text, "")
			} else if !slices.Equal(arguments(s.text), arguments(translation)) {
				t.Errorf("%s.txt: these do not take the same values:\n%s", l.Code, entry(s.text, translation))
			}
		}
		if *update {
			rewrite(t, l, sentences)
			continue
		}
		if missing != "" {
			t.Errorf("%s.txt lacks these, which `go test ./core/say -update` adds for you to fill in:\n%s", l.Code, missing)
		}
		if len(unused) > 0 {
			t.Errorf("%s.txt has these, which nothing says: %q", l.Code, slices.Sorted(maps.Keys(unused)))
		}
	}
}

func rewrite(t *testing.T, l Locale, sentences []sentence) {
	t.Helper()
	name := "languages/" + l.Code + ".txt"
	old, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	text, _, _ := strings.Cut(strings.ReplaceAll(string(old), "\r\n", "\n"), "\n\n")
	text = strings.TrimSpace(text) + "\n"
	for i, s := range sentences {
		if i == 0 || s.pkg != sentences[i-1].pkg {
			text += "\n# " + s.pkg + "\n"
		}
		text += entry(s.text, l.sentences()[s.text])
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
