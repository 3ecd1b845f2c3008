package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// bundle joins and shortens sources, for the oldest browsers that can run the program.
func bundle(options esbuild.BuildOptions) ([]esbuild.OutputFile, error) {
	options.Bundle, options.Outdir, options.Charset = true, "out", esbuild.CharsetUTF8
	options.MinifyWhitespace, options.MinifyIdentifiers, options.MinifySyntax = true, true, true
	options.Engines = []esbuild.Engine{
		{Name: esbuild.EngineChrome, Version: "109"},
		{Name: esbuild.EngineFirefox, Version: "115"},
		{Name: esbuild.EngineSafari, Version: "16.4"},
	}
	result := esbuild.Build(options)
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles, nil
}

// bundleScript returns a module and its imports as one classic script, which first runs those that come before.
func bundleScript(entry string, before ...string) ([]byte, error) {
	files, err := bundle(esbuild.BuildOptions{EntryPoints: []string{entry}, Inject: before, Format: esbuild.FormatIIFE})
	if err != nil {
		return nil, err
	}
	return files[0].Contents, nil
}

// bundleStyle joins the style sheets of web/, style.css first, and adds the fonts that they name to the site.
func (s *site) bundleStyle() (style []byte, err error) {
	sheets, _ := filepath.Glob("web/*.css") // The pattern is valid.
	imports := ""
	for _, sheet := range sheets {
		line := fmt.Sprintf("@import %q;", "./"+filepath.Base(sheet))
		if filepath.Base(sheet) == "style.css" {
			imports = line + imports
		} else {
			imports += line
		}
	}
	files, err := bundle(esbuild.BuildOptions{
		Stdin:      &esbuild.StdinOptions{Contents: imports, ResolveDir: "web", Loader: esbuild.LoaderCSS},
		Loader:     map[string]esbuild.Loader{".woff2": esbuild.LoaderFile},
		AssetNames: "thalweg-[hash]",
	})
	for _, file := range files {
		if name := filepath.Base(file.Path); filepath.Ext(name) == ".css" {
			style = file.Contents
		} else {
			s.files[name], s.assets = file.Contents, append(s.assets, name)
		}
	}
	return style, err
}
