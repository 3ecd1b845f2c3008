//go:build !js

// Package e2e tests the built site in a browser, as its users meet it.
package e2e

import (
	"context"
	"os"
	"sync"
	"testing"

	"thalweg/app/internal/stage"
)

var (
	// root is the top of the repository.
	root string
	// cleanups undo what the tests share.
	cleanups []func()
)

func TestMain(m *testing.M) {
	var err error
	if root, err = stage.Root(); err != nil {
		panic(err)
	}
	m.Run()
	for _, cleanup := range cleanups {
		cleanup()
	}
}

// need skips a test for want of a tool. In CI, which installs them all, it fails the test instead.
func need(t *testing.T, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var buildOnce = sync.OnceValues(func() (string, error) {
	folder, remove, err := stage.Site(root)
	if err == nil {
		cleanups = append(cleanups, remove)
	}
	return folder, err
})

// site returns the folder of the built site: a fresh build, or the one that THALWEG_SITE names.
func site(t *testing.T) string {
	t.Helper()
	folder, err := buildOnce()
	check(t, err)
	return folder
}

var launchOnce = sync.OnceValues(func() (context.Context, error) {
	browser, stop, err := stage.Launch()
	if err == nil {
		cleanups = append(cleanups, stop)
	}
	return browser, err
})

// chromium returns the browser that the tests share.
func chromium(t *testing.T) context.Context {
	t.Helper()
	_, err := stage.FindChromium()
	need(t, err)
	browser, err := launchOnce()
	check(t, err)
	return browser
}
