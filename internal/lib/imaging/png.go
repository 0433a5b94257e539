package imaging

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/hex"
	"io"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// cutPNGChunk splits off the first chunk, if all of it is there.
func cutPNGChunk(chunks []byte) (kind string, data, rest []byte, ok bool) {
	const header, checksum = 8, 4
	if len(chunks) < header+checksum {
		return "", nil, chunks, false
	}
	end := header + int64(binary.BigEndian.Uint32(chunks))
	if end+checksum > int64(len(chunks)) {
		return "", nil, chunks, false
	}
	return string(chunks[4:header]), chunks[header:end], chunks[end+checksum:], true
}

// pngMetadata reads the chunks on both sides of the pixels. It inflates only the last of each kind.
func pngMetadata(upload []byte) (found metadata) {
	var profile []byte
	var xmp, hexEXIF pngText
	sRGB := false
	kind, data, rest, ok := cutPNGChunk(upload[len(pngSignature):])
	for ; ok && kind != "IEND"; kind, data, rest, ok = cutPNGChunk(rest) {
		switch kind {
		case "eXIf":
			found.exif = data
		case "cICP":
			found.codePoints = data
		case "iCCP":
			_, profile, _ = bytes.Cut(data, []byte{0, 0}) // after its name and its method of compression
		case "sRGB":
			sRGB = true
		case "gAMA":
			found.gamma = data
		case "cHRM":
			found.chromaticities = data
		case "tEXt", "zTXt", "iTXt":
			keyword, value, _ := bytes.Cut(data, []byte{0})
			switch string(keyword) {
			case "XML:com.adobe.xmp":
				xmp = pngText{kind, value}
			case "Raw profile type exif", "Raw profile type APP1":
				hexEXIF = pngText{kind, value}
			}
		}
	}
	if sRGB {
		found.gamma, found.chromaticities = nil, nil
	}
	if found.exif == nil {
		found.exif = decodeRawProfile(hexEXIF.text())
	}
	found.icc = inflate(profile, maxMetadataBytes)
	found.xmp = xmp.text()
	return found
}

// pngText is a text chunk, without its keyword.
type pngText struct {
	kind  string
	value []byte
}

func (t pngText) text() []byte {
	const maxTextBytes = 1 << 20
	if len(t.value) < 2 {
		return nil
	}
	switch t.kind {
	case "zTXt":
		return inflate(t.value[1:], maxTextBytes)
	case "iTXt":
		fields := bytes.SplitN(t.value[2:], []byte{0}, 3) // a language, a translated keyword and the text
		text := fields[len(fields)-1]
		if compressed := t.value[0] != 0; compressed {
			return inflate(text, maxTextBytes)
		}
		return text
	}
	return t.value[:min(len(t.value), maxTextBytes)]
}

// decodeRawProfile reads the form that EXIF had before PNG gave it a chunk, which ImageMagick and GIMP still write:
// an empty line, a name, a length, and lines of hexadecimal.
func decodeRawProfile(text []byte) []byte {
	lines := bytes.SplitN(text, []byte("\n"), 4)
	digits := bytes.ReplaceAll(lines[len(lines)-1], []byte("\n"), nil)
	exif, _ := hex.AppendDecode(nil, digits)
	return exif
}

// inflate returns as much as it can read, up to a limit.
func inflate(compressed []byte, maxBytes int64) []byte {
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil
	}
	inflated, _ := io.ReadAll(io.LimitReader(reader, maxBytes))
	return inflated
}
