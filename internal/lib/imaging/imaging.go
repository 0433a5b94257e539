// Package imaging turns an upload into files that are safe to serve. They are re-encoded from the pixels, so
// nothing else in the upload survives: no location, no comment, no profile, no file appended to it.
package imaging

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/bep/imagemeta"
	"github.com/disintegration/imaging"
)

const (
	thumbnailSide = 400
	jpegQuality   = 88
)

// File describes an encoded image.
type File struct {
	ContentType, Extension string
	Width, Height          int
}

// Clean writes an upload upright and in sRGB, and a still of it that fits a square of 400 pixels. A GIF stays a
// GIF. A still that was compressed with loss and is opaque becomes a JPEG, and the rest a PNG.
func Clean(upload []byte, info Info, toFull, toThumbnail io.Writer) (full, thumbnail File, err error) {
	if info.format == imagemeta.GIF {
		return cleanGIF(upload, toFull, toThumbnail)
	}
	if info.format == imagemeta.WebP && isAnimatedWebP(upload) {
		return cleanAnimatedWebP(upload, info, toFull, toThumbnail)
	}
	// This comes first, so that the metadata and the pixels are not in memory together.
	found := readMetadata(upload, info.format)
	orientation := found.orientation()
	colours := found.colourTable(info.channels)

	pixels, lossy, err := decode(upload, info.format)
	if err != nil {
		return full, thumbnail, errDamaged
	}
	if info.channels == cmykChannels { // shrinking would turn the inks into RGB without their profile
		pixels = colours.convert(pixels)
		colours = nil
	}
	full, err = encode(toFull, upright(colours.convert(pixels), orientation), lossy)
	if err != nil {
		return full, thumbnail, err
	}
	thumbnail, err = encode(toThumbnail, upright(colours.convert(shrink(pixels)), orientation), lossy)
	return full, thumbnail, err
}

func decode(upload []byte, format imagemeta.ImageFormat) (pixels image.Image, lossy bool, err error) {
	if format == imagemeta.JPEG {
		pixels, err = decodeJPEG(upload)
		return pixels, true, err
	}
	pixels, _, err = image.Decode(bytes.NewReader(upload))
	if format == imagemeta.WebP {
		lossy = widenRange(pixels)
	}
	return pixels, lossy, err
}

func shrink(pixels image.Image) image.Image {
	width, height := pixels.Bounds().Dx(), pixels.Bounds().Dy()
	longest := max(width, height, thumbnailSide)
	scale := func(side int) int { return max(1, side*thumbnailSide/longest) }
	return imaging.Resize(pixels, scale(width), scale(height), imaging.CatmullRom)
}

func encode(to io.Writer, pixels image.Image, lossy bool) (File, error) {
	size := pixels.Bounds().Size()
	if lossy {
		return File{"image/jpeg", ".jpg", size.X, size.Y}, jpeg.Encode(to, pixels, &jpeg.Options{Quality: jpegQuality})
	}
	return File{"image/png", ".png", size.X, size.Y}, png.Encode(to, pixels)
}
