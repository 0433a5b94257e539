package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/bep/imagemeta"

	"github.com/renao-social/renao/internal/lib/problem"
)

const (
	maxFrames = 2000

	// maxSide is the longest that a JPEG or a GIF can have. Scaling takes memory for each pixel of a side.
	maxSide = 65_535

	// maxScans bounds the passes over a progressive JPEG, since a few bytes are enough to ask for one.
	// A real image has ten. The rest allows for the marker occurring by chance in an attached video.
	maxScans = 500
)

var (
	formats = map[string]imagemeta.ImageFormat{
		"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "gif": imagemeta.GIF, "webp": imagemeta.WebP,
	}

	errFormat  = problem.New(problem.Invalid.Because("IMAGE_FORMAT"), "The file is not a JPEG, PNG, GIF or WebP image.")
	errDamaged = problem.New(problem.Invalid.Because("IMAGE_DAMAGED"), "The image is damaged or incomplete.")
	errHEIC    = problem.New(problem.Invalid.Because("IMAGE_HEIC"), "The file is a HEIC image, which can't be read. "+
		"Upload a JPEG: export the photo as one, or have the camera take them. "+
		"On an iPhone that is Settings > Camera > Formats > Most Compatible.")
)

// Info is what an upload's header says.
type Info struct {
	format   imagemeta.ImageFormat
	bounds   image.Rectangle
	channels int

	// MemoryBytes is the most that Clean will hold, with the upload itself.
	MemoryBytes int64
}

// Inspect refuses an upload that is no image, or has too many pixels to decode.
func Inspect(upload []byte, maxPixels int) (Info, error) {
	header, name, err := image.DecodeConfig(bytes.NewReader(upload))
	format, known := formats[name]
	frames := 1
	pixels := int64(header.Width) * int64(header.Height)
	bounds := image.Rect(0, 0, header.Width, header.Height)
	if format == imagemeta.GIF {
		var inFrames int64
		frames, inFrames = countGIFFrames(upload, header)
		pixels = max(pixels, inFrames)
	}
	if format == imagemeta.WebP && err == nil && isAnimatedWebP(upload) {
		frames, pixels = countWebPFrames(upload, bounds)
	}
	switch {
	case !known && isHEIC(upload):
		err = errHEIC
	case !known:
		err = errFormat
	case err != nil || header.Width == 0 || header.Height == 0 || frames == 0:
		err = errDamaged
	case pixels > int64(maxPixels):
		err = problem.New(problem.Invalid.Because("IMAGE_TOO_LARGE"),
			"The image has %d pixels, counting every frame, and the limit is %d.", pixels, maxPixels)
	case max(header.Width, header.Height) > maxSide:
		err = problem.New(problem.Invalid.Because("IMAGE_TOO_LARGE"),
			"The image is %d × %d pixels, and a side may have at most %d.", header.Width, header.Height, maxSide)
	case frames > maxFrames:
		err = problem.New(problem.Invalid.Because("IMAGE_TOO_LARGE"),
			"The animation has more than %d frames.", maxFrames)
	case format == imagemeta.JPEG && bytes.Count(upload, []byte("\xff\xda")) > maxScans:
		err = problem.New(problem.Invalid.Because("IMAGE_TOO_LARGE"),
			"The JPEG has more than %d scans. Save it again.", maxScans)
	}
	if err != nil {
		return Info{}, err
	}
	channels := countChannels(upload, format, header)
	return Info{format, bounds, channels, memoryBytes(upload, format, header, frames, pixels)}, nil
}

// isHEIC looks for HEVC among the brands that open the file. AVIF and videos have the same container.
func isHEIC(upload []byte) bool {
	const brandsStart, maxBoxBytes = 8, 256
	if len(upload) < brandsStart || string(upload[4:brandsStart]) != "ftyp" {
		return false
	}
	boxEnd := max(brandsStart, min(uint32At(upload, 0), int64(len(upload)), maxBoxBytes))
	for brand := range slices.Chunk(upload[brandsStart:boxEnd], 4) {
		switch string(brand) {
		case "heic", "heix", "heim", "heis", "hevc", "hevx", "hevm", "hevs":
			return true
		}
	}
	return false
}

func countChannels(upload []byte, format imagemeta.ImageFormat, header image.Config) int {
	const pngColourType, hasColour = 25, 1 << 1 // Go reports gray with alpha as RGBA
	switch {
	case header.ColorModel == color.CMYKModel:
		return cmykChannels
	case header.ColorModel == color.GrayModel, format == imagemeta.PNG && upload[pngColourType]&hasColour == 0:
		return grayChannels
	}
	return rgbChannels
}

// countWebPFrames counts the first frame as the whole canvas, since Clean writes it at that size.
func countWebPFrames(upload []byte, canvas image.Rectangle) (count int, pixels int64) {
	frames, _ := webpFrames(upload, canvas)
	for i, f := range frames {
		if i == 0 {
			f.area = canvas
		}
		pixels += int64(f.area.Dx()) * int64(f.area.Dy())
	}
	return len(frames), pixels
}

// countGIFFrames counts every byte sequence in a GIF that looks like a frame's header. A crafted file could make a
// parser miss frames that the decoder finds, whereas chance matches are rare.
func countGIFFrames(upload []byte, screen image.Config) (frames int, pixels int64) {
	for i := 0; i+8 < len(upload); i++ {
		if upload[i] != ',' {
			continue
		}
		field := func(n int) int { return int(binary.LittleEndian.Uint16(upload[i+1+2*n:])) }
		left, top, width, height := field(0), field(1), field(2), field(3)
		if left+width <= screen.Width && top+height <= screen.Height {
			frames++
			pixels += int64(width) * int64(height)
		}
	}
	return frames, pixels
}
