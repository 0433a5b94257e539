package imaging

import (
	"image"
	"image/color"
	"math"
	"sync"
)

// The numbers of channels that stored pixels can have, without alpha.
const (
	grayChannels = 1
	rgbChannels  = 3
	cmykChannels = 4
)

// gridSides has the number of points along each axis of a colourTable, by its number of channels.
var gridSides = map[int]int{grayChannels: 256, rgbChannels: 33, cmykChannels: 17}

// A colourSpace converts a stored colour to linear sRGB, without clipping it to the gamut.
// The colour's channels run from 0 to 1.
type colourSpace func(stored [4]float64) [3]float64

// A colourTable converts to sRGB. It holds a colour space's values on a grid, so that a pixel costs the same
// whatever the profile asks for. A nil table leaves colours as they are.
type colourTable struct {
	channels, side int
	light          [][3]float32 // the first channel varies fastest
}

// colourTable is nil for sRGB, and where the colour space is missing or broken, which a viewer also takes for sRGB.
func (m metadata) colourTable(channels int) *colourTable {
	// The library panics on some broken profiles, and on primaries whose matrix it can't invert.
	defer func() { _ = recover() }()
	if table := codePointTable(m.codePoints); table != nil {
		return table.unlessSRGB()
	}
	if table := profileTable(m.icc, channels); table != nil {
		return table.unlessSRGB()
	}
	return chromaticityTable(m.gamma, m.chromaticities).unlessSRGB()
}

func newColourTable(channels int, space colourSpace) *colourTable {
	t := &colourTable{channels: channels, side: gridSides[channels]}
	t.light = make([][3]float32, int(math.Pow(float64(t.side), float64(channels))))
	for i := range t.light {
		light := space(t.storedAt(i))
		t.light[i] = [3]float32{float32(light[0]), float32(light[1]), float32(light[2])}
	}
	return t
}

func (t *colourTable) storedAt(index int) (stored [4]float64) {
	for channel := range t.channels {
		stored[channel] = float64(index%t.side) / float64(t.side-1)
		index /= t.side
	}
	return stored
}

// unlessSRGB returns nil for a table that changes next to nothing. The many sRGB profiles differ only in rounding.
func (t *colourTable) unlessSRGB() *colourTable {
	const tolerance = 2
	if t == nil || t.channels == cmykChannels {
		return t
	}
	levels := sRGBLevels()
	for i, light := range t.light {
		stored := t.storedAt(i)
		for channel, value := range light {
			if math.Abs(float64(levels.of(value))-255*stored[channel%t.channels]) > tolerance {
				return t
			}
		}
	}
	return nil
}

// lookUp takes channels of 16 bits. It interpolates between the corners of the simplex around the colour: from the
// grid point below it, one step along each channel, the one with the largest remainder first.
func (t *colourTable) lookUp(stored [4]uint32, alpha uint8) color.NRGBA {
	type step struct {
		stride int
		weight float32
	}
	var steps [4]step
	index, stride := 0, 1
	for channel := range t.channels {
		position := float32(stored[channel]) * (float32(t.side-1) / math.MaxUint16)
		below := min(int(position), t.side-2)
		steps[channel] = step{stride, position - float32(below)}
		for i := channel; i > 0 && steps[i].weight > steps[i-1].weight; i-- {
			steps[i], steps[i-1] = steps[i-1], steps[i]
		}
		index += below * stride
		stride *= t.side
	}
	r, g, b := t.light[index][0], t.light[index][1], t.light[index][2]
	for _, s := range steps[:t.channels] {
		from, to := &t.light[index], &t.light[index+s.stride]
		r += s.weight * (to[0] - from[0])
		g += s.weight * (to[1] - from[1])
		b += s.weight * (to[2] - from[2])
		index += s.stride
	}
	levels := sRGBLevels()
	return color.NRGBA{levels.of(r), levels.of(g), levels.of(b), alpha}
}

func (t *colourTable) lookUpRGBA(c color.RGBA64) color.NRGBA {
	stored := [4]uint32{uint32(c.R), uint32(c.G), uint32(c.B)}
	if c.A != 0 && c.A != math.MaxUint16 {
		for i, premultiplied := range stored {
			stored[i] = premultiplied * math.MaxUint16 / uint32(c.A)
		}
	}
	return t.lookUp(stored, uint8(c.A>>8))
}

// convert returns a view of an image in sRGB.
func (t *colourTable) convert(pixels image.Image) image.Image {
	if t == nil {
		return pixels
	}
	paletted, ok := pixels.(*image.Paletted)
	if !ok {
		return converted{pixels, t}
	}
	view := *paletted
	view.Palette = nil
	for _, c := range paletted.Palette {
		view.Palette = append(view.Palette, t.lookUpRGBA(color.RGBA64Model.Convert(c).(color.RGBA64)))
	}
	return &view
}

type converted struct {
	stored image.Image
	table  *colourTable
}

func (converted) ColorModel() color.Model   { return color.NRGBAModel }
func (c converted) Bounds() image.Rectangle { return c.stored.Bounds() }
func (c converted) Opaque() bool            { return isOpaque(c.stored) }

func (c converted) At(x, y int) color.Color {
	widen := func(value uint8) uint32 { return 0x101 * uint32(value) } // to 16 bits
	switch stored := c.stored.(type) {
	case *image.CMYK:
		ink := stored.CMYKAt(x, y)
		return c.table.lookUp([4]uint32{widen(ink.C), widen(ink.M), widen(ink.Y), widen(ink.K)}, math.MaxUint8)
	case image.RGBA64Image: // unlike At, RGBA64At does not allocate
		return c.table.lookUpRGBA(stored.RGBA64At(x, y))
	}
	return c.table.lookUpRGBA(color.RGBA64Model.Convert(c.stored.At(x, y)).(color.RGBA64))
}

// levelTable has the 8-bit sRGB level for each amount of light from 0 to 1.
type levelTable [1 << 14]uint8

var sRGBLevels = sync.OnceValue(func() *levelTable {
	var levels levelTable
	level := 0
	for i := range levels {
		for sRGBToLinear((float64(level)+0.5)/255) < float64(i)/float64(len(levels)-1) {
			level++
		}
		levels[i] = uint8(level)
	}
	return &levels
})

// of clips light that is outside the gamut.
func (l *levelTable) of(light float32) uint8 {
	switch {
	case light >= 1:
		return math.MaxUint8
	case light > 0:
		return l[int(light*float32(len(l)-1)+0.5)]
	}
	return 0 // also for the NaN that a broken profile can give
}

func sRGBToLinear(value float64) float64 {
	if value <= 0.04045 {
		return value / 12.92
	}
	return math.Pow((value+0.055)/1.055, 2.4)
}
