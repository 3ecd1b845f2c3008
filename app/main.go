//go:build js && wasm

// App is the program that runs in the browser: in the page, and in each of its workers.
package main

import (
	"runtime/debug"
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/app/page"
	"thalweg/app/ui"
	"thalweg/app/worker"
)

// headroom keeps the collector from running every few frames while the heap is small. Its pages are never touched.
var headroom = make([]byte, 24<<20)

func main() {
	debug.SetGCPercent(75)
	debug.SetMemoryLimit(160 << 20) // Soft: a larger heap is mostly vectors, which cost little to collect often.
	headroom[0] = 1
	if js.Global().Get("document").IsUndefined() {
		worker.Serve(page.Jobs)
	}
	// Most of starting is the browser compiling what it meets, and in one task that would hold up a course's page.
	browser.Yield()
	p := page.New()
	browser.Yield()
	ui.Run(p)
}
