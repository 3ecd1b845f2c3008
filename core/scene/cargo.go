package scene

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"unsafe"
)

// LongText is the length from which a text is worth keeping out of JSON, which
// would scan and copy it several times while the page stood still.
const LongText = 1 << 16

// Texts points to those of the scene's texts that may be a whole file. A nil scene has none.
func (s *Scene) Texts() []*string {
	if s == nil {
		return nil
	}
	return []*string{&s.A, &s.B, &s.Data}
}

// A Carrier is a message to or from a worker that may hold whole files.
type Carrier interface {
	// Texts points to the texts that may be long, in an order that JSON keeps.
	Texts() []*string
}

// Pack writes a message as JSON followed by its long texts as they are. Each part is after its length.
func Pack(message Carrier) ([]byte, error) {
	texts := message.Texts()
	long, size := make([]string, len(texts)), 0
	for i, text := range texts {
		if len(*text) >= LongText {
			long[i], *text, size = *text, "…", size+len(*text) // Not empty, which could change a scene's kind.
			defer func() { *text = long[i] }()
		}
	}
	data, err := json.Marshal(message)
	packed := make([]byte, 0, len(data)+size+4*(1+len(long)))
	packed = append(binary.LittleEndian.AppendUint32(packed, uint32(len(data))), data...)
	for _, text := range long {
		packed = append(binary.LittleEndian.AppendUint32(packed, uint32(len(text))), text...)
	}
	return packed, err
}

// Unpack reads what [Pack] wrote. The long texts stay in packed, which must not be changed afterwards.
func Unpack(packed []byte, message Carrier) error {
	var parts [][]byte
	for len(packed) >= 4 && int64(binary.LittleEndian.Uint32(packed)) <= int64(len(packed)-4) {
		end := 4 + int(binary.LittleEndian.Uint32(packed))
		parts, packed = append(parts, packed[4:end]), packed[end:]
	}
	damaged := errors.New("a message between threads is damaged")
	if len(parts) == 0 {
		return damaged
	}
	if err := json.Unmarshal(parts[0], message); err != nil {
		return err
	}
	texts := message.Texts()
	if len(texts) != len(parts)-1 {
		return damaged
	}
	for i, part := range parts[1:] {
		if len(part) > 0 {
			*texts[i] = unsafe.String(&part[0], len(part))
		}
	}
	return nil
}
