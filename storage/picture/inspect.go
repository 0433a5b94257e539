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

	// maxSide is the longest that a JPEG or a GIF can have. Scaling takes memory for each pixel of a side.
	maxSide = 65_535

	// maxScans bounds the passes over a progressive JPEG, each of which can take a few bytes to ask for.
	// A real one has ten, and the rest allows for their marker turning up in a video that is attached.
	maxScans = 500
)

var (
	formats = map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "gif": imagemeta.GIF, "webp": imagemeta.WebP}

	errFormat  = problem.New(problem.Invalid, "The file is not a JPEG, PNG, GIF or WebP image.")
	errDamaged = problem.New(problem.Invalid, "The image is damaged or incomplete.")
)

// Info is what an upload's header says.
type Info struct {
	format imagemeta.ImageFormat

	// MemoryBytes is the most that Clean will hold, with the upload itself.
	MemoryBytes int64
}

// Inspect refuses an upload that is no image, or has too many pixels to decode.
func Inspect(upload []byte, maxPixels int) (Info, error) {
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
		err = errFormat
	case err != nil || header.Width == 0 || header.Height == 0:
		err = errDamaged
	case pixels > int64(maxPixels):
		err = problem.New(problem.Invalid, "The image has %d pixels, counting every frame, and the limit is %d.", pixels, maxPixels)
	case max(header.Width, header.Height) > maxSide:
		err = problem.New(problem.Invalid, "The image is %d × %d pixels, and a side may have at most %d.", header.Width, header.Height, maxSide)
	case frames > maxFrames:
		err = problem.New(problem.Invalid, "The animation has more than %d frames.", maxFrames)
	case format == imagemeta.JPEG && bytes.Count(upload, []byte("\xff\xda")) > maxScans:
		err = problem.New(problem.Invalid, "The JPEG has more than %d scans. Save it again.", maxScans)
	case format == imagemeta.WebP && string(upload[12:16]) == "VP8X" && upload[animationFlags]&animated != 0:
		err = problem.New(problem.Invalid, "An animated WebP can't be read. Upload it as a GIF.")
	}
	if err != nil {
		return Info{}, err
	}
	return Info{format, memoryBytes(upload, format, header, frames, pixels)}, nil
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
