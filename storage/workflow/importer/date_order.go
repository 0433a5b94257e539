package importer

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// dateOrders are those that a date may be in unless it opens with a year of four digits.
var dateOrders = [...]string{"dmy", "mdy", "ymd"}

// dateEvidence gathers what a column's dates say of their order, which is one for all.
type dateEvidence struct {
	// against has, for each order, the first date that can't be in it. split has the first on which two orders
	// disagree.
	against [len(dateOrders)]string
	split   [len(dateOrders)][len(dateOrders)]string
}

func (e *dateEvidence) add(cell string, line int) {
	parts := writtenParts(cell)
	if parts == nil || len(parts[1]) == 4 {
		return
	}
	var days [len(dateOrders)]time.Time
	for i, order := range dateOrders {
		day, err := time.Parse(dateLayout, orderedDate(parts[1:4], order))
		// A year of two digits that has yet to come is more likely a day.
		if err == nil && (len(parts[3]) == 4 || day.Year() <= time.Now().Year()) {
			days[i] = day
		}
	}
	if days == [len(days)]time.Time{} {
		return // a bad row, whatever the order
	}
	note := func(first *string) {
		if *first == "" {
			*first = fmt.Sprintf("line %d has %.40q", line, cell)
		}
	}
	for i := range days {
		if days[i].IsZero() {
			note(&e.against[i])
		}
		for j := range i {
			if !days[i].Equal(days[j]) {
				note(&e.split[j][i])
			}
		}
	}
}

// order returns one that fits every date, unless another does too and gives other days.
func (e *dateEvidence) order() (string, error) {
	first := slices.Index(e.against[:], "")
	if first < 0 {
		return "", fmt.Errorf("its dates are in more than one order: %s, and %s. "+
			"Pass --date-order dmy or --date-order mdy, which leaves the others as bad rows", e.against[0], e.against[1])
	}
	flags := []string{"--date-order " + dateOrders[first]}
	var example string
	for other := first + 1; other < len(dateOrders); other++ {
		if e.against[other] == "" && e.split[first][other] != "" {
			flags = append(flags, "--date-order "+dateOrders[other])
			example = e.split[first][other]
		}
	}
	if example != "" {
		return "", fmt.Errorf("%s, and no date settles whether the day comes first: pass %s",
			example, strings.Join(flags, " or "))
	}
	return dateOrders[first], nil
}

// dateLayout is that of orderedDate.
const dateLayout = "2006-1-2"

// orderedDate puts a date's three numbers as year, month and day.
func orderedDate(numbers []string, order string) string {
	if len(numbers[0]) == 4 {
		order = "ymd"
	}
	part := func(letter string) string { return numbers[strings.Index(order, letter)] }
	return fullYear(part("y")) + "-" + part("m") + "-" + part("d")
}

// fullYear takes two digits for a year from 1970 on, since no earlier time is imported.
func fullYear(year string) string {
	switch {
	case len(year) != 2:
		return year
	case year < "70":
		return "20" + year
	}
	return "19" + year
}
