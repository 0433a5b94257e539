package imaging_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/lib/imaging"
	"github.com/renao-social/renao/internal/lib/problem"
)

const maxPixels = 1_000_000

// Most pictures in testdata are 64 by 32 pixels: red and green above blue and white, which clear.webp leaves
// out. Those named "turned" carry orientation 6, a latitude and the artist "secret-name".
func sample(t testing.TB, name string) []byte {
	file, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return file
}

type cleaned struct {
	imaging.File
	Bytes []byte
}

func clean(upload []byte, maxPixels int) (full, thumbnail cleaned, _ error) {
	info, err := imaging.Inspect(upload, maxPixels)
	if err != nil {
		return full, thumbnail, err
	}
	var large, small bytes.Buffer
	full.File, thumbnail.File, err = imaging.Clean(upload, info, &large, &small)
	full.Bytes, thumbnail.Bytes = large.Bytes(), small.Bytes()
	return full, thumbnail, err
}

func corners(t *testing.T, file cleaned) string {
	pixels, format, err := image.Decode(bytes.NewReader(file.Bytes))
	require.NoError(t, err)
	require.Equal(t, "image/"+format, file.ContentType)
	canvas, _, err := image.DecodeConfig(bytes.NewReader(file.Bytes)) // a GIF's first frame may cover only a part of it
	require.NoError(t, err)
	require.Equal(t, image.Pt(file.Width, file.Height), image.Pt(canvas.Width, canvas.Height))
	names := map[[4]uint32]string{{15, 0, 0, 15}: "red", {0, 15, 0, 15}: "green", {0, 0, 15, 15}: "blue", {15, 15, 15, 15}: "white", {}: "clear"}
	var found []string
	for _, at := range [][2]int{{1, 1}, {3, 1}, {1, 3}, {3, 3}} {
		r, g, b, a := pixels.At(at[0]*file.Width/4, at[1]*file.Height/4).RGBA()
		found = append(found, names[[4]uint32{r >> 12, g >> 12, b >> 12, a >> 12}])
	}
	return strings.Join(found, " ")
}

func TestEachFormatComesOutUprightInItsColoursAndWithoutMetadata(t *testing.T) {
	for name, want := range map[string][]any{
		"lossy.webp":    {".jpg", 64, "red green blue white"},
		"lossless.webp": {".png", 64, "red green blue white"},
		"clear.webp":    {".png", 64, "red green blue clear"},
		"turned.jpg":    {".jpg", 32, "blue red white green"},
		"turned.png":    {".png", 32, "blue red white green"},
		"turned.webp":   {".jpg", 32, "blue red white green"},
	} {
		upload := append(sample(t, name), "<script>secret-name</script>"...)
		full, thumbnail, err := clean(upload, maxPixels)
		require.NoError(t, err, name)
		for _, file := range []cleaned{full, thumbnail} {
			require.Equal(t, want, []any{file.Extension, file.Width, corners(t, file)}, name)
			require.NotRegexp(t, `secret-name|Exif|eXIf`, string(file.Bytes), name)
		}
	}
}

func TestAllEightOrientationsAreTurnedUpright(t *testing.T) {
	const tag = "\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	for i, want := range []string{"red green blue white", "red green blue white", "green red white blue", "white blue green red", "blue white red green",
		"red blue green white", "blue red white green", "white green blue red", "green white red blue", "red green blue white"} {
		upload := bytes.Replace(sample(t, "turned.jpg"), []byte(tag+"\x06"), append([]byte(tag), byte(i)), 1)
		full, _, err := clean(upload, maxPixels)
		require.NoError(t, err)
		require.Equal(t, want, corners(t, full), "orientation %d", i)
	}
}

func blank(t *testing.T, width, height int) []byte {
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

func TestAThumbnailKeepsTheShapeAndIsNeverEnlarged(t *testing.T) {
	for size, want := range map[[2]int][2]int{{1000, 500}: {400, 200}, {300, 900}: {133, 400}, {5000, 1}: {400, 1}, {40, 30}: {40, 30}} {
		full, thumbnail, err := clean(blank(t, size[0], size[1]), maxPixels)
		require.NoError(t, err)
		require.Equal(t, [][2]int{size, want}, [][2]int{{full.Width, full.Height}, {thumbnail.Width, thumbnail.Height}})
	}
}

func animation(t testing.TB, side, frames int) []byte {
	all := gif.GIF{LoopCount: 3}
	for i := range frames {
		frame := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{palette.WebSafe[(180+i)%216], color.Black})
		all.Image, all.Delay = append(all.Image, frame), append(all.Delay, 10+i)
	}
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &all))
	return file.Bytes()
}

func TestAGIFKeepsMovingAndLosesItsComments(t *testing.T) {
	upload := animation(t, 500, 3)
	full, thumbnail, err := clean(slices.Insert(upload, len(upload)-1, []byte("\x21\xfe\x06secret\x00")...), maxPixels)
	require.NoError(t, err)
	require.NotContains(t, string(full.Bytes), "secret")
	all, err := gif.DecodeAll(bytes.NewReader(full.Bytes))
	require.NoError(t, err)
	require.Equal(t, []any{[]int{10, 11, 12}, 3, 500}, []any{all.Delay, all.LoopCount, full.Width})
	require.Equal(t, []any{"red red red red", 400}, []any{corners(t, thumbnail), thumbnail.Width})
}

func TestWhatIsNoImageOrTooMuchOfOneIsRefusedWithItsCause(t *testing.T) {
	huge := blank(t, 1, 1)
	copy(huge[16:], "\x00\x01\x00\x00\x00\x01\x00\x00")
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	photo := sample(t, "turned.jpg")
	for _, c := range []struct {
		cause  string
		upload []byte
	}{
		{"not a JPEG", nil},
		{"not a JPEG", []byte(`<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>`)},
		{"not a JPEG", []byte("BM" + strings.Repeat("\x00", 100))},
		{"damaged", []byte("GIF89a<p>")},
		{"damaged", photo[:len(photo)-60]},
		{"damaged", animation(t, 100, 2)[:100]},
		{"4294967296 pixels", huge},
		{"1001000 pixels", blank(t, 1001, 1000)},
		{"65536 × 1 pixels, and a side", blank(t, 65_536, 1)},
		{"1 × 65536 pixels, and a side", blank(t, 1, 65_536)},
		{"1250000 pixels", animation(t, 500, 5)},
		{"2000 frames", animation(t, 1, 2001)},
		{"500 scans", append(photo, bytes.Repeat([]byte("\xff\xda"), 500)...)},
		{"HEIC image, which can't be read. Upload a JPEG", []byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic")},
		{"Settings > Camera > Formats > Most Compatible", []byte("\x00\x00\x00\x18ftypmif1\x00\x00\x00\x00mif1heix")},
		{"not a JPEG", []byte("\x00\x00\x00\x18ftypavif\x00\x00\x00\x00mif1miaf")},
	} {
		_, _, err := clean(c.upload, maxPixels)
		require.ErrorContains(t, err, c.cause)
		require.True(t, problem.Is(err, problem.Invalid))
	}
}

func FuzzClean(f *testing.F) {
	for _, name := range []string{"turned.jpg", "turned.png", "turned.webp", "lossless.webp", "clear.webp", "animated.webp", "progressive.jpg", "no-end-marker.jpg"} {
		f.Add(sample(f, name))
	}
	f.Add(animation(f, 8, 2))
	f.Fuzz(func(t *testing.T, upload []byte) {
		full, _, err := clean(upload, 10_000)
		if err != nil {
			require.True(t, problem.Is(err, problem.Invalid), err)
			return
		}
		corners(t, full)
	})
}
