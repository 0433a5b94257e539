package imaging

import (
	"math"

	"github.com/kovidgoyal/imaging/colorconv"
	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// Code points of ITU-T H.273.
const (
	primariesSRGB       = 1
	transferUnspecified = 2
	transferLinear      = 8
	transferPQ          = 16
	transferHLG         = 18
)

// codePointTable reads a cICP chunk. It is nil if the chunk names nothing known.
func codePointTable(chunk []byte) *colourTable {
	if len(chunk) != 4 || chunk[1] == transferUnspecified {
		return nil
	}
	from := meta.CodingIndependentCodePoints{
		ColorPrimaries: chunk[0], TransferCharacteristics: chunk[1], MatrixCoefficients: chunk[2],
		VideoFullRange: 1, IsSet: true,
	}
	pipeline := from.PipelineTo(meta.CodingIndependentCodePoints{
		ColorPrimaries: primariesSRGB, TransferCharacteristics: transferLinear, VideoFullRange: 1,
	})
	if pipeline == nil {
		return nil
	}
	white := 1.0 // for HDR, the reference white of ITU-R BT.2408; anything brighter is clipped
	switch from.TransferCharacteristics {
	case transferPQ:
		white = 203.0 / 10_000
	case transferHLG:
		white = 0.265
	}
	narrowRange := chunk[3] == 0
	return newColourTable(rgbChannels, func(stored [4]float64) [3]float64 {
		if narrowRange {
			for i, value := range stored {
				stored[i] = max(0, (255*value-16)/219)
			}
		}
		r, g, b := pipeline.Transform(stored[0], stored[1], stored[2])
		return [3]float64{r / white, g / white, b / white}
	})
}

// chromaticityTable reads the chunks gAMA and cHRM. It is nil without a gamma.
func chromaticityTable(gamma, chromaticities []byte) *colourTable {
	const unit = 100_000
	if len(gamma) != 4 || uint32At(gamma, 0) == 0 {
		return nil
	}
	toLinear := sRGBToLinear // programs that write a gamma of 2.2 mean sRGB
	if exponent := unit / float64(uint32At(gamma, 0)); math.Abs(exponent-2.2) > 0.05 {
		toLinear = func(value float64) float64 { return math.Pow(value, exponent) }
	}
	toSRGB := func(r, g, b float64) (float64, float64, float64) { return r, g, b }
	if len(chromaticities) == 32 {
		var points icc.Matrix3
		point := func(n int) (x, y, z float64) {
			x, y = float64(uint32At(chromaticities, 8*n))/unit, float64(uint32At(chromaticities, 8*n+4))/unit
			return x, y, 1 - x - y
		}
		for primary := range 3 {
			points[0][primary], points[1][primary], points[2][primary] = point(1 + primary)
		}
		inverse, err := points.Inverted()
		x, y, z := point(0)
		if err != nil || y == 0 {
			return nil
		}
		inWhiteR, inWhiteG, inWhiteB := inverse.Transform(x/y, 1, z/y)
		adapted := colorconv.NewConvertColor(x/y, 1, z/y, 1)
		toSRGB = func(r, g, b float64) (float64, float64, float64) {
			return adapted.XYZToLinearRGB(points.Transform(r*inWhiteR, g*inWhiteG, b*inWhiteB))
		}
	}
	return newColourTable(rgbChannels, func(stored [4]float64) [3]float64 {
		r, g, b := toSRGB(toLinear(stored[0]), toLinear(stored[1]), toLinear(stored[2]))
		return [3]float64{r, g, b}
	})
}
