package share

import (
	"errors"
	"strings"
	"testing"
	"time"

	"thalweg/core/panel"
	"thalweg/core/scene"
	"thalweg/core/study"
)

func dialog(t *testing.T, address, link string) *panel.Context {
	t.Helper()
	sc, err := scene.ParseLink(link)
	c := &panel.Context{Study: study.New(nil), Address: address, Focus: panel.Focus{Options: map[string]string{}}}
	if err := errors.Join(err, c.Study.Set(sc)); err != nil {
		t.Fatal(err)
	}
	c.Study.Advance(time.Now().Add(time.Minute))
	return c
}

func find(t *testing.T, c *panel.Context, key string) (found *panel.Block) {
	t.Helper()
	panel.Walk(Panel(c), func(b *panel.Block) {
		if b.Key == key {
			found = b
		}
	})
	if found == nil {
		t.Fatalf("there is no %s", key)
	}
	return found
}

// use works a control, and returns the data of its effect if it has one.
func use(t *testing.T, c *panel.Context, key, text string) string {
	t.Helper()
	e := &panel.Edit{Text: text, Scene: c.Study.Scene.Clone(), Focus: c.Focus}
	if err := errors.Join(find(t, c, key).Apply(e), c.Study.Set(e.Scene)); err != nil {
		t.Fatal(err)
	}
	if c.Focus = e.Focus; len(e.Effects) == 0 {
		return ""
	}
	return string(e.Effects[0].Data)
}

func TestChoicesGoIntoTheLinkAndLeaveThePageAlone(t *testing.T) {
	c := dialog(t, "https://a.example/t/", "f=x^2&show=plot,runs&lock=all")
	c.Focus.Options["ui.share.choices"] = "on"
	use(t, c, showKey+".runs", "")
	use(t, c, lockKey+".start", "")
	if link := use(t, c, "share.link", ""); !strings.HasPrefix(link, "https://a.example/t/#f=x%5E2&") || !strings.Contains(link, "&show=plot&lock=problem,params,runs,settings,view&") {
		t.Error(link)
	}
	if !find(t, c, showKey+".plot").Locked || !c.Study.Scene.Shows("runs") {
		t.Error("the last panel can be turned off, or the sharer's own page has changed")
	}
}

func TestEveryPanelAndControlHasATitle(t *testing.T) {
	c := dialog(t, "", "")
	panel.Walk(choices(c.Study.Scene), func(b *panel.Block) {
		if b.Kind == panel.Toggle && b.Label == "" {
			t.Error(b.Key)
		}
	})
}

func TestTheSnippetSuitsTheAddress(t *testing.T) {
	for address, want := range map[string]string{
		"https://a.example/t/index.html?week=3": `<script src="https://a.example/t/embed.js">`,
		`https://a.example/"><b>/`:              `<script src="https://a.example/&quot;&gt;&lt;b&gt;/embed.js">`,
		"https://a.example/thalweg.html?a&b":    `<iframe src="https://a.example/thalweg.html?a&amp;b#f=`,
	} {
		if got := use(t, dialog(t, address, ""), "share.snippet", ""); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %s", address, got)
		}
	}
}

func TestALargeSystemStillHasAShortLink(t *testing.T) {
	if link := use(t, dialog(t, "", "A=poisson2d(150)&iters=1"), "share.link", ""); len(link) > 100 || strings.Contains(link, "z=") {
		t.Errorf("%.200s", link)
	}
}

func TestASavedSceneOpensAgain(t *testing.T) {
	from, to := dialog(t, "", "f=a x^4+y^2&params=a:3&run=bfgs&view=-1,1,-2,2"), dialog(t, "", "")
	from.Focus.Options[tabKey], to.Focus.Options[tabKey] = filesTab, filesTab
	if use(t, to, "share.open", use(t, from, "share.scene", "")); !to.Study.Scene.Equal(from.Study.Scene) {
		t.Errorf("%+v", to.Study.Scene)
	}
	if !find(t, to, "share.py").Locked || find(t, to, "share.csv").Locked {
		t.Error("BFGS has a table and no script")
	}
}
