package imaging

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
)

// An apngWriter writes an animated PNG, a frame at a time. Go's encoder writes each frame to it as a still, whose
// chunks it passes on as an animation's.
type apngWriter struct {
	to            *bufio.Writer // keeps the first error for Flush to return
	frames, plays int

	written  int
	sequence uint32 // numbers the chunks of all frames
	control  []byte // describes the frame that is being written
	pending  []byte // the start of a chunk that the encoder has not finished
	buffer   *png.EncoderBuffer
}

func newAPNGWriter(to io.Writer, frames, plays int) *apngWriter {
	w := &apngWriter{to: bufio.NewWriter(to), frames: frames, plays: plays}
	_, _ = w.to.WriteString(pngSignature)
	return w
}

// writeFrame adds a frame. The first has to cover the canvas.
func (w *apngWriter) writeFrame(f frame, pixels image.Image) error {
	const perSecond = 1000
	w.control = bigEndian(f.area.Dx(), f.area.Dy(), f.area.Min.X, f.area.Min.Y)
	w.control = binary.BigEndian.AppendUint16(w.control, uint16(min(f.durationMS, math.MaxUint16)))
	w.control = binary.BigEndian.AppendUint16(w.control, perSecond)
	w.control = append(w.control, flagByte(f.dispose), flagByte(f.blend))
	if err := (&png.Encoder{BufferPool: w}).Encode(w, withAlpha{pixels}); err != nil {
		return err
	}
	w.written++
	if w.written == w.frames {
		w.writeChunk("IEND", nil)
	}
	return w.to.Flush()
}

// Write receives the encoder's output for the current frame.
func (w *apngWriter) Write(part []byte) (int, error) {
	w.pending = append(w.pending, part...)
	chunks := bytes.TrimPrefix(w.pending, []byte(pngSignature))
	kind, data, rest, ok := cutPNGChunk(chunks)
	for ; ok; kind, data, rest, ok = cutPNGChunk(rest) {
		switch first := w.written == 0; {
		case kind == "IHDR":
			if first {
				w.writeChunk(kind, data)
				w.writeChunk("acTL", bigEndian(w.frames, w.plays))
			}
			w.writeNumbered("fcTL", w.control)
		case kind == "IDAT" && first:
			w.writeChunk(kind, data)
		case kind == "IDAT":
			w.writeNumbered("fdAT", data)
		}
	}
	w.pending = append(w.pending[:0], rest...)
	return len(part), nil
}

func (w *apngWriter) writeNumbered(kind string, data []byte) {
	w.writeChunk(kind, append(binary.BigEndian.AppendUint32(nil, w.sequence), data...))
	w.sequence++
}

func (w *apngWriter) writeChunk(kind string, data []byte) {
	chunk := append(append(bigEndian(len(data)), kind...), data...)
	_, _ = w.to.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
}

// Get and Put keep the encoder's compressor, which takes a megabyte, for the next frame.
func (w *apngWriter) Get() *png.EncoderBuffer       { return w.buffer }
func (w *apngWriter) Put(buffer *png.EncoderBuffer) { w.buffer = buffer }

func flagByte(set bool) byte {
	if set {
		return 1
	}
	return 0
}

func bigEndian(values ...int) (encoded []byte) {
	for _, value := range values {
		encoded = binary.BigEndian.AppendUint32(encoded, uint32(value))
	}
	return encoded
}

// withAlpha has the encoder write 8-bit RGBA whatever the pixels are, since all frames share one header.
type withAlpha struct{ image.Image }

func (withAlpha) ColorModel() color.Model { return color.NRGBAModel }
func (withAlpha) Opaque() bool            { return false }
