//go:build !js

// Package stage builds the site and starts a browser on it, for the browser tests and the benchmarks.
package stage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/chromedp/chromedp"
)

// Root returns the top of the repository.
func Root() (string, error) {
	file, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(file))), err
}

// Site returns a folder that holds the site, and the function that removes it.
// It is a fresh build, unless THALWEG_SITE names one to use and leave.
func Site(root string) (folder string, remove func(), err error) {
	if folder = os.Getenv("THALWEG_SITE"); folder != "" {
		return folder, func() {}, nil
	}
	if folder, err = os.MkdirTemp("", "thalweg-site"); err != nil {
		return "", nil, err
	}
	remove = func() { _ = os.RemoveAll(folder) }
	command := exec.Command("go", "run", "./cmd/build", "-quick", "-out", folder)
	command.Dir = root
	if out, err := command.CombinedOutput(); err != nil {
		remove()
		return "", nil, fmt.Errorf("building the site: %w\n%s", err, out)
	}
	return folder, remove, nil
}

// ErrNoChromium says that there is no browser to start.
var ErrNoChromium = errors.New("no Chromium or Chrome was found: install one, or set CHROMIUM to its path")

// FindChromium returns the path of the browser.
func FindChromium() (string, error) {
	names := []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"}
	if chosen := os.Getenv("CHROMIUM"); chosen != "" {
		return exec.LookPath(chosen)
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNoChromium
}

// newProfile makes a profile in which the site playground.test may store nothing, as when third-party cookies are blocked.
func newProfile() (string, error) {
	const settings = `{"profile": {"content_settings": {"exceptions": {"cookies": {"playground.test,*": {"setting": 2}}}}}}`
	folder, err := os.MkdirTemp("", "thalweg-profile")
	if err != nil {
		return "", err
	}
	return folder, os.CopyFS(folder, fstest.MapFS{"Default/Preferences": {Data: []byte(settings)}})
}

// Launch starts a headless Chromium, and returns its context and the function that closes it.
// In it every name under .test is this machine, and no other name resolves.
func Launch() (context.Context, func(), error) {
	path, err := FindChromium()
	if err != nil {
		return nil, nil, err
	}
	profile, err := newProfile()
	if err != nil {
		return nil, nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profile),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium will not start as root with its sandbox.
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Frames stay in their page's process, where its console and its requests are watched.
		chromedp.Flag("disable-site-isolation-trials", true),
		chromedp.Flag("disable-features", "Translate,IsolateSandboxedIframes,HttpsUpgrades"),
		chromedp.Flag("accept-lang", "en"),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, cancel := chromedp.NewContext(allocator)
	stop := func() {
		_ = chromedp.Cancel(browser) // It waits for the browser to stop writing its profile.
		cancel()
		release()
		_ = os.RemoveAll(profile)
	}
	if err := chromedp.Do(browser); err != nil {
		stop()
		return nil, nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return browser, stop, nil
}
