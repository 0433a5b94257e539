package picture

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/bep/imagemeta"
	_ "golang.org/x/image/webp" // for image.Decode

	"github.com/renao-social/renao/storage/problem"
)

const (
	maxFrames = 2000

	// maxScans bounds the passes over a progressive JPEG, each of which can take a few bytes to ask for.
	// A real one has ten, and the rest allows for their marker turning up in a video that is attached.
	maxScans = 500
)

var (
	formats = map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "gif": imagemeta.GIF, "webp": imagemeta.WebP}

	errFormat  = problem.New(problem.Invalid, "The file is not a JPEG, PNG, GIF or WebP image.")
	errDamaged = problem.New(problem.Invalid, "The image is damaged or incomplete.")
)

// inspect names an upload's format, and refuses one that would take too much to decode.
func inspect(upload []byte, maxPixels int) (imagemeta.ImageFormat, error) {
	header, name, err := image.DecodeConfig(bytes.NewReader(upload))
	format, known := formats[name]
	pixels, frames := int64(header.Width)*int64(header.Height), 1
	if format == imagemeta.GIF {
		var inFrames int64
		frames, inFrames = countFrames(upload, header)
		pixels = max(pixels, inFrames)
	}
	const animationFlags, animated = 20, 1 << 1
	switch {
	case !known:
		return 0, errFormat
	case err != nil || header.Width == 0 || header.Height == 0:
		return 0, errDamaged
	case pixels > int64(maxPixels):
		return 0, problem.New(problem.Invalid, "The image has %d pixels, counting every frame, and the limit is %d.", pixels, maxPixels)
	case frames > maxFrames:
		return 0, problem.New(problem.Invalid, "The animation has more than %d frames.", maxFrames)
	case format == imagemeta.JPEG && bytes.Count(upload, []byte("\xff\xda")) > maxScans:
		return 0, problem.New(problem.Invalid, "The JPEG has more than %d scans. Save it again.", maxScans)
	case format == imagemeta.WebP && string(upload[12:16]) == "VP8X" && upload[animationFlags]&animated != 0:
		return 0, problem.New(problem.Invalid, "An animated WebP can't be read. Upload it as a GIF.")
	}
	return format, nil
}

// countFrames takes every place in a GIF that reads as a frame's header for one. So it needs no parser,
// which a file could lead past frames that the decoder finds, and chance adds next to none.
func countFrames(upload []byte, screen image.Config) (frames int, pixels int64) {
	for i := 0; i+8 < len(upload); i++ {
		if upload[i] != ',' {
			continue
		}
		field := func(n int) int { return int(binary.LittleEndian.Uint16(upload[i+1+2*n:])) }
		if width, height := field(2), field(3); field(0)+width <= screen.Width && field(1)+height <= screen.Height {
			frames, pixels = frames+1, pixels+int64(width)*int64(height)
		}
	}
	return frames, pixels
}
