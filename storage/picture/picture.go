// Package picture turns an upload into files that are safe to serve. They are encoded anew from the
// pixels, so nothing else in the upload survives: no location, no comment, no second file behind it.
package picture

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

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

// Clean writes an upload upright, and a still of it that fits a square of 400 pixels. A GIF stays a
// GIF. Whatever else was compressed with loss and is opaque becomes a JPEG, and the rest a PNG.
func Clean(upload []byte, info Info, toFull, toThumbnail io.Writer) (full, thumbnail File, err error) {
	if info.format == imagemeta.GIF {
		return cleanAnimation(upload, toFull, toThumbnail)
	}
	pixels, _, err := image.Decode(bytes.NewReader(upload))
	if err != nil {
		return full, thumbnail, errDamaged
	}
	lossy := info.format == imagemeta.JPEG
	if info.format == imagemeta.WebP {
		lossy = widenRange(pixels)
	}
	turn := orientation(upload, info.format)
	if full, err = encode(toFull, upright(pixels, turn), lossy); err == nil {
		thumbnail, err = encode(toThumbnail, upright(shrink(pixels), turn), lossy)
	}
	return full, thumbnail, err
}

func cleanAnimation(upload []byte, toFull, toThumbnail io.Writer) (full, thumbnail File, err error) {
	animation, err := gif.DecodeAll(bytes.NewReader(upload))
	if err != nil {
		return full, thumbnail, errDamaged
	}
	err = gif.EncodeAll(toFull, animation)
	if _, unwritable := errors.AsType[*fs.PathError](err); unwritable {
		return full, thumbnail, err
	} else if err != nil {
		return full, thumbnail, errDamaged
	}
	size := image.Rect(0, 0, animation.Config.Width, animation.Config.Height)
	thumbnail, err = encode(toThumbnail, shrink(onCanvas(animation.Image[0], size)), false)
	return File{"image/gif", ".gif", size.Dx(), size.Dy()}, thumbnail, err
}

func shrink(pixels image.Image) image.Image {
	width, height := pixels.Bounds().Dx(), pixels.Bounds().Dy()
	longest := max(width, height, thumbnailSide)
	return imaging.Resize(pixels, max(1, width*thumbnailSide/longest), max(1, height*thumbnailSide/longest), imaging.CatmullRom)
}

func encode(to io.Writer, pixels image.Image, lossy bool) (File, error) {
	size := pixels.Bounds().Size()
	if lossy {
		return File{"image/jpeg", ".jpg", size.X, size.Y}, jpeg.Encode(to, pixels, &jpeg.Options{Quality: jpegQuality})
	}
	return File{"image/png", ".png", size.X, size.Y}, png.Encode(to, pixels)
}

// orientation is 0 where the metadata is missing or broken, as it is to a viewer.
func orientation(upload []byte, format imagemeta.ImageFormat) (found uint16) {
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(upload), ImageFormat: format, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Namespace == "IFD0" && tag.Tag == "Orientation" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			found, _ = tag.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return found
}

// widenRange mends a lossy WebP, and reports whether it is one without transparency. Its samples run
// from 16 to 235 or 240, and Go takes them to run from 0 to 255, which would turn white grey.
func widenRange(pixels image.Image) bool {
	planes, opaque := pixels.(*image.YCbCr)
	if withAlpha, ok := pixels.(*image.NYCbCrA); ok {
		planes = &withAlpha.YCbCr
	}
	if planes == nil {
		return false
	}
	widen := func(plane []byte, zero, span, newZero float32) {
		for i, sample := range plane {
			plane[i] = byte(min(max((float32(sample)-zero)*255/span+newZero+0.5, 0), 255))
		}
	}
	widen(planes.Y, 16, 219, 0)
	widen(planes.Cb, 128, 224, 128)
	widen(planes.Cr, 128, 224, 128)
	return opaque
}
