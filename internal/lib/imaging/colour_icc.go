package imaging

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

const (
	// maxTagBytes bounds a tag, each byte of which can become a float64.
	maxTagBytes = 1 << 20

	// maxCurvePoints bounds a curve, whose inverse takes quadratic time to find. The standard's limit for a lookup
	// table's curves is the same.
	maxCurvePoints = 4096
)

// conversionTags are all that the perceptual conversion from a device's colours reads.
var conversionTags = []string{"A2B0", "rXYZ", "gXYZ", "bXYZ", "rTRC", "gTRC", "bTRC", "kTRC"}

// profileTable is nil if an ICC profile is broken, or is for another kind of pixels.
func profileTable(profile []byte, channels int) *colourTable {
	checked, ok := checkProfile(profile)
	if !ok {
		return nil
	}
	parsed, err := icc.DecodeProfile(checked)
	if err != nil {
		return nil
	}
	inputs := len(parsed.Header.DataColorSpace.BlackPoint())
	grayAsRGB := channels == grayChannels && inputs == rgbChannels
	if inputs != channels && !grayAsRGB {
		return nil
	}
	const compensateBlack, clip, mapGamut, optimize = true, false, false, true
	pipeline, err := parsed.CreateTransformerToSRGB(
		icc.PerceptualRenderingIntent, compensateBlack, inputs, clip, mapGamut, optimize)
	if err != nil {
		return nil
	}
	in, out := make([]float64, 4), make([]float64, 4)
	return newColourTable(inputs, func(stored [4]float64) [3]float64 {
		copy(in, stored[:])
		pipeline.TransformGeneral(out, in)
		return [3]float64{sRGBToLinear(out[0]), sRGBToLinear(out[1]), sRGBToLinear(out[2])}
	})
}

// checkProfile returns a profile that lists only its conversionTags, if those are within bounds. The library
// allocates whatever a profile's counts ask for, so it must see no count that was not checked.
func checkProfile(profile []byte) (_ io.Reader, ok bool) {
	const headerBytes, tableStart, entryBytes = 128, 132, 12
	if len(profile) < tableStart || len(profile) > maxMetadataBytes {
		return nil, false
	}
	tableEnd := tableStart + entryBytes*uint32At(profile, headerBytes)
	if tableEnd > int64(len(profile)) {
		return nil, false
	}
	var kept []byte
	for entry := range slices.Chunk(profile[tableStart:tableEnd], entryBytes) {
		name := string(entry[:4])
		if !slices.Contains(conversionTags, name) {
			continue
		}
		start := uint32At(entry, 4)
		end := start + uint32At(entry, 8)
		repeated := len(kept) == entryBytes*len(conversionTags)
		if repeated || start < tableEnd || end > int64(len(profile)) || !isBoundedTag(name, profile[start:end]) {
			return nil, false
		}
		kept = append(kept, entry...)
	}
	head := slices.Concat(profile[:headerBytes], bigEndian(len(kept)/entryBytes), kept)
	return io.MultiReader(bytes.NewReader(head), bytes.NewReader(profile[len(head):])), true
}

func isBoundedTag(name string, tag []byte) bool {
	if len(tag) < 12 || len(tag) > maxTagBytes {
		return false
	}
	// Every occurrence of a curve's signature counts as a curve, so those nested in other tags need no parser.
	signature := []byte("curv")
	for _, curve, found := bytes.Cut(tag, signature); found; _, curve, found = bytes.Cut(curve, signature) {
		if len(curve) >= 8 && uint32At(curve, 4) > maxCurvePoints {
			return false
		}
	}
	kind := string(tag[:4])
	if name != "A2B0" {
		return kind == "XYZ " || kind == "curv" || kind == "para"
	}
	if inputs, outputs := tag[8], tag[9]; inputs > cmykChannels || outputs != 3 {
		return false
	}
	switch kind {
	case "mft1":
		return true
	case "mft2":
		const inputPoints, outputPoints = 48, 50
		return len(tag) >= outputPoints+2 &&
			binary.BigEndian.Uint16(tag[inputPoints:]) <= maxCurvePoints &&
			binary.BigEndian.Uint16(tag[outputPoints:]) <= maxCurvePoints
	case "mAB ": // a grid whose values have no bytes could claim any size
		const gridOffset, valueBytes = 24, 16
		if len(tag) < gridOffset+4 {
			return false
		}
		grid := uint32At(tag, gridOffset)
		return grid == 0 || grid+valueBytes < int64(len(tag)) && tag[grid+valueBytes] > 0
	}
	return false
}

func uint32At(data []byte, offset int) int64 {
	return int64(binary.BigEndian.Uint32(data[offset:]))
}
