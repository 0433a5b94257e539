package imaging_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// baselineJPEG has the four colours of the samples, and no metadata.
func baselineJPEG(t testing.TB) []byte {
	pixels, _, err := image.Decode(bytes.NewReader(sample(t, "lossless.webp")))
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, pixels, &jpeg.Options{Quality: 95}))
	return file.Bytes()
}

// grayJPEG is a row of 64 blocks, each of two zero bits. If it restarts, it does so halfway.
func grayJPEG(restarts bool) []byte {
	oneCode := "\x01" + string(make([]byte, 16))
	head := slices.Concat([]byte("\xff\xd8"), jpegSegment(0xdb, "\x00"+string(bytes.Repeat([]byte{1}, 64))),
		jpegSegment(0xc0, "\x08\x00\x08\x02\x00\x01\x01\x11\x00"), jpegSegment(0xc4, "\x00"+oneCode+"\x10"+oneCode))
	scan, half := jpegSegment(0xda, "\x01\x01\x00\x00\x3f\x00"), make([]byte, 8)
	if restarts {
		return slices.Concat(head, jpegSegment(0xdd, "\x00\x20"), scan, half, []byte("\xff\xd0"), half, []byte("\xff\xd9"))
	}
	return slices.Concat(head, scan, half, half, []byte("\xff\xd9"))
}

func TestAJPEGNeedsNoEndMarker(t *testing.T) {
	full, _, err := clean(sample(t, "no-end-marker.jpg"), maxPixels)
	require.NoError(t, err)
	require.Equal(t, []int{64, 64}, []int{full.Width, full.Height})

	for name, whole := range map[string][]byte{"baseline": baselineJPEG(t), "progressive": sample(t, "progressive.jpg")} {
		want, _, err := clean(whole, maxPixels)
		require.NoError(t, err)
		for _, ending := range []string{
			"", "\xff", string(make([]byte, 500)), "\xff\xff\xff\xff", "\x00\x00\x01\x0aImage_UTC_Data\xff\x01\xff\xc4SEFT",
			string(sample(t, "turned.jpg")), "\xff\xd9\x00\x00\x00\x18ftypmp42\xff\xda",
		} {
			got, _, err := clean(slices.Concat(whole[:len(whole)-2], []byte(ending)), maxPixels)
			require.NoError(t, err, "%s, ending in %.20q", name, ending)
			require.Equal(t, want, got)
		}
	}
}

func TestAJPEGThatEndsInAFlatAreaNeedsNoEndMarker(t *testing.T) {
	for _, restarts := range []bool{false, true} {
		whole := grayJPEG(restarts)
		_, _, err := clean(whole[:len(whole)-2], maxPixels)
		require.NoError(t, err)
	}
}

func TestAJPEGThatIsCutShortAnywhereIsRefused(t *testing.T) {
	thumbnail := jpegSegment(0xe1, "Exif\x00\x00"+string(grayJPEG(false))) // with an end marker of its own
	for name, whole := range map[string][]byte{
		"baseline": jpegWith(baselineJPEG(t), thumbnail), "progressive": jpegWith(sample(t, "progressive.jpg"), thumbnail),
		"flat": grayJPEG(false), "restarting": grayJPEG(true), "panorama": append(sample(t, "no-end-marker.jpg"), 0xff, 0xd9),
	} {
		for length := 2; length < len(whole)-2; length++ {
			_, _, err := clean(whole[:length], maxPixels)
			require.ErrorContains(t, err, "damaged or incomplete", "%s, %d of %d bytes", name, length, len(whole))
		}
	}
}

func TestADownloadThatNeverFilledItsFileIsRefused(t *testing.T) {
	whole := baselineJPEG(t)
	_, _, err := clean(slices.Concat(whole[:len(whole)-60], make([]byte, 5000)), maxPixels)
	require.ErrorContains(t, err, "damaged or incomplete")
}
