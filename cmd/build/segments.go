package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// mergeData rewrites a module's data as one segment. Go's linker leaves out every run of zeros, which makes
// up to 100,000 segments; their addresses compress far worse than the zeros would, and are slower to load.
func mergeData(wasm []byte) ([]byte, error) {
	const headerSize, dataSection, constant, end = 8, 11, 0x41, 0x0b
	for r := (reader{wasm[headerSize:]}); len(r.rest) > 0; {
		before := wasm[:len(wasm)-len(r.rest)]
		id := r.number()
		section := reader{r.take(r.number())}
		if id != dataSection {
			continue
		}
		var memory []byte
		for range section.number() {
			mode, opening, address, closing := section.number(), section.number(), section.number(), section.number()
			if mode != 0 || opening != constant || closing != end {
				return nil, errors.New("the wasm's data is not as Go's linker writes it")
			}
			data := section.take(section.number())
			memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
			copy(memory[address:], data)
		}
		merged := appendSized([]byte{1, 0, constant, 0, end}, memory) // One segment, at address 0.
		return append(appendSized(append(slices.Clip(before), dataSection), merged), r.rest...), nil
	}
	return nil, errors.New("the wasm has no data")
}

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

// A reader reads a module that the toolchain has just written, and so trusts its sizes.
type reader struct{ rest []byte }

func (r *reader) take(n int) (data []byte) {
	data, r.rest = r.rest[:n], r.rest[n:]
	return data
}

func (r *reader) number() int {
	v, n := binary.Uvarint(r.rest)
	r.take(n)
	return int(v)
}
