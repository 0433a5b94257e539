//go:build slow && linux

package scale_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// These write black images of any size, which are a few kilobytes, without holding their pixels.

const (
	pngGray, pngRGBA = 0, 6
)

func blackPNG(t *testing.T, width, height int, depth, colorType byte) []byte {
	chunk := func(name string, data []byte) []byte {
		body := append([]byte(name), data...)
		return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
	}
	bits := width * int(depth) * map[byte]int{pngGray: 1, pngRGBA: 4}[colorType]
	var rows bytes.Buffer
	compressor, row := zlib.NewWriter(&rows), make([]byte, 1+(bits+7)/8)
	for range height {
		_, _ = compressor.Write(row) // to memory
	}
	require.NoError(t, compressor.Close())
	header := append(binary.BigEndian.AppendUint64(nil, uint64(width)<<32|uint64(height)), depth, colorType, 0, 0, 0)
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), chunk("IHDR", header), chunk("IDAT", rows.Bytes()), chunk("IEND", nil))
}

// grayJPEG is to be turned on its side, and has three components, of which the first has the given sampling
// factors. Each of its Huffman tables has one code, for zero, so a block takes a bit for each table.
func grayJPEG(width, height int, sampling byte, progressive bool) []byte {
	segment := func(marker byte, data ...byte) []byte {
		return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(data)+2)), data...)
	}
	frame, lastCoefficient, bitsPerBlock := byte(0xc0), byte(63), 2
	if progressive {
		frame, lastCoefficient, bitsPerBlock = 0xc2, 0, 1
	}
	across, down := int(sampling>>4), int(sampling&0xf)
	blocks := (width + 8*across - 1) / (8 * across) * ((height + 8*down - 1) / (8 * down)) * (across*down + 2)
	table := func(class byte) []byte { return segment(0xc4, append([]byte{class, 1}, make([]byte, 16)...)...) }
	return slices.Concat([]byte{0xff, 0xd8},
		segment(0xe1, []byte("Exif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00")...),
		segment(0xdb, append([]byte{0}, bytes.Repeat([]byte{1}, 64)...)...),
		segment(frame, 8, byte(height>>8), byte(height), byte(width>>8), byte(width), 3, 1, sampling, 0, 2, 0x11, 0, 3, 0x11, 0),
		table(0x00), table(0x10), segment(0xda, 3, 1, 0, 2, 0, 3, 0, 0, lastCoefficient, 0),
		make([]byte, (blocks*bitsPerBlock+7)/8), []byte{0xff, 0xd9})
}

// blackWebP is lossless. Each of its five prefix codes has one symbol, so a pixel takes no bit.
func blackWebP(width, height int) []byte {
	const signature, oneSymbol = 0x2f, 0b0001
	codes := uint32(0)
	for range 5 {
		codes = codes<<4 | oneSymbol
	}
	data := binary.LittleEndian.AppendUint32([]byte{signature}, uint32(width-1)|uint32(height-1)<<14)
	data = append(binary.LittleEndian.AppendUint32(data, codes<<3), 0) // after three bits: no transform, cache or further codes
	chunk := append(binary.LittleEndian.AppendUint32([]byte("WEBPVP8L"), uint32(len(data))), data...)
	return append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(chunk))), chunk...)
}

func blackGIF(t *testing.T, canvas, frame image.Point, frames int) []byte {
	one := image.NewPaletted(image.Rectangle{Max: frame}, color.Palette{color.Black, color.White})
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &gif.GIF{
		Image: slices.Repeat([]*image.Paletted{one}, frames), Delay: make([]int, frames), Config: image.Config{Width: canvas.X, Height: canvas.Y},
	}))
	return file.Bytes()
}
