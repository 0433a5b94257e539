package imaging

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/bep/imagemeta"
)

// These follow what Go's decoders allocate. Where a header leaves it open, they take the worse case.
const (
	fixedBytes = 3 << 20  // tables, compressors and the thumbnail
	frameBytes = 16 << 10 // a GIF frame's palette
	sideBytes  = 128      // for each pixel of the longer side: rows, and the weights for scaling
	blockSide  = 32       // to which a JPEG's or a WebP's planes are padded

	// metadataBytes is for inflating, copying and parsing a profile. It is freed before the pixels are decoded.
	metadataBytes = 4*maxMetadataBytes + 8*maxTagBytes
)

func memoryBytes(upload []byte, format imagemeta.ImageFormat, header image.Config, frames int, pixels int64) int64 {
	width, height := int64(header.Width), int64(header.Height)
	padded := float64((width + blockSide) * (height + blockSide))
	var decoded float64
	switch format {
	case imagemeta.JPEG:
		decoded = padded * jpegBytesPerPixel(upload, header)
	case imagemeta.PNG:
		decoded = float64(pixels) * pngBytesPerPixel(upload, header)
	case imagemeta.WebP:
		// An animation's frame may not have been collected when the next is decoded.
		decoded = float64(min(frames, 2))*padded*webpBytesPerPixel(upload) + float64(len(upload))
	default: // a GIF's interlaced frame is copied
		decoded = float64(2*pixels + int64(frames)*frameBytes)
	}
	if mayUnpackMetadata(upload) {
		decoded = max(decoded, metadataBytes)
	}
	halfScaled := 4 * thumbnailSide * min(width, height)
	return int64(decoded) + halfScaled + sideBytes*max(width, height) + int64(len(upload)) + fixedBytes
}

func mayUnpackMetadata(upload []byte) bool {
	signatures := []string{"ICC_PROFILE", "ICCP", "iCCP", "Raw profile type", "XML:com.adobe.xmp"}
	return slices.ContainsFunc(signatures, func(s string) bool { return bytes.Contains(upload, []byte(s)) })
}

func pngBytesPerPixel(upload []byte, header image.Config) float64 {
	const bitDepth, interlaceMethod = 24, 28
	perPixel := 4.0
	_, paletted := header.ColorModel.(color.Palette)
	gray := header.ColorModel == color.GrayModel || header.ColorModel == color.Gray16Model
	if paletted || gray && !bytes.Contains(upload, []byte("tRNS")) {
		perPixel = 1
	}
	if upload[bitDepth] == 16 {
		perPixel *= 2
	}
	if upload[interlaceMethod] != 0 { // each pass is decoded separately, and then merged
		perPixel *= 2
	}
	return perPixel
}

func webpBytesPerPixel(upload []byte) float64 {
	const planes, lossless = 1.6, 6.5 // the second with its transforms
	switch {
	case bytes.Contains(upload, []byte("ALPH")):
		return planes + 1 + lossless
	case bytes.Contains(upload, []byte("VP8L")):
		return lossless
	}
	return planes
}

// jpegBytesPerPixel tries every byte sequence that looks like the frame's header, as countGIFFrames does.
func jpegBytesPerPixel(upload []byte, header image.Config) (most float64) {
	const beforeSize = 5
	size := binary.BigEndian.AppendUint32(nil, uint32(header.Height)<<16|uint32(header.Width))
	for i := beforeSize; i+len(size) < len(upload); i++ {
		marker := upload[i-beforeSize+1]
		isFrame := upload[i-beforeSize] == 0xff && marker >= markerBaseline && marker <= markerProgressive
		if !isFrame || !bytes.HasPrefix(upload[i:], size) {
			continue
		}
		samples := samplesPerPixel(upload[i+len(size):])
		if marker == markerProgressive { // which keeps a 32-bit coefficient for each sample
			samples *= 5
		}
		most = max(most, samples)
	}
	if header.ColorModel != color.YCbCrModel && header.ColorModel != color.GrayModel { // RGB and CMYK are converted
		most += 4
	}
	return most
}

// samplesPerPixel reads the components of a JPEG's frame: their number, and three bytes for each.
func samplesPerPixel(components []byte) float64 {
	const subsampled = 0x11
	count := float64(min(components[0], 4))
	if count != 3 || len(components) < 10 || components[5] != subsampled || components[8] != subsampled {
		return count
	}
	across, down := components[2]>>4, components[2]&0xf
	if across == 3 || down > 2 { // which the decoder does not keep subsampled
		return count
	}
	return 1 + 2/float64(max(across*down, 1))
}
