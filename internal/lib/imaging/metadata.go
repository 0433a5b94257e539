package imaging

import (
	"bytes"
	"regexp"

	"github.com/bep/imagemeta"
)

// maxMetadataBytes bounds a block of metadata that has to be inflated or joined. A printer's colour profile, the
// largest in use, has 2.7 MB.
const maxMetadataBytes = 4 << 20

var (
	exifPrefix     = []byte("Exif\x00\x00")
	xmpOrientation = regexp.MustCompile(`^\s*(?:=\s*["']|>\s*)([1-8])\b`)
)

// metadata is what an upload says about how to show its pixels. Any of it may be missing.
type metadata struct {
	exif, xmp, icc []byte

	// A PNG's other ways to name its colour space: the chunks cICP, gAMA and cHRM.
	codePoints, gamma, chromaticities []byte
}

func readMetadata(upload []byte, format imagemeta.ImageFormat) metadata {
	switch format {
	case imagemeta.JPEG:
		return jpegMetadata(upload)
	case imagemeta.PNG:
		return pngMetadata(upload)
	default:
		return webpMetadata(upload)
	}
}

// orientation is 0 where the metadata is missing or broken, as it is to a viewer. EXIF comes before XMP, which
// programs that rotate an image often leave unchanged.
func (m metadata) orientation() (found uint16) {
	// The prefix belongs in a JPEG only, but many programs carry it into a PNG or a WebP.
	tiff := bytes.TrimPrefix(m.exif, exifPrefix)
	_, _ = imagemeta.Decode(imagemeta.Options{
		R: bytes.NewReader(tiff), ImageFormat: imagemeta.TIFF, Sources: imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
			return tag.Namespace == "IFD0" && tag.Tag == "Orientation"
		},
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch value := tag.Value.(type) {
			case uint16:
				found = value
			case uint32: // against the standard, but some Android phones write it
				found = uint16(value)
			}
			return imagemeta.ErrStopWalking
		},
	})
	if found != 0 {
		return found
	}
	_, value, _ := bytes.Cut(m.xmp, []byte("tiff:Orientation"))
	if match := xmpOrientation.FindSubmatch(value); match != nil {
		return uint16(match[1][0] - '0')
	}
	return 0
}
