package imaging_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// uprightCorners is what the samples look like in each orientation, from 1 to 8.
var uprightCorners = []string{
	"red green blue white", "green red white blue", "white blue green red", "blue white red green",
	"red blue green white", "blue red white green", "white green blue red", "green white red blue",
}

func plainPNG(t testing.TB) []byte {
	pixels, _, err := image.Decode(bytes.NewReader(sample(t, "lossless.webp")))
	require.NoError(t, err)
	return encodePNG(t, pixels)
}

func requireCorners(t *testing.T, want string, upload []byte, name string) {
	full, thumbnail, err := clean(upload, maxPixels)
	require.NoError(t, err, name)
	require.Equal(t, []string{want, want}, []string{corners(t, full), corners(t, thumbnail)}, name)
}

func TestOrientationIsHonouredWhereverAFormatCarriesEXIF(t *testing.T) {
	photo, drawing, pixels := baselineJPEG(t), plainPNG(t), webpPixels(t, "lossless.webp")
	beforeEnd := len(drawing) - 12
	carriers := map[string]func(block string) []byte{
		"JPEG": func(b string) []byte { return jpegWith(photo, jpegSegment(0xe1, "Exif\x00\x00"+b)) },
		"JPEG, after XMP and padding": func(b string) []byte {
			return jpegWith(photo, jpegSegment(0xe1, "http://ns.adobe.com/xap/1.0/\x00<x tiff:Orientation='3'/>"), []byte{0xff}, jpegSegment(0xe1, "Exif\x00\x00"+b))
		},
		"PNG, before the pixels": func(b string) []byte { return pngWith(drawing, pngChunk("eXIf", b)) },
		"PNG, after the pixels": func(b string) []byte {
			return slices.Concat(drawing[:beforeEnd], pngChunk("eXIf", b), drawing[beforeEnd:])
		},
		"PNG, with a prefix": func(b string) []byte { return pngWith(drawing, pngChunk("eXIf", "Exif\x00\x00"+b)) },
		"PNG, as text": func(b string) []byte {
			text := fmt.Appendf(nil, "\nexif\n%8d\n%x\n%x\n", len(b)+6, "Exif\x00\x00", b)
			return pngWith(drawing, pngChunk("zTXt", "Raw profile type exif\x00\x00"+deflate(text)))
		},
		"WebP": func(b string) []byte { return webpFile(0x08, 64, 32, pixels, webpChunk("EXIF", []byte(b))) },
		"WebP, with a prefix": func(b string) []byte {
			return webpFile(0x08, 64, 32, pixels, webpChunk("EXIF", []byte("Exif\x00\x00"+b)))
		},
		"animated WebP": func(b string) []byte {
			return animatedWebP(64, 32, webpFrame(image.Rect(0, 0, 64, 32), 100, 0, pixels), webpChunk("EXIF", []byte(b)))
		},
	}
	for name, carry := range carriers {
		for i, want := range uprightCorners {
			for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
				requireCorners(t, want, carry(exif(order, false, i+1)), fmt.Sprint(name, ", ", order, ", ", i+1))
			}
		}
		requireCorners(t, uprightCorners[5], carry(exif(binary.BigEndian, true, 6)), name+", in four bytes")
	}
}

func TestOrientationIsReadFromXMPWhereThereIsNoEXIF(t *testing.T) {
	const element, attribute = "<tiff:Orientation>6</tiff:Orientation>", `<rdf:Description tiff:Orientation="6"/>`
	for name, upload := range map[string][]byte{
		"JPEG":            jpegWith(baselineJPEG(t), jpegSegment(0xe1, "http://ns.adobe.com/xap/1.0/\x00"+attribute)),
		"PNG":             pngWith(plainPNG(t), pngChunk("iTXt", "XML:com.adobe.xmp\x00\x00\x00\x00\x00"+element)),
		"PNG, compressed": pngWith(plainPNG(t), pngChunk("iTXt", "XML:com.adobe.xmp\x00\x01\x00\x00\x00"+deflate([]byte(element)))),
		"WebP":            webpFile(0x04, 64, 32, webpPixels(t, "lossy.webp"), webpChunk("XMP ", []byte(attribute))),
	} {
		requireCorners(t, uprightCorners[5], upload, name)
	}
}
