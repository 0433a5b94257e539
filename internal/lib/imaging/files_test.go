package imaging_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// These put files together from their parts.

func bigEndian(values ...int) (encoded []byte) {
	for _, value := range values {
		encoded = binary.BigEndian.AppendUint32(encoded, uint32(value))
	}
	return encoded
}

func deflate(data []byte) string {
	var compressed bytes.Buffer
	writer := zlib.NewWriter(&compressed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return compressed.String()
}

func jpegSegment(marker byte, data string) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(data)+2)), data...)
}

func jpegWith(file []byte, segments ...[]byte) []byte {
	return slices.Concat(file[:2], slices.Concat(segments...), file[2:])
}

func pngChunk(kind, data string) []byte {
	return slices.Concat(bigEndian(len(data)), []byte(kind+data), bigEndian(int(crc32.ChecksumIEEE([]byte(kind+data)))))
}

// pngWith puts chunks right after the header.
func pngWith(file []byte, chunks ...[]byte) []byte {
	return slices.Concat(file[:33], slices.Concat(chunks...), file[33:])
}

func encodePNG(t testing.TB, pixels image.Image) []byte {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, pixels))
	return file.Bytes()
}

func filled(t testing.TB, pixels draw.Image, c color.Color) []byte {
	draw.Draw(pixels, pixels.Bounds(), image.NewUniform(c), image.Point{}, draw.Src)
	return encodePNG(t, pixels)
}

func webpChunk(kind string, data []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(kind), uint32(len(data))), data, make([]byte, len(data)%2))
}

func threeBytes(values ...int) (encoded []byte) {
	for _, value := range values {
		encoded = append(encoded, byte(value), byte(value>>8), byte(value>>16))
	}
	return encoded
}

func webpFile(flags byte, width, height int, chunks ...[]byte) []byte {
	header := webpChunk("VP8X", append([]byte{flags, 0, 0, 0}, threeBytes(width-1, height-1)...))
	return webpChunk("RIFF", slices.Concat([]byte("WEBP"), header, slices.Concat(chunks...)))
}

// webpPixels returns the chunks of a still that hold its pixels.
func webpPixels(t testing.TB, name string) []byte {
	chunks := sample(t, name)[12:]
	if bytes.HasPrefix(chunks, []byte("VP8X")) {
		return chunks[18:]
	}
	return chunks
}

// flatWebP is a lossless chunk of one colour: each of its five prefix codes has one symbol.
func flatWebP(width, height int, c color.NRGBA) []byte {
	var data []byte
	at := 0
	write := func(value, bits int) {
		for i := range bits {
			if at%8 == 0 {
				data = append(data, 0)
			}
			data[at/8] |= byte(value>>i&1) << (at % 8)
			at++
		}
	}
	write(0x2f, 8)
	write(width-1, 14)
	write(height-1, 14)
	write(1, 7) // it has alpha, and no transform, cache or further codes
	for _, symbol := range []uint8{c.G, c.R, c.B, c.A, 0} {
		write(0b101|int(symbol)<<3, 11)
	}
	return webpChunk("VP8L", data)
}

func webpFrame(area image.Rectangle, durationMS int, flags byte, pixels []byte) []byte {
	return webpChunk("ANMF", slices.Concat(threeBytes(area.Min.X/2, area.Min.Y/2, area.Dx()-1, area.Dy()-1, durationMS), []byte{flags}, pixels))
}

// animatedWebP plays three times.
func animatedWebP(width, height int, chunks ...[]byte) []byte {
	return webpFile(0x12, width, height, webpChunk("ANIM", []byte{0, 0, 0, 0, 3, 0}), slices.Concat(chunks...))
}

// exif has one tag, the orientation.
func exif(order binary.AppendByteOrder, long bool, orientation int) string {
	block := []byte("MM\x00*")
	if order == binary.LittleEndian {
		block = []byte("II*\x00")
	}
	block = order.AppendUint16(order.AppendUint16(order.AppendUint32(block, 8), 1), 0x112)
	if long {
		block = order.AppendUint32(order.AppendUint32(order.AppendUint16(block, 4), 1), uint32(orientation))
	} else {
		block = append(order.AppendUint16(order.AppendUint32(order.AppendUint16(block, 3), 1), uint16(orientation)), 0, 0)
	}
	return string(order.AppendUint32(block, 0))
}
