package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"io"
	"iter"
	"runtime"
	"strings"
)

// The second bytes of a JPEG's markers.
const (
	markerBaseline     = 0xc0
	markerExtended     = 0xc1
	markerProgressive  = 0xc2
	markerFirstRestart = 0xd0
	markerLastRestart  = 0xd7
	markerStart        = 0xd8
	markerEnd          = 0xd9
	markerScan         = 0xda
	markerApp1         = 0xe1
	markerApp2         = 0xe2
)

type segment struct {
	marker byte
	data   []byte

	// next is the offset of the next marker, or the file's length. For a scan it is after the compressed data.
	next int
}

// segments yields the segments of a JPEG's first image. The last is the end marker, if there is one.
func segments(upload []byte) iter.Seq[segment] {
	return func(yield func(segment) bool) {
		for at := nextMarker(upload, 2); at < len(upload); {
			marker, rest := upload[at+1], upload[at+2:]
			if marker == markerEnd {
				yield(segment{marker: marker, next: at + 2})
				return
			}
			if marker == markerStart || len(rest) < 2 {
				return
			}
			length := int(binary.BigEndian.Uint16(rest))
			if length < 2 || length > len(rest) {
				return
			}
			at = nextMarker(upload, at+2+length)
			if !yield(segment{marker, rest[2:length], at}) {
				return
			}
		}
	}
}

// nextMarker passes over compressed data, with its escaped bytes and restart markers, and over padding.
func nextMarker(upload []byte, from int) int {
	for at := from; at+1 < len(upload); at++ {
		if upload[at] != 0xff {
			continue
		}
		second := upload[at+1]
		isRestart := second >= markerFirstRestart && second <= markerLastRestart
		if second != 0 && second != 0xff && !isRestart {
			return at
		}
	}
	return len(upload)
}

func jpegMetadata(upload []byte) (found metadata) {
	var profileParts [256][]byte // a profile is split over numbered segments, which may come in any order
	for s := range segments(upload) {
		if s.marker == markerScan {
			break
		}
		if s.marker == markerApp1 && found.exif == nil && bytes.HasPrefix(s.data, exifPrefix) {
			found.exif = s.data
		}
		if s.marker == markerApp1 && bytes.HasPrefix(s.data, []byte("http://ns.adobe.com/xap/1.0/\x00")) {
			found.xmp = s.data
		}
		part, isProfile := bytes.CutPrefix(s.data, []byte("ICC_PROFILE\x00"))
		if isProfile && s.marker == markerApp2 && len(part) > 2 {
			profileParts[part[0]] = part[2:]
		}
	}
	size := 0
	for _, part := range profileParts {
		size += len(part)
	}
	if size <= maxMetadataBytes {
		found.icc = bytes.Join(profileParts[:], nil)
	}
	return found
}

// imageEnd returns the offset at which a JPEG's image is over: after its end marker, or else after the scan that
// completes it. It is 0 if scans are missing, which the decoder would take for a blurred or colourless image.
func imageEnd(upload []byte) int {
	const allCoefficients = ^uint64(0)
	missing := map[byte]uint64{} // for each component, a bit for each coefficient that lacks its last bit
	progressive := false
	for s := range segments(upload) {
		switch s.marker {
		case markerEnd:
			return s.next
		case markerBaseline, markerExtended, markerProgressive:
			const firstComponent, componentBytes = 6, 3
			progressive = s.marker == markerProgressive
			for at := firstComponent; at < len(s.data); at += componentBytes {
				missing[s.data[at]] = allCoefficients
			}
		case markerScan:
			if len(s.data) < 6 {
				return 0
			}
			components, selection := s.data[1:len(s.data)-3], s.data[len(s.data)-3:]
			completed := allCoefficients
			if progressive {
				first, last, bitsLeft := selection[0], selection[1], selection[2]&0xf
				if bitsLeft > 0 {
					continue
				}
				completed = allCoefficients << first & (allCoefficients >> (63 - last))
			}
			for at := 0; at < len(components); at += 2 {
				id := components[at]
				missing[id] &^= completed
				if missing[id] == 0 {
					delete(missing, id)
				}
			}
			if len(missing) == 0 {
				return s.next
			}
		}
	}
	return 0
}

// decodeJPEG does not need the end marker, which some cameras leave out. The decoder still fails on a scan that is
// short of data.
func decodeJPEG(upload []byte) (image.Image, error) {
	decodeUpTo := func(end int) (image.Image, error) {
		return jpeg.Decode(io.MultiReader(bytes.NewReader(upload[:end]), strings.NewReader("\xff\xd9")))
	}
	end := imageEnd(upload)
	beforeZeros := len(bytes.TrimRight(upload, "\x00")) + 1 // one may belong to an escaped byte
	if end < len(upload) || end <= beforeZeros {
		return decodeUpTo(end)
	}

	// The file ends in zeros. They may be padding, or a flat area, or the room left for a download that never
	// finished, which decodes as well as a flat area does. But only a flat area needs the very last of them.
	if pixels, err := decodeUpTo(beforeZeros); err == nil {
		return pixels, nil
	}
	runtime.GC() // the upload was admitted with memory for one attempt
	if _, err := decodeUpTo(end - 1); err == nil {
		return nil, io.ErrUnexpectedEOF
	}
	runtime.GC()
	return decodeUpTo(end)
}
