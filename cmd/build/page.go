package main

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"os"
	"path"
	"regexp"
	"text/template"
)

// A page is what web/index.html is filled with.
type page struct{ Version, Icon, Style, Picture, Build, Script string }

// facts are what the loader knows of its build: the type Build of web/globals.d.ts.
type facts struct {
	Version  string   `json:"version"`
	Program  string   `json:"program"`
	Size     int      `json:"size"`
	Licences string   `json:"licences"`
	Assets   []string `json:"assets"`
}

// addPages adds the hosted page and the single file. Both hold their own script and style.
func (s *site) addPages() error {
	layout, err := template.ParseFiles("web/index.html")
	if err != nil {
		return err
	}
	style, err := s.bundleStyle()
	if err != nil {
		return err
	}
	script, err := bundleScript("web/loader/main.js", "./wasm_exec.js")
	if err != nil {
		return err
	}
	picture, err := defaultPicture()
	if err != nil {
		return err
	}
	// A browser loads the icon again whenever the address changes, so the page holds one that is quick to decode.
	icon, err := os.ReadFile("web/icon-64.png")
	if err != nil {
		return err
	}
	s.version = release + "+" + digest([]byte(s.program), []byte(layout.Root.String()), style, script, s.files[licencesName], icon)
	fill := func(program string, assets []string) ([]byte, error) {
		build, _ := json.Marshal(facts{s.version, program, len(s.files[s.program]), "./" + licencesName, assets}) // Texts and a number.
		var html bytes.Buffer
		err := layout.Execute(&html, page{s.version, dataURL("icon.png", icon), string(style), string(picture), string(build), string(script)})
		return html.Bytes(), err
	}
	if s.files[pageName], err = fill(s.program, s.assets); err != nil {
		return err
	}
	single, err := fill(dataURL(s.program, s.files[s.program]), []string{})
	for _, name := range s.assets {
		single = bytes.ReplaceAll(single, []byte("./"+name), []byte(dataURL(name, s.files[name])))
	}
	s.files[singleName] = hostedOnly.ReplaceAll(single, nil)
	return err
}

var hostedOnly = regexp.MustCompile(`<link [^>]* data-hosted>\n`)

var mediaTypes = map[string]string{".bin": "application/octet-stream", ".png": "image/png", ".txt": "text/plain;charset=utf-8", ".woff2": "font/woff2"}

func dataURL(name string, data []byte) string {
	return "data:" + mediaTypes[path.Ext(name)] + ";base64," + base64.StdEncoding.EncodeToString(data)
}
