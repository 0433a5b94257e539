package seed

import (
	"image"
	"image/color"
	"math"
)

const width, height = 900, 600

// lanterns draws a row of them at night, as a PNG.
func lanterns(paper color.RGBA) image.Image {
	gold := color.RGBA{240, 190, 90, 255}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			pixel := mix(color.RGBA{18, 20, 56, 255}, color.RGBA{92, 40, 74, 255}, float64(y)/height)
			for i, centre := range []image.Point{{190, 240}, {450, 330}, {710, 210}} {
				size := float64(90 + i%2*30)
				dx, dy := float64(x-centre.X)/size, float64(y-centre.Y)/size/0.82
				r := math.Hypot(dx, dy)
				pixel = mix(pixel, paper, 0.5*math.Exp(-r*r/2))
				if math.Abs(dx) < 0.015 && dy < 1.8 || math.Abs(dx) < 0.32 && math.Abs(dy) < 1.1 {
					pixel = gold
				}
				ribs := math.Pow(math.Cos(6*math.Asin(dx/math.Sqrt(1-min(dy*dy, 0.999)))), 40)
				if r < 1 {
					pixel = mix(pixel, mix(paper, gold, 0.45*(1-r*r)+0.3*ribs), (1-r)*size)
				}
			}
			picture.SetRGBA(x, y, pixel)
		}
	}
	return picture
}

func mix(from, to color.RGBA, share float64) color.RGBA {
	between := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*min(share, 1)) }
	return color.RGBA{between(from.R, to.R), between(from.G, to.G), between(from.B, to.B), 255}
}
