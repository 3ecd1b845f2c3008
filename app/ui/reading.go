//go:build js && wasm

package ui

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"thalweg/core/session"
)

// A reading has go-app draw its first markup, and from then on replaces only the terms that change.
type reading struct {
	app.Compo
	MathML       string
	first, shown string
}

func (r *reading) Render() app.UI {
	if r.first == "" {
		r.first, r.shown = r.MathML, r.MathML
	}
	return app.Raw(r.first)
}

func (r *reading) OnUpdate(app.Context) {
	splice, element := session.NewSplice(r.shown, r.MathML), r.JSValue()
	children := element.Get("children")
	for range splice.Drop {
		children.Index(splice.Keep).Call("remove")
	}
	if r.shown = r.MathML; splice.Keep > 0 {
		children.Index(splice.Keep-1).Call("insertAdjacentHTML", "afterend", splice.Markup)
	} else {
		element.Call("insertAdjacentHTML", "afterbegin", splice.Markup)
	}
}
