package imaging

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
	return oriented{pixels, transformOf(orientation)}
}

// uprightArea returns where a part of an image is, once the image is upright.
func uprightArea(area, whole image.Rectangle, orientation uint16) image.Rectangle {
	t := transformOf(orientation)
	if t.flipX {
		area.Min.X, area.Max.X = whole.Dx()-area.Max.X, whole.Dx()-area.Min.X
	}
	if t.flipY {
		area.Min.Y, area.Max.Y = whole.Dy()-area.Max.Y, whole.Dy()-area.Min.Y
	}
	if t.transposed {
		return image.Rect(area.Min.Y, area.Min.X, area.Max.Y, area.Max.X)
	}
	return area
}

// A transform is what an EXIF orientation asks for. Its flips are along the stored image's axes.
type transform struct{ transposed, flipX, flipY bool }

func transformOf(orientation uint16) transform {
	return transform{
		transposed: orientation >= 5 && orientation <= 8,
		flipX:      orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8,
		flipY:      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7,
	}
}

type oriented struct {
	stored image.Image
	transform
}

func (oriented) ColorModel() color.Model { return color.NRGBAModel }
func (t oriented) Opaque() bool          { return isOpaque(t.stored) }

func (t oriented) Bounds() image.Rectangle {
	size := t.stored.Bounds().Size()
	if t.transposed {
		size.X, size.Y = size.Y, size.X
	}
	return image.Rectangle{Max: size}
}

func (t oriented) At(x, y int) color.Color {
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

// onCanvas returns a frame in its area of a canvas, which is transparent around it.
func onCanvas(pixels image.Image, area, size image.Rectangle) image.Image {
	if area == size {
		return pixels
	}
	return canvas{pixels, area, size}
}

type canvas struct {
	pixels     image.Image
	area, size image.Rectangle
}

func (canvas) ColorModel() color.Model   { return color.NRGBAModel }
func (c canvas) Bounds() image.Rectangle { return c.size }

func (c canvas) At(x, y int) color.Color {
	at := image.Pt(x, y)
	if !at.In(c.area) {
		return color.Transparent
	}
	at = at.Sub(c.area.Min).Add(c.pixels.Bounds().Min)
	return c.pixels.At(at.X, at.Y)
}

// isOpaque spares the PNG encoder a pass over a view's pixels.
func isOpaque(pixels image.Image) bool {
	known, ok := pixels.(interface{ Opaque() bool })
	return ok && known.Opaque()
}
