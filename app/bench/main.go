//go:build !js

// Bench times the page beside what it is compared with, in one run of Chromium, and prints a table.
//
//	go run ./app/bench [case ...]
//
// A case is a module in app/bench/cases: see docs/performance.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	esbuild "github.com/evanw/esbuild/pkg/api"

	"thalweg/app/internal/stage"
)

// A row is one measurement: the type Row of timing.js.
type row struct {
	Work, Peer                   string
	Ours, Theirs, Factor, Budget float64
}

func (r row) String() string {
	verdict := map[bool]string{true: "met", false: "MISSED"}
	peer, ratio, target := "\t", "", ""
	if r.Peer != "" {
		peer, ratio = fmt.Sprintf("%s\t%.1f", r.Peer, r.Theirs), fmt.Sprintf("%.1f×", r.Theirs/r.Ours)
	}
	switch {
	case r.Factor > 0:
		target = fmt.Sprintf("%g×: %s", r.Factor, verdict[r.Theirs >= r.Factor*r.Ours])
	case r.Budget > 0:
		target = fmt.Sprintf("%g ms: %s", r.Budget, verdict[r.Ours <= r.Budget])
	}
	return fmt.Sprintf("%s\t%.1f\t%s\t%s\t%s", r.Work, r.Ours, peer, ratio, target)
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(chosen []string) error {
	root, err := stage.Root()
	if err != nil {
		return err
	}
	site, remove, err := stage.Site(root)
	if err != nil {
		return err
	}
	defer remove()
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	defer server.Close()
	chromium, stop, err := stage.Launch()
	if err != nil {
		return err
	}
	defer stop()
	version, err := chromedp.CallBrowser(chromium, browser.GetVersion, cdp.Empty{})
	if err != nil {
		return err
	}
	fmt.Printf("%s, %d cores, 1440×900. Times are medians, in milliseconds.\n\n", version.Product, runtime.NumCPU())

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "Work\tThalweg\tPeer\tIts time\tRatio\tTarget")
	write := func(rows []row) {
		for _, r := range rows {
			fmt.Fprintln(table, r)
		}
	}
	for _, rate := range []float64{1, 4} {
		if len(chosen) == 0 || slices.Contains(chosen, "start") {
			rows, err := startUp(chromium, server.URL, rate)
			if err != nil {
				return err
			}
			write(rows)
		}
	}
	files, _ := filepath.Glob(filepath.Join(root, "app", "bench", "cases", "*.js")) // The pattern is valid.
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".js")
		if len(chosen) > 0 && !slices.Contains(chosen, name) {
			continue
		}
		rows, err := measure(chromium, server.URL, file)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		write(rows)
	}
	return nil
}

// startUp times a first visit and a later one, from the navigation until the page is interactive, with the processor slowed by a rate.
func startUp(chromium context.Context, address string, rate float64) ([]row, error) {
	const ready = "thalweg.ready.then(() => performance.now()).then((time) => new Promise((resolve) => setTimeout(resolve, 1000, time)))" // It is stored meanwhile.
	var times [2][5]float64
	for i := range times[0] {
		tab, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
		err := chromedp.Do(tab, chromedp.EmulateViewport(1440, 900))
		for visit := 0; visit < len(times) && err == nil; visit++ {
			if err = errors.Join(throttle(tab, rate), chromedp.Do(tab, chromedp.Navigate(fmt.Sprint(address, "?", visit)))); err == nil {
				times[visit][i], err = chromedp.Run(tab, chromedp.Evaluate[float64](ready, chromedp.EvalAwaitPromise))
			}
		}
		if closeTab(); err != nil {
			return nil, err
		}
	}
	rows := []row{{Work: "Start-up, first visit"}, {Work: "Start-up, later visit"}}
	for visit := range rows {
		slices.Sort(times[visit][:])
		if rows[visit].Ours = times[visit][2]; rate > 1 {
			rows[visit].Work += fmt.Sprintf(", processor slowed %g×", rate)
		}
	}
	return rows, nil
}

func throttle(tab context.Context, rate float64) error {
	_, err := chromedp.Call(tab, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: rate})
	return err
}

// measure runs a case in a page of its own, once that is interactive.
func measure(chromium context.Context, address, file string) ([]row, error) {
	bundle := esbuild.Build(esbuild.BuildOptions{EntryPoints: []string{file}, Bundle: true, GlobalName: "benchmark", LogLevel: esbuild.LogLevelError})
	if len(bundle.Errors) > 0 {
		return nil, errors.New("it cannot be bundled: run npm ci first")
	}
	tab, closeTab := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	defer closeTab()
	busy := func(context.Context, any) (float64, error) { return busyTime(tab) }
	slow := func(_ context.Context, rate float64) (float64, error) { return rate, throttle(tab, rate) }
	if err := chromedp.Do(tab, chromedp.EmulateViewport(1440, 900), chromedp.ExposeFunc("busyTime", busy), chromedp.ExposeFunc("throttle", slow), chromedp.Navigate(address)); err != nil {
		return nil, err
	}
	if _, err := chromedp.Call(tab, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"}); err != nil {
		return nil, err
	}
	return chromedp.Run(tab, chromedp.Evaluate[[]row](string(bundle.OutputFiles[0].Contents)+";thalweg.ready.then(benchmark.default)", chromedp.EvalAwaitPromise))
}

// busyTime returns the milliseconds for which the page's thread has worked: on scripts, style, layout and painting.
func busyTime(tab context.Context) (float64, error) {
	result, err := chromedp.Call(tab, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		return 0, err
	}
	i := slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })
	return 1000 * result.Metrics[i].Value, nil
}
