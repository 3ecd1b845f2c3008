package scene

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/say"
)

const (
	// longLink is the length past which a link is packed, if that makes it shorter.
	longLink = 1500
	// MaxLink is the length of the longest link written. Browsers and mail programs cut longer ones.
	MaxLink = 32_000
)

// ErrTooLarge says that a scene can only be kept as a file.
var ErrTooLarge error = tooLarge{}

type tooLarge struct{}

func (tooLarge) Error() string { return say.T("the scene is too large for a link: save it as a file") }

// ParseLink reads and validates the fragment of a link, with or without its #.
// People write these by hand, so + is a plus and a % that starts no escape is itself.
func ParseLink(fragment string) (Scene, error) {
	if len(fragment) > MaxUnpacked {
		return Scene{}, errLinkLimit()
	}
	given := map[string][]string{}
	for pair := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		if name, value, _ := strings.Cut(pair, "="); pair != "" {
			name = unescape(name)
			given[name] = append(given[name], unescape(value))
		}
	}
	for _, v := range given["v"] {
		if err := checkVersion(v); err != nil {
			return Scene{}, err
		}
	}
	has := func(name string) bool { return given[name] != nil }
	s := defaults(has)
	if packed := given["z"]; packed != nil {
		var err error
		if s, err = unpack(packed[0]); err != nil {
			return Scene{}, err
		}
	}
	delete(given, "v")
	delete(given, "z")
	for _, name := range slices.Sorted(maps.Keys(given)) {
		k, err := findKey(name, key.linkName)
		if err != nil {
			return Scene{}, err
		}
		if err := k.field(&s).read(given[name]); err != nil {
			return Scene{}, &Error{k.name, err}
		}
	}
	return s, s.validateRead(has)
}

// Link writes the scene as a fragment, without its #. It holds no character
// that Markdown or a mail program takes for markup or for the link's end.
func (s Scene) Link() (string, error) {
	var link []byte
	for _, k := range s.written() {
		for _, value := range k.field(&s).write() {
			if len(link)+len(value) > MaxUnpacked/8 {
				return "", ErrTooLarge
			}
			link = append(escape(append(link, k.linkName()+"="...), value), '&')
		}
	}
	if len(link) > longLink {
		packed, err := s.pack()
		if err != nil {
			return "", err
		}
		if len(packed) < len(link) {
			link = []byte("z=" + packed + "&")
		}
	}
	if len(link) > MaxLink {
		return "", ErrTooLarge
	}
	return fmt.Sprintf("%sv=%d", link, Version), nil
}

func escape(out []byte, s string) []byte {
	for _, c := range []byte(s) {
		if c|0x20 >= 'a' && c|0x20 <= 'z' || strings.IndexByte("0123456789-.,/=+:", c) >= 0 {
			out = append(out, c)
		} else {
			out = fmt.Appendf(out, "%%%02X", c)
		}
	}
	return out
}

func unescape(s string) string {
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && i+2 < len(s) {
			if v, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, i = byte(v), i+2
			}
		}
		out = append(out, c)
	}
	return strings.ToValidUTF8(string(out), "\uFFFD")
}

func (s Scene) pack() (string, error) {
	data, err := s.MarshalJSON()
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression) // The level is valid.
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return base64.RawURLEncoding.EncodeToString(packed.Bytes()), err
}

func unpack(packed string) (Scene, error) {
	r := flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed)))
	data, err := io.ReadAll(io.LimitReader(r, MaxUnpacked+1))
	switch {
	case len(data) > MaxUnpacked:
		return Scene{}, errLinkLimit()
	case err != nil:
		return Scene{}, Errorf("z", "the link is damaged: it may have been cut short when it was copied")
	}
	return ParseJSON(data)
}

func errLinkLimit() error {
	return say.Errorf("the link is past the limit of %d MB when unpacked", MaxUnpacked>>20)
}
