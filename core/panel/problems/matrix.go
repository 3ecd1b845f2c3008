package problems

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"thalweg/core/linear"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/recipe"
	"thalweg/core/say"
	"thalweg/core/scene"
)

const (
	// asTextOption is set while a small matrix is edited as text, and not in a grid.
	asTextOption = "ui.matrix.text"
	mirrorOption = "ui.matrix.symmetric"
)

// gridSizes are the rows and columns that a grid may have.
var gridSizes = [][2]int{{2, 2}, {3, 3}, {4, 4}, {3, 2}, {4, 2}, {4, 3}}

// A generator is a matrix that the menu offers, with the settings that it has sliders for.
type generator struct {
	first, title string
	settings     []recipe.Setting
}

func size(most float64) recipe.Setting {
	return recipe.Setting{Key: "n", Label: "n", Min: 2, Max: 1e6, Most: most, Whole: true, Log: true}
}

var generators = []generator{
	{"poisson1d(n=30)", say.Later("Poisson, on a line"), []recipe.Setting{size(2000)}},
	{"poisson2d(n=8)", say.Later("Poisson, on a square"), []recipe.Setting{size(500)}},
	{"hilbert(n=5)", "Hilbert", []recipe.Setting{size(30)}},
	{"random(n=40, kappa=100)", say.Later("Random, with a given κ"), []recipe.Setting{size(200), {Key: "kappa", Label: "κ", Value: 100, Min: 1, Max: 1e15, Most: 1e6, Log: true}}},
	{"random(n=40, spectrum=[1, 2, 10, 50])", say.Later("Random, with a given spectrum"), nil},
}

// generatorOf returns the generator that a text calls, if any, and its recipe if sliders can write that call.
func generatorOf(text string) (*generator, recipe.Recipe) {
	for i, g := range generators {
		if recipe.Name(g.first) != recipe.Name(text) || len(text) > longestShown {
			continue
		}
		if r, err := recipe.Read(text, g.settings); err == nil {
			return &generators[i], r
		}
		if g.settings == nil && strings.Contains(text, "spectrum") {
			return &generators[i], recipe.Recipe{}
		}
	}
	return nil, recipe.Recipe{}
}

func (s system) form() []panel.Block {
	sc := &s.Study.Scene
	rows, cols := s.Matrix().Dims()
	menu := panel.Block{Kind: panel.Choice, Key: "matrix", Label: say.T("Matrix"), Text: "text", Class: "bare source", Options: sources(), Apply: s.chooseSource}
	var entry []panel.Block
	g, r := generatorOf(sc.A)
	switch asText := s.Option(asTextOption, "") != ""; {
	case g == nil && !asText && slices.Contains(gridSizes, [2]int{rows, cols}):
		menu.Text, entry = gridName(rows, cols), s.grid()
	case g != nil && !asText && g.settings != nil:
		menu.Text, entry = g.first, append([]panel.Block{sliders("A", r, resized)}, s.rightSide()...)
	default:
		if g != nil {
			menu.Text = g.first
		}
		entry = append(textArea("A", "A", sc.A, s.paste), s.rightSide()...)
	}
	head := panel.Beside(menu, fileButton("A", say.T("Open a file"), func(e *panel.Edit) error {
		e.Scene.A, e.Scene.B, e.Focus.Options[asTextOption] = e.Text, "", ""
		startAfresh(e)
		return checkFilled(e.Text)
	}))
	return slices.Concat([]panel.Block{head}, entry, []panel.Block{s.formTabs()}, notes(s.Why()), notes(s.Matrix().Notes...))
}

// checkFilled keeps an empty text from turning the scene into another kind.
func checkFilled(text string) error {
	if strings.TrimSpace(text) == "" {
		return say.Errorf("it is empty")
	}
	return nil
}

func gridName(rows, cols int) string { return fmt.Sprintf("%d × %d", rows, cols) }

func sources() (options []panel.Option) {
	for _, size := range gridSizes {
		name := gridName(size[0], size[1])
		options = append(options, panel.Option{Value: name, Label: name, Group: say.T("Your own")})
	}
	options = append(options, panel.Option{Value: "text", Label: say.T("Pasted text"), Group: say.T("Your own")})
	for _, g := range generators {
		options = append(options, panel.Option{Value: g.first, Label: say.T(g.title), Group: say.T("Generated")})
	}
	return options
}

func (s system) chooseSource(e *panel.Edit) error {
	rows, cols := s.Matrix().Dims()
	small := slices.Contains(gridSizes, [2]int{rows, cols})
	g, _ := generatorOf(e.Scene.A)
	e.Focus.Options[asTextOption] = panel.On(e.Text == "text")
	switch i := slices.IndexFunc(gridSizes, func(size [2]int) bool { return gridName(size[0], size[1]) == e.Text }); {
	case e.Text == "text" && small:
		e.Scene.A = strings.NewReplacer("],[", "\n", "[", "", "]", "", ",", "  ").Replace(rowsText(s.Matrix().Dense(), cols))
		return nil
	case e.Text == "text" && g == nil:
		return nil
	case e.Text == "text":
		e.Scene.A, e.Scene.B = "4  1  0\n1  3  1\n0  1  2", ""
	case i < 0:
		e.Scene.A, e.Scene.B = e.Text, ""
		if strings.HasPrefix(e.Text, "poisson") {
			e.Scene.B = "ones" // A times ones is 0 but at the boundary, which makes a dull picture.
		}
	case gridSizes[i] == [2]int{rows, cols}:
		e.Scene.A = rowsText(s.Matrix().Dense(), cols)
		return nil
	default:
		e.Scene.A, e.Scene.B = s.resizedGrid(gridSizes[i], small)
	}
	startAfresh(e)
	return nil
}

// resizedGrid returns A and b in another size, with the present entries where they fit, if those are to be kept.
func (s system) resizedGrid(size [2]int, keep bool) (a, b string) {
	rows, cols := s.Matrix().Dims()
	var entries, right []float64
	for i := range size[0] {
		for j := range size[1] {
			switch {
			case keep && i < rows && j < cols:
				entries = append(entries, s.Matrix().At(i, j))
			case i == j:
				entries = append(entries, float64(3+i))
			default:
				entries = append(entries, float64(max(0, 2-max(i-j, j-i))+i/size[1]*(j+1)%3))
			}
		}
		if right = append(right, 1); keep && i < rows {
			right[i] = s.B()[i]
		}
	}
	return rowsText(entries, size[1]), listText(right)
}

func listText(values []float64) string { return "[" + scene.List(values, ",") + "]" }

func rowsText(entries []float64, cols int) string {
	var rows []string
	for row := range slices.Chunk(entries, cols) {
		rows = append(rows, listText(row))
	}
	return "[" + strings.Join(rows, ",") + "]"
}

// resized follows a change of a generator's setting.
func resized(e *panel.Edit, setting string) {
	if e.Scene.View = nil; setting == "n" {
		startAfresh(e)
		forgetList(e)
	}
}

// forgetList drops a b that was written for another size.
func forgetList(e *panel.Edit) {
	if strings.ContainsAny(e.Scene.B, "0123456789") {
		e.Scene.B = ""
	}
}

// paste takes the text of A. The start and b are kept if they still fit it.
func (s system) paste(e *panel.Edit) error {
	e.Scene.A, e.Focus.Options[asTextOption] = e.Text, panel.On(true)
	rows, cols := s.Matrix().Dims()
	newRows, newCols := peekSize(e.Text)
	if e.Scene.View = nil; newCols != cols {
		startAfresh(e)
	}
	if newRows != rows {
		forgetList(e)
	}
	return checkFilled(e.Text)
}

func (s system) rightSide() []panel.Block {
	return textArea("b", say.T("b: numbers, ones or random; if empty, A times ones"), s.Study.Scene.B, func(e *panel.Edit) error {
		e.Scene.B, e.Scene.View = e.Text, nil
		return nil
	})
}

// grid has a field for each entry of A and of b.
func (s system) grid() []panel.Block {
	rows, cols := s.Matrix().Dims()
	a := s.Matrix().Dense()
	symmetric := rows == cols
	for i := 0; symmetric && i < len(a); i++ {
		symmetric = a[i] == a[i%cols*cols+i/cols]
	}
	mirror := symmetric && s.Option(mirrorOption, panel.On(true)) != ""
	cell := func(key, label string, v float64, set func(*scene.Scene, float64)) panel.Block {
		text := numeral.Typed(v)
		if len(text) > 9 && math.Abs(v) < 1e9 {
			text = numeral.Typed(numeral.Round(v, 6))
		}
		return panel.Block{Kind: panel.Field, Key: key, Label: label, Text: text, Apply: func(e *panel.Edit) error {
			v, err := scene.Number(e.Text)
			set(&e.Scene, v)
			e.Scene.View = nil
			return err
		}}
	}
	left, right := panel.Block{Kind: panel.Grid, Columns: cols, Class: "bracket"}, panel.Block{Kind: panel.Grid, Columns: 1, Class: "bracket"}
	for i := range rows {
		for j := range cols {
			left.Blocks = append(left.Blocks, cell(fmt.Sprintf("A.%d.%d", i, j), say.F("A, row %d, column %d", i+1, j+1), a[i*cols+j], func(sc *scene.Scene, v float64) {
				entries := slices.Clone(a)
				if entries[i*cols+j] = v; mirror {
					entries[j*cols+i] = v
				}
				sc.A = rowsText(entries, cols)
			}))
		}
		right.Blocks = append(right.Blocks, cell(fmt.Sprintf("b.%d", i), say.F("b, row %d", i+1), s.B()[i], func(sc *scene.Scene, v float64) {
			entries := slices.Clone(s.B())
			entries[i] = v
			sc.B = listText(entries)
		}))
	}
	equals := panel.Block{Kind: panel.Paragraph, Line: panel.Typeset("<math><mi>x</mi><mo>=</mo></math>")}
	blocks := []panel.Block{{Kind: panel.Row, Class: "equation", Blocks: []panel.Block{left, equals, right}}}
	if symmetric {
		blocks = append(blocks, panel.Block{Kind: panel.Toggle, Key: mirrorOption, Label: say.T("Keep A symmetric"), Text: panel.On(mirror)})
	}
	return blocks
}

// formTabs shows which function is minimised, and chooses between it and twice it.
func (s system) formTabs() panel.Block {
	half, double := "½xᵀAx − bᵀx", "xᵀAx − 2bᵀx"
	switch {
	case s.Filter != nil:
		half, double = "½ E[e²]", "E[e²]"
	case s.LeastSquares():
		half, double = "½‖Ax − b‖²", "‖Ax − b‖²"
	}
	return panel.Block{
		Kind: panel.Tabs, Key: "form", Label: say.T("Minimise"), Text: s.Study.Scene.Form,
		Options: []panel.Option{{Value: "half", Label: half}, {Value: "double", Label: double}},
	}
}

// peekSize returns that of a matrix which is quick to read, and otherwise zeros.
func peekSize(text string) (rows, cols int) {
	if !linear.Large(text) {
		if m, err := linear.ReadMatrix(text, 0); err == nil {
			return m.Dims()
		}
	}
	return 0, 0
}
