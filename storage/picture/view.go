package picture

import (
	"image"
	"image/color"
)

// A view shows an image in another way without copying its pixels, which may be hundreds of megabytes.

// upright returns an image as its EXIF orientation says to show it.
func upright(pixels image.Image, orientation uint16) image.Image {
	if orientation < 2 || orientation > 8 {
		return pixels
	}
	o := orientation
	return turned{stored: pixels, transposed: o >= 5, flipX: o == 2 || o == 3 || o == 7 || o == 8, flipY: o == 3 || o == 4 || o == 6 || o == 7}
}

// turned is a view. The flips are along the stored image's axes.
type turned struct {
	stored                   image.Image
	transposed, flipX, flipY bool
}

func (turned) ColorModel() color.Model { return color.NRGBAModel }

func (t turned) Bounds() image.Rectangle {
	size := t.stored.Bounds().Size()
	if t.transposed {
		size.X, size.Y = size.Y, size.X
	}
	return image.Rectangle{Max: size}
}

func (t turned) At(x, y int) color.Color {
	bounds := t.stored.Bounds()
	if t.transposed {
		x, y = y, x
	}
	if t.flipX {
		x = bounds.Dx() - 1 - x
	}
	if t.flipY {
		y = bounds.Dy() - 1 - y
	}
	return t.stored.At(bounds.Min.X+x, bounds.Min.Y+y)
}

// onCanvas returns a GIF's frame on its canvas, which is transparent around it.
func onCanvas(frame *image.Paletted, size image.Rectangle) image.Image {
	if frame.Rect == size {
		return frame
	}
	return canvas{frame, size}
}

type canvas struct {
	frame *image.Paletted
	size  image.Rectangle
}

func (canvas) ColorModel() color.Model   { return color.NRGBAModel }
func (c canvas) Bounds() image.Rectangle { return c.size }

func (c canvas) At(x, y int) color.Color {
	if image.Pt(x, y).In(c.frame.Rect) {
		return c.frame.At(x, y)
	}
	return color.Transparent
}
