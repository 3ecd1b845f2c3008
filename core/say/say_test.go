package say

import "testing"

func TestMatch(t *testing.T) {
	for want, preferred := range map[string][]string{"en": {"de", "en-GB", "fr"}, "fr": {"FR-ca", "en"}, "sv": {"fi", "sv_FI"}} {
		if got := Match(preferred); got != want {
			t.Errorf("%v gives %s, want %s", preferred, got, want)
		}
	}
	if Use("tlh"); Language() != English || Match(nil) != English || Knows("") {
		t.Error("an unknown language is not English")
	}
}

func TestALanguageIsAFile(t *testing.T) {
	l, err := readLocale("xx", "name: \"X\"\r\nsingular: \"0 1\"\r\n\r\n# note\r\n%d step\r\n\t%d krok\r\n%d steps\r\n\t%d kroki\r\nLeft⏎out\r\n\t\r\n")
	if err != nil {
		t.Fatal(err)
	}
	current.Store(&l)
	defer Use(English)
	steps := func(n int) string { return N(n, "%d step", "%d steps", n) }
	if got := steps(0) + ", " + steps(2) + ", " + T("Left\nout"); got != "0 krok, 2 kroki, Left\nout" {
		t.Errorf("got %q", got)
	}
	if _, err := readLocale("xx", "decimal: ,\n"); err == nil {
		t.Error("a value without quotes is taken")
	}
}
