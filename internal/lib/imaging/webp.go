package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"iter"

	"golang.org/x/image/webp"
)

// webpChunks yields the kind and the data of each chunk that is whole.
func webpChunks(upload []byte) iter.Seq2[string, []byte] {
	const fileHeader, header = 12, 8
	return func(yield func(string, []byte) bool) {
		end := min(webpLength(upload), int64(len(upload)))
		for at := int64(fileHeader); at+header <= end; {
			size := int64(binary.LittleEndian.Uint32(upload[at+4:]))
			if at+header+size > end || !yield(string(upload[at:at+4]), upload[at+header:at+header+size]) {
				return
			}
			at += header + size + size%2
		}
	}
}

// webpLength is the length that a file says it has.
func webpLength(upload []byte) int64 {
	return 8 + int64(binary.LittleEndian.Uint32(upload[4:]))
}

func webpMetadata(upload []byte) (found metadata) {
	for kind, data := range webpChunks(upload) {
		switch kind {
		case "EXIF":
			found.exif = data
		case "XMP ":
			found.xmp = data
		case "ICCP":
			found.icc = data
		}
	}
	return found
}

func isAnimatedWebP(upload []byte) bool {
	const flags, animated = 20, 1 << 1
	return string(upload[12:16]) == "VP8X" && upload[flags]&animated != 0
}

// A frame is one step of an animation.
type frame struct {
	area       image.Rectangle
	durationMS int

	// blend shows the canvas through the frame's transparent parts, and dispose clears its area afterwards.
	blend, dispose bool

	// chunks are those of a still WebP.
	chunks []byte
}

// webpFrames returns an animation's frames, up to one past the limit, and how often it plays, where 0 is for ever.
// A damaged one has no frames.
func webpFrames(upload []byte, canvas image.Rectangle) (frames []frame, plays int) {
	const frameHeader, disposeFlag, replaceFlag = 16, 1 << 0, 1 << 1
	if webpLength(upload) > int64(len(upload)) {
		return nil, 0
	}
	for kind, data := range webpChunks(upload) {
		if kind == "ANIM" && len(data) >= 6 {
			plays = int(binary.LittleEndian.Uint16(data[4:]))
		}
		if kind != "ANMF" || len(frames) > maxFrames {
			continue
		}
		if len(data) < frameHeader+4 {
			return nil, 0
		}
		field := func(n int) int { return int(binary.LittleEndian.Uint32(data[3*n:]) & 0xffffff) }
		area := image.Rect(0, 0, field(2)+1, field(3)+1).Add(image.Pt(2*field(0), 2*field(1)))
		if !area.In(canvas) {
			return nil, 0
		}
		flags := data[frameHeader-1]
		blend, dispose := flags&replaceFlag == 0, flags&disposeFlag != 0
		frames = append(frames, frame{area, field(4), blend, dispose, data[frameHeader:]})
	}
	return frames, plays
}

// decode gives the frame the header of a still, since the decoder can't read animations. The header also makes
// it refuse pixels of another size than Inspect has counted.
func (f frame) decode() (image.Image, error) {
	const alphaFlag, headerBytes = 1 << 4, 22
	var flags uint32
	if bytes.HasPrefix(f.chunks, []byte("ALPH")) {
		flags = alphaFlag
	}
	header := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(headerBytes+len(f.chunks)))
	header = binary.LittleEndian.AppendUint32(append(header, "WEBPVP8X\x0a\x00\x00\x00"...), flags)
	for _, side := range []int{f.area.Dx() - 1, f.area.Dy() - 1} {
		header = append(header, byte(side), byte(side>>8), byte(side>>16))
	}
	pixels, err := webp.Decode(io.MultiReader(bytes.NewReader(header), bytes.NewReader(f.chunks)))
	widenRange(pixels)
	return pixels, err
}

// widenRange stretches a lossy WebP to the full range, and reports whether it is lossy and opaque. Its samples run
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
