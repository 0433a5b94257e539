package imaging

import (
	"bytes"
	"errors"
	"image"
	"image/gif"
	"io"
	"io/fs"
)

func cleanGIF(upload []byte, toFull, toThumbnail io.Writer) (full, thumbnail File, err error) {
	animation, err := gif.DecodeAll(bytes.NewReader(upload))
	if err != nil {
		return full, thumbnail, errDamaged
	}
	err = gif.EncodeAll(toFull, animation)
	if _, unwritable := errors.AsType[*fs.PathError](err); unwritable {
		return full, thumbnail, err
	}
	if err != nil {
		return full, thumbnail, errDamaged
	}
	size := image.Rect(0, 0, animation.Config.Width, animation.Config.Height)
	first := animation.Image[0]
	thumbnail, err = encode(toThumbnail, shrink(onCanvas(first, first.Rect, size)), false)
	return File{"image/gif", ".gif", size.Dx(), size.Dy()}, thumbnail, err
}

// cleanAnimatedWebP writes an animated PNG. Unlike a GIF it has all the colours and degrees of transparency, and it
// places, blends and clears frames as WebP does, so only one frame is in memory at a time.
func cleanAnimatedWebP(upload []byte, info Info, toFull, toThumbnail io.Writer) (full, thumbnail File, err error) {
	found := webpMetadata(upload)
	orientation := found.orientation()
	colours := found.colourTable(info.channels)
	frames, plays := webpFrames(upload, info.bounds)
	writer := newAPNGWriter(toFull, len(frames), plays)
	for i, f := range frames {
		pixels, err := f.decode()
		if err != nil {
			return full, thumbnail, errDamaged
		}
		if i == 0 {
			pixels = onCanvas(pixels, f.area, info.bounds)
			f.area = info.bounds
			thumbnail, err = encode(toThumbnail, upright(colours.convert(shrink(pixels)), orientation), false)
			if err != nil {
				return full, thumbnail, err
			}
		}
		f.area = uprightArea(f.area, info.bounds, orientation)
		if err := writer.writeFrame(f, upright(colours.convert(pixels), orientation)); err != nil {
			return full, thumbnail, err
		}
	}
	size := uprightArea(info.bounds, info.bounds, orientation)
	return File{"image/png", ".png", size.Dx(), size.Dy()}, thumbnail, nil
}
