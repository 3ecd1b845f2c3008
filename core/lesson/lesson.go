// Package lesson holds the examples, the lessons and the exercises.
package lesson

// A Listing names one of the built-in lessons.
type Listing struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// List returns the built-in lessons in their order, with titles in the current language.
func List() []Listing { return nil }
