package report

import (
	"html"
	"io"
	"slices"
	"strings"
)

// In pixels.
const (
	chartWidth = 760
	barsLeft   = 250
	longestBar = 440
	rowHeight  = 22
)

// WriteChart draws each table's rates as bars, on a scale of its own, as SVG.
func WriteChart(w io.Writer, tables []*Table) {
	var body strings.Builder
	y := 8
	for _, table := range tables {
		if !slices.Contains(table.Columns, Rate) {
			continue
		}
		y += rowHeight
		line(&body, `<text x="16" y="%d" font-weight="600">%s (requests a second)</text>`, y, html.EscapeString(table.Title))
		y = drawBars(&body, table.Rows, y+4) + rowHeight/2
	}
	line(w, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">`, chartWidth, y+8)
	line(w, `<title>Requests a second, by contender</title>`)
	line(w, `<rect width="100%%" height="100%%" fill="#fff"/>`+"\n%s</svg>", body.String())
}

func drawBars(w io.Writer, rows []*Row, y int) int {
	var highest float64
	for _, row := range rows {
		rate, _ := row.Get(Rate)
		highest = max(highest, rate)
	}
	for _, row := range rows {
		y += rowHeight
		label, length := "wrong result: no speed", 0.0
		if rate, known := row.Get(Rate); known {
			label, length = english.Sprintf("%.0f", rate), longestBar*rate/highest
		}
		line(w, `<text x="%d" y="%d" text-anchor="end">%s</text>`, barsLeft-8, y, html.EscapeString(row.Name))
		line(w, `<rect x="%d" y="%d" width="%.1f" height="16" rx="2" fill="%s"/>`, barsLeft, y-13, length, map[bool]string{true: "#d1242f", false: "#9aa4af"}[row.Ours])
		line(w, `<text x="%.1f" y="%d">%s</text>`, barsLeft+length+6, y, label)
	}
	return y
}
