package imaging_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/lib/imaging"
)

// describeAPNG checks an animated PNG's structure, and gives a line for it and one for each frame.
func describeAPNG(t *testing.T, file []byte) (lines []string) {
	var header, control, pixels []byte
	sequence := 0
	endFrame := func() {
		if control == nil {
			return
		}
		still := slices.Concat(file[:8], pngChunk("IHDR", string(control[:8])+string(header[8:])), pngChunk("IDAT", string(pixels)), pngChunk("IEND", ""))
		frame, err := png.Decode(bytes.NewReader(still))
		require.NoError(t, err)
		size := frame.Bounds().Size()
		at := image.Pt(int(binary.BigEndian.Uint32(control[8:])), int(binary.BigEndian.Uint32(control[12:])))
		rounded := func(x, y int) string {
			c := frame.At(x, y).(color.NRGBA)
			if c.A == 0 {
				return "clear"
			}
			return fmt.Sprintf("%x%x%x%x", c.R>>4, c.G>>4, c.B>>4, c.A>>4)
		}
		lines = append(lines, fmt.Sprintf("%v %d/%d s dispose %d blend %d, %s to %s", frame.Bounds().Add(at),
			binary.BigEndian.Uint16(control[16:]), binary.BigEndian.Uint16(control[18:]), control[20], control[21],
			rounded(size.X/4, size.Y/4), rounded(3*size.X/4, 3*size.Y/4)))
	}
	numbered := func(data []byte) []byte {
		require.Equal(t, bigEndian(sequence), data[:4])
		sequence++
		return data[4:]
	}
	for rest := file[8:]; len(rest) > 0; {
		end := 8 + binary.BigEndian.Uint32(rest)
		kind, data := string(rest[4:8]), rest[8:end]
		require.Equal(t, pngChunk(kind, string(data)), rest[:end+4])
		rest = rest[end+4:]
		switch kind {
		case "IHDR":
			header = data
		case "acTL":
			lines = append(lines, fmt.Sprintf("%d frames, %d plays", binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[4:])))
		case "fcTL":
			endFrame()
			control, pixels = numbered(data), nil
		case "IDAT":
			pixels = append(pixels, data...)
		case "fdAT":
			pixels = append(pixels, numbered(data)...)
		default:
			require.Equal(t, "IEND", kind)
			endFrame()
		}
	}
	return lines
}

func TestAnAnimatedWebPKeepsMoving(t *testing.T) {
	full, thumbnail, err := clean(sample(t, "animated.webp"), maxPixels)
	require.NoError(t, err)
	require.Equal(t, imaging.File{ContentType: "image/png", Extension: ".png", Width: 64, Height: 64}, full.File)
	require.Equal(t, full.File, thumbnail.File)
	require.Equal(t, []string{
		"2 frames, 0 plays",
		"(0,0)-(64,64) 200/1000 s dispose 0 blend 0, f00f to f00f",
		"(0,0)-(64,64) 200/1000 s dispose 0 blend 1, 00ff to 00ff",
	}, describeAPNG(t, full.Bytes))
}

func TestFramesKeepTheirPlaceTransparencyAndBlending(t *testing.T) {
	const dispose, replace = 1, 2
	frames := slices.Concat(
		webpFrame(image.Rect(64, 32, 128, 64), 40, dispose, flatWebP(64, 32, color.NRGBA{G: 255, A: 255})),
		webpFrame(image.Rect(10, 20, 74, 52), 50, 0, webpPixels(t, "clear.webp")),
		webpFrame(image.Rect(2, 4, 7, 7), 100_000, replace, flatWebP(5, 3, color.NRGBA{B: 255, A: 128})),
		webpChunk("XMP ", []byte("secret-name")),
	)
	full, thumbnail, err := clean(animatedWebP(128, 64, frames), maxPixels)
	require.NoError(t, err)
	require.NotContains(t, string(full.Bytes), "secret-name")
	require.Equal(t, "clear clear clear green", corners(t, thumbnail))
	require.Equal(t, []string{
		"3 frames, 3 plays",
		"(0,0)-(128,64) 40/1000 s dispose 1 blend 1, clear to 0f0f",
		"(10,20)-(74,52) 50/1000 s dispose 0 blend 1, f00f to clear",
		"(2,4)-(7,7) 65535/1000 s dispose 0 blend 0, 00f8 to 00f8",
	}, describeAPNG(t, full.Bytes))

	full, _, err = clean(animatedWebP(128, 64, frames, webpChunk("EXIF", []byte(exif(binary.BigEndian, false, 6)))), maxPixels)
	require.NoError(t, err)
	require.Equal(t, "(57,2)-(60,7) 65535/1000 s dispose 0 blend 0, 00f8 to 00f8", describeAPNG(t, full.Bytes)[3])
}

func TestAnAnimatedWebPIsBounded(t *testing.T) {
	flat := func(side int) []byte { return flatWebP(side, side, color.NRGBA{A: 255}) }
	frames := func(side, count int) []byte {
		return bytes.Repeat(webpFrame(image.Rect(0, 0, side, side), 10, 0, flat(side)), count)
	}
	whole := animatedWebP(8, 8, frames(8, 2))
	for _, c := range []struct {
		cause  string
		upload []byte
	}{
		{"1250000 pixels", animatedWebP(500, 500, frames(500, 5))},
		{"4000000 pixels", animatedWebP(2000, 2000, frames(1, 1))},
		{"2000 frames", animatedWebP(1, 1, frames(1, 2001))},
		{"damaged", animatedWebP(8, 8)},
		{"damaged", whole[:len(whole)-len(frames(8, 1))]},
		{"damaged", animatedWebP(8, 8, webpFrame(image.Rect(2, 2, 10, 10), 10, 0, flat(8)))},
		{"damaged", animatedWebP(8, 8, webpFrame(image.Rect(0, 0, 8, 8), 10, 0, flat(16_000)))},
	} {
		_, _, err := clean(c.upload, maxPixels)
		require.ErrorContains(t, err, c.cause)
	}
}
