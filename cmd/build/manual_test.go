package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"thalweg/core/scene"
	"thalweg/core/study"
)

const repository = "../.."

var (
	markdownLink = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)
	quotedPath   = regexp.MustCompile("`((?:app|core|cmd|web|docs|\\.ci)/[\\w./-]+)`")
	sceneLink    = regexp.MustCompile("(?:index\\.html#|scene=\")([^\\s\"`<>…]+=[^\\s\"`<>…]+)[\\s\"`]")
	notInAnchor  = regexp.MustCompile(`[^\w\n #-]`)
)

// Every link, path and scene in the manual must lead somewhere, and the README must list every page.
func TestTheManual(t *testing.T) {
	read := func(file string) string {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Error(err)
		}
		return string(text)
	}
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	for _, page := range pages {
		if !strings.Contains(read(repository+"/README.md"), "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
	scenes := 0
	for _, page := range append(pages, repository+"/README.md", repository+"/CHANGELOG.md") {
		text := read(page)
		for _, link := range markdownLink.FindAllStringSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(page), link[1])
			if link[1] == "" {
				target = page
			}
			if strings.Contains(link[1], "://") {
				continue
			}
			headings := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(read(target)), ""), " ", "-")
			if link[2] != "" && !strings.Contains(headings, "#-"+link[2]+"\n") {
				t.Errorf("%s links to %s, which has no heading %s", page, target, link[2])
			}
		}
		for _, path := range quotedPath.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(repository, path[1])); err != nil {
				t.Errorf("%s names %s: %v", page, path[1], err)
			}
		}
		for _, link := range sceneLink.FindAllStringSubmatch(text, -1) {
			sc, err := scene.ParseLink(strings.ReplaceAll(link[1], "&amp;", "&"))
			if scenes++; err == nil {
				err = study.New(nil).Set(sc)
			}
			if err != nil {
				t.Errorf("%s has the scene %s: %v", page, link[1], err)
			}
		}
	}
	if scenes < 3 {
		t.Errorf("only %d scenes were found in the manual", scenes)
	}
}
