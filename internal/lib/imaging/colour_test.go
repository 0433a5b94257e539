package imaging_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/lib/imaging"
)

var (
	square = image.Rect(0, 0, 16, 16)

	// These are one red, in Display P3 and in sRGB.
	p3Red   = color.NRGBA{206, 55, 46, 255}
	sRGBRed = color.NRGBA{224, 31, 34, 255}
)

func p3Profile(t testing.TB) []byte { return sample(t, "display-p3.jpg")[20:500] }

func iccChunk(profile []byte) []byte { return pngChunk("iCCP", "secret-name\x00\x00"+deflate(profile)) }

// oneTagProfile is of version 2.
func oneTagProfile(space, name string, tag []byte) []byte {
	header := make([]byte, 128)
	copy(header, bigEndian(144+len(tag), 0, 2<<24))
	copy(header[12:], "scnr"+space+"XYZ ")
	copy(header[36:], "acsp")
	copy(header[68:], bigEndian(0xf6d6, 0x10000, 0xd32d))
	return slices.Concat(header, bigEndian(1), []byte(name), bigEndian(144, len(tag)), tag)
}

// blueInkProfile is a lookup table by which any magenta ink prints as sRGB's blue, and all else is black.
func blueInkProfile() []byte {
	const straight = "\x00\x00\xff\xff"
	tag := slices.Concat([]byte("mft2\x00\x00\x00\x00\x04\x03\x02\x00"), bigEndian(1<<16, 0, 0, 0, 1<<16, 0, 0, 0, 1<<16, 2<<16|2), bytes.Repeat([]byte(straight), 4))
	for corner := range 16 {
		for _, xyz := range []float64{0.1431, 0.0606, 0.7139} {
			tag = binary.BigEndian.AppendUint16(tag, uint16(xyz*0x8000)*uint16(corner>>2&1))
		}
	}
	return oneTagProfile("CMYK", "A2B0", append(tag, bytes.Repeat([]byte(straight), 3)...))
}

func requireColour(t *testing.T, want color.NRGBA, tolerance float64, upload []byte, name string) {
	full, thumbnail, err := clean(upload, maxPixels)
	require.NoError(t, err, name)
	for _, file := range []cleaned{full, thumbnail} {
		pixels, _, err := image.Decode(bytes.NewReader(file.Bytes))
		require.NoError(t, err, name)
		got := color.NRGBAModel.Convert(pixels.At(8, 8)).(color.NRGBA)
		require.InDeltaSlice(t, []uint8{want.R, want.G, want.B, want.A}, []uint8{got.R, got.G, got.B, got.A}, tolerance, "%s: %v", name, got)
		require.NotRegexp(t, `ICC_PROFILE|iCCP|cICP|secret-name`, string(file.Bytes), name)
	}
}

func TestDisplayP3IsConvertedHoweverItIsNamed(t *testing.T) {
	profile, drawing := p3Profile(t), filled(t, image.NewNRGBA(square), p3Red)
	photo := sample(t, "display-p3.jpg")
	bare := slices.Concat(photo[:2], photo[500:])
	pixels := flatWebP(16, 16, p3Red)
	for name, upload := range map[string][]byte{
		"JPEG": photo,
		"JPEG, in two parts": jpegWith(bare, jpegSegment(0xe2, "ICC_PROFILE\x00\x02\x02"+string(profile[200:])+"secret-name"),
			jpegSegment(0xe2, "ICC_PROFILE\x00\x01\x02"+string(profile[:200]))),
		"JPEG, turned":   jpegWith(photo, jpegSegment(0xe1, "Exif\x00\x00"+exif(binary.BigEndian, false, 6))),
		"PNG":            pngWith(drawing, iccChunk(profile)),
		"PNG, 16 bits":   pngWith(filled(t, image.NewNRGBA64(square), p3Red), iccChunk(profile)),
		"PNG, paletted":  pngWith(encodePNG(t, image.NewPaletted(square, color.Palette{p3Red})), iccChunk(profile)),
		"PNG, with cICP": pngWith(drawing, pngChunk("cICP", "\x0c\x0d\x00\x01")),
		"PNG, with cHRM": pngWith(drawing, pngChunk("gAMA", string(bigEndian(45455))),
			pngChunk("cHRM", string(bigEndian(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)))),
		"WebP":          webpFile(0x20, 16, 16, webpChunk("ICCP", profile), pixels),
		"animated WebP": animatedWebP(16, 16, webpChunk("ICCP", profile), webpFrame(square, 10, 0, pixels)),
	} {
		requireColour(t, sRGBRed, 2, upload, name)
	}
}

func TestOtherColourSpacesAreConverted(t *testing.T) {
	gray := func(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 255} }
	halfClear := func(c color.NRGBA) color.NRGBA { return color.NRGBA{c.R, c.G, c.B, 128} }
	drawing := func(c color.NRGBA, chunks ...[]byte) []byte {
		return pngWith(filled(t, image.NewNRGBA(square), c), chunks...)
	}
	linearGray := oneTagProfile("GRAY", "kTRC", []byte("curv\x00\x00\x00\x00\x00\x00\x00\x01\x01\x00"))
	for name, c := range map[string]struct {
		upload []byte
		want   color.NRGBA
	}{
		"transparent":         {drawing(halfClear(p3Red), iccChunk(p3Profile(t))), halfClear(sRGBRed)},
		"outside sRGB":        {drawing(color.NRGBA{G: 255, A: 255}, iccChunk(p3Profile(t))), color.NRGBA{G: 255, A: 255}},
		"a gray profile":      {pngWith(filled(t, image.NewGray(square), gray(128)), iccChunk(linearGray)), gray(188)},
		"a gray one, for RGB": {drawing(p3Red, iccChunk(linearGray)), p3Red},
		"CMYK":                {jpegWith(sample(t, "cmyk.jpg"), jpegSegment(0xe2, "ICC_PROFILE\x00\x01\x01"+string(blueInkProfile()))), color.NRGBA{B: 255, A: 255}},
		"CMYK, no profile":    {sample(t, "cmyk.jpg"), color.NRGBA{R: 255, A: 255}},
		"a gamma of 1":        {drawing(gray(128), pngChunk("gAMA", string(bigEndian(100_000)))), gray(188)},
		"sRGB before gAMA":    {drawing(gray(128), pngChunk("sRGB", "\x00"), pngChunk("gAMA", string(bigEndian(100_000)))), gray(128)},
		"cICP before iCCP":    {drawing(p3Red, pngChunk("cICP", "\x01\x0d\x00\x01"), iccChunk(p3Profile(t))), p3Red},
		"unusable primaries":  {drawing(p3Red, pngChunk("cICP", "\x0a\x0d\x00\x01")), p3Red},
		"a narrow range":      {drawing(gray(235), pngChunk("cICP", "\x01\x0d\x00\x00")), gray(255)},
		"the white of PQ":     {drawing(gray(148), pngChunk("cICP", "\x09\x10\x00\x01")), gray(255)},
		"the white of HLG":    {drawing(gray(191), pngChunk("cICP", "\x09\x12\x00\x01")), gray(255)},
	} {
		requireColour(t, c.want, 2, c.upload, name)
	}
}

func TestSRGBIsLeftExactlyAsItIs(t *testing.T) {
	plain := filled(t, image.NewNRGBA64(square), color.NRGBA64{0x1234, 0x0102, 0xfedc, 0xffff})
	want, _, err := clean(plain, maxPixels)
	require.NoError(t, err)
	got, _, err := clean(pngWith(plain, pngChunk("gAMA", string(bigEndian(45455))),
		pngChunk("cHRM", string(bigEndian(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)))), maxPixels)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func allocated(run func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

func TestABrokenProfileIsIgnoredWithinTheMemoryThatWasAdmitted(t *testing.T) {
	patched := func(at int, with []byte) []byte {
		profile := slices.Clone(p3Profile(t))
		copy(profile[at:], with)
		return profile
	}
	const huge, redCurveEntry, curve = 0x7fff_fff0, 132 + 7*12, 0x1c0
	emptyGrid := slices.Concat([]byte("mAB \x00\x00\x00\x00\x04\x03\x00\x00"), bigEndian(0, 0, 0, 32, 0, -1), make([]byte, 40))
	for name, profile := range map[string][]byte{
		"cut short":         p3Profile(t)[:300],
		"too many tags":     patched(128, bigEndian(huge)),
		"too long a tag":    patched(redCurveEntry+8, bigEndian(huge)),
		"too long a curve":  patched(curve, append([]byte("curv"), bigEndian(0, huge)...)),
		"text for a curve":  patched(curve, append([]byte("mluc"), bigEndian(0, huge, 12)...)),
		"a curve for XYZ":   patched(0x184, append([]byte("curv"), bigEndian(0, 0)...)),
		"a grid of nothing": oneTagProfile("RGB ", "A2B0", emptyGrid),
		"64 MB of zeros":    make([]byte, 64<<20),
	} {
		upload := pngWith(filled(t, image.NewNRGBA(square), p3Red), iccChunk(profile))
		info, err := imaging.Inspect(upload, maxPixels)
		require.NoError(t, err)
		require.Less(t, allocated(func() { requireColour(t, p3Red, 0, upload, name) }), info.MemoryBytes, name)
	}
}

func FuzzProfile(f *testing.F) {
	f.Add(p3Profile(f), false)
	f.Add(blueInkProfile(), true)
	var photo bytes.Buffer
	require.NoError(f, jpeg.Encode(&photo, image.NewRGBA(square), nil))
	carriers := map[bool][]byte{false: photo.Bytes(), true: sample(f, "cmyk.jpg")}
	f.Fuzz(func(t *testing.T, profile []byte, cmyk bool) {
		upload := jpegWith(carriers[cmyk], jpegSegment(0xe2, "ICC_PROFILE\x00\x01\x01"+string(profile[:min(len(profile), 60_000)])))
		info, err := imaging.Inspect(upload, maxPixels)
		if err != nil {
			return // it reads as too many scans
		}
		require.Less(t, allocated(func() { _, _, err = clean(upload, maxPixels) }), info.MemoryBytes)
		require.NoError(t, err)
	})
}
