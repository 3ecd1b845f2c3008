package draw

// A Solid is a lit mesh seen through a camera. Only a painter with WebGL draws it.
type Solid struct {
	Mesh *Mesh
	// Camera takes a vertex to the drawing, as OpenGL's clip space. It is stored by columns.
	Camera [16]float32
	Light  [3]float32
	// The mesh is coloured from Low at level 0 to High at level Levels, with a Line at each whole level.
	Low, High, Line Color
	Levels          int
}

// A Mesh is triangles that never change, so a painter may keep them for as long as it meets the same mesh.
type Mesh struct {
	// Vertices have VertexSize numbers each: a place, a normal and a level. What is above a height of 1 is cut off.
	Vertices []float32
	Corners  []uint16
}

// VertexSize is the count of numbers in a vertex.
const VertexSize = 7

func (*Solid) item() {}
