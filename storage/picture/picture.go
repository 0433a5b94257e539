// Package picture turns an upload into files that are safe to serve. They are encoded anew from the
// pixels, so nothing else in the upload survives: no location, no comment, no second file behind it.
package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"

	"github.com/bep/imagemeta"
	"github.com/disintegration/imaging"
)

const (
	thumbnailSide = 400
	jpegQuality   = 88
)

// File is an encoded image.
type File struct {
	Bytes                  []byte
	ContentType, Extension string
	Width, Height          int
}

// Clean returns an upload upright, and a still of it that fits a square of 400 pixels. A GIF stays a
// GIF. Whatever else was compressed with loss and is opaque becomes a JPEG, and the rest a PNG.
func Clean(upload []byte, maxPixels int) (full, thumbnail File, err error) {
	format, err := inspect(upload, maxPixels)
	if err != nil {
		return full, thumbnail, err
	}
	if format == imagemeta.GIF {
		return cleanAnimation(upload)
	}
	pixels, _, err := image.Decode(bytes.NewReader(upload))
	if err != nil {
		return full, thumbnail, errDamaged
	}
	lossy := format == imagemeta.JPEG
	if format == imagemeta.WebP {
		lossy = widenRange(pixels)
	}
	pixels = upright(pixels, orientation(upload, format))
	full, err = encode(pixels, lossy)
	thumbnail, failed := encode(shrink(pixels), lossy)
	return full, thumbnail, cmp.Or(err, failed)
}

func cleanAnimation(upload []byte) (full, thumbnail File, err error) {
	animation, err := gif.DecodeAll(bytes.NewReader(upload))
	if err != nil {
		return full, thumbnail, errDamaged
	}
	var file bytes.Buffer
	if gif.EncodeAll(&file, animation) != nil {
		return full, thumbnail, errDamaged
	}
	first := image.NewNRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	draw.Draw(first, first.Rect, animation.Image[0], image.Point{}, draw.Src)
	thumbnail, err = encode(shrink(first), false)
	return File{file.Bytes(), "image/gif", ".gif", first.Rect.Dx(), first.Rect.Dy()}, thumbnail, err
}

func shrink(pixels image.Image) image.Image {
	width, height := pixels.Bounds().Dx(), pixels.Bounds().Dy()
	longest := max(width, height, thumbnailSide)
	return imaging.Resize(pixels, max(1, width*thumbnailSide/longest), max(1, height*thumbnailSide/longest), imaging.CatmullRom)
}

func encode(pixels image.Image, lossy bool) (File, error) {
	var file bytes.Buffer
	size := pixels.Bounds().Size()
	if lossy {
		err := jpeg.Encode(&file, pixels, &jpeg.Options{Quality: jpegQuality})
		return File{file.Bytes(), "image/jpeg", ".jpg", size.X, size.Y}, err
	}
	err := png.Encode(&file, pixels)
	return File{file.Bytes(), "image/png", ".png", size.X, size.Y}, err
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

var turns = map[uint16]func(image.Image) *image.NRGBA{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
	5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

func upright(pixels image.Image, orientation uint16) image.Image {
	if turn, needed := turns[orientation]; needed {
		return turn(pixels)
	}
	return pixels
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
