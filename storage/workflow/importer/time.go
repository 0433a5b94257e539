package importer

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/renao-social/renao/internal/lib/text"
)

const (
	monthName = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	weekday   = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`
	dayNumber = `(\d\d?)(?:st|nd|rd|th)?`

	// earliestMillisecond is in 1990. Twelve digits below it are a date in some compact form, such as 310120240800.
	earliestMillisecond = 631152000000
)

var (
	// written has a date's three numbers, the hour, the minute, the second with its fraction, AM or PM, and the zone.
	written = regexp.MustCompile(`(?i)^(\d{4}|\d\d?)[-/.年] ?(\d\d?)[-/.月] ?(\d{4}|\d\d?)[日.]?` +
		`(?:(?:[T, ]+| at )(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(AM|PM)? ?` +
		`(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?(?: UTC)?)?$`)

	// compact is ISO 8601's basic form, with or without its T: the date, the hour, minute and second, the fraction
	// and the zone.
	compact = regexp.MustCompile(`(?i)^((?:19[7-9]|20\d)\d)(\d\d)(\d\d)` +
		`(?:[T _-]?(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+)|(\d{3}))?)?)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$`)

	dayThenName = regexp.MustCompile(`(?i)^` + weekday + dayNumber + `[-. /]+` + monthName +
		`[-, /]+(\d{4}|\d\d)\b(.*)$`)
	nameThenDay = regexp.MustCompile(`(?i)^` + weekday + monthName + `[- /]` + dayNumber +
		`[-, /]+(\d{4}|\d\d)((?:[, ].*)?)$`)
	yearLast = regexp.MustCompile(`(?i)^` + weekday + monthName + ` (\d\d?)( \d\d:.*) (\d{4})$`)

	// Chinese, Japanese and Korean name the half of the day before the hour.
	halfFirst = regexp.MustCompile(`(上午|下午|午前|午後|오전|오후) ?([\d:.]+)`)
	halves    = strings.NewReplacer(
		"上午", "AM", "午前", "AM", "오전", "AM", "a.m.", "AM", "a. m.", "AM",
		"下午", "PM", "午後", "PM", "오후", "PM", "p.m.", "PM", "p. m.", "PM")

	// unixTime is in seconds, milliseconds, microseconds or nanoseconds.
	unixTime = regexp.MustCompile(`^(\d{9,10}|\d{12,13}|\d{15,16}|\d{18,19})(?:[.,](\d+))?$`)

	// serialDay is a spreadsheet's count of days, from 1982 on.
	serialDay = regexp.MustCompile(`^[3-6]\d{4}(?:[.,]\d+)?$`)
)

// noTime covers the date that MySQL writes for none.
func noTime(cell string) bool { return cell == "" || strings.HasPrefix(cell, "0000-00-00") }

// looksLikeTime reports whether a cell has the shape of one, in any order of day and month.
func looksLikeTime(cell string) bool {
	return unixTime.MatchString(cell) || serialDay.MatchString(cell) || writtenParts(cell) != nil
}

// writtenParts returns the groups of written for a date in any of the calendar's forms, or nil.
func writtenParts(cell string) []string {
	if cell == "" {
		return nil
	}
	cell = halves.Replace(halfFirst.ReplaceAllString(text.Digits(text.Spaced(cell)), " $2 $1"))
	if parts := written.FindStringSubmatch(cell); parts != nil {
		return parts
	}
	if m := compact.FindStringSubmatch(cell); m != nil && !isUnixTime(cell) {
		second := cmp.Or(m[6], "00") + "." + cmp.Or(m[7], m[8], "0")
		return []string{cell, m[1], m[2], m[3], m[4], m[5], second, "", m[9]}
	}
	var year, month, day, rest string
	if m := dayThenName.FindStringSubmatch(cell); m != nil {
		day, month, year, rest = m[1], m[2], m[3], m[4]
	} else if m := nameThenDay.FindStringSubmatch(cell); m != nil {
		month, day, year, rest = m[1], m[2], m[3], m[4]
	} else if m := yearLast.FindStringSubmatch(cell); m != nil {
		month, day, rest, year = m[1], m[2], m[3], m[4]
	}
	named, err := time.Parse("Jan", month)
	if err != nil {
		return nil
	}
	return written.FindStringSubmatch(fmt.Sprintf("%s-%d-%s%s", fullYear(year), named.Month(), day, rest))
}

// isUnixTime decides for digits that also have the compact form. As Unix time, twelve of those are in the 1970s,
// and ten are in 2032 or later.
func isUnixTime(digits string) bool {
	seconds, err := strconv.ParseInt(digits, 10, 64)
	return err == nil && len(digits) == 10 && seconds <= time.Now().Unix()
}

// readTime returns the zero time for none.
func (f Format) readTime(cell string) (time.Time, error) {
	cell = text.Digits(text.Spaced(cell))
	if noTime(cell) {
		return time.Time{}, nil
	}
	var at time.Time
	var ok bool
	if parts := writtenParts(cell); parts != nil {
		at, ok = f.readWritten(parts)
	} else if parts := unixTime.FindStringSubmatch(cell); parts != nil {
		at, ok = readUnix(parts[1], parts[2])
	} else if serialDay.MatchString(cell) {
		days, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		whole, fraction := math.Modf(days)
		at, ok = time.Date(1899, 12, 30+int(whole), 0, 0, int(math.Round(fraction*24*60*60)), 0, f.Zone), err == nil
	}
	if !ok {
		return at, badRow(fmt.Sprintf(
			"%.40q is not a time such as 2024-01-31 08:00:00, 2024-01-31T08:00:00+08:00 or 1706688000", cell))
	}
	return at, nil
}

func readUnix(digits, fraction string) (_ time.Time, ok bool) {
	// Each three digits past the tenth are a finer unit.
	point := len(digits) - (len(digits)-9)/3*3
	seconds, _ := strconv.ParseInt(digits[:point], 10, 64)
	nanoseconds, _ := strconv.ParseInt((digits[point:] + fraction + "000000000")[:9], 10, 64)
	at := time.Unix(seconds, nanoseconds)
	return at, point == len(digits) || at.UnixMilli() >= earliestMillisecond
}

func (f Format) readWritten(parts []string) (_ time.Time, ok bool) {
	clock, layout := fmt.Sprintf("%02s:%02s:%02s", parts[4], parts[5], parts[6]), dateLayout+" 15:04:05"
	if half := strings.ToUpper(parts[7]); half != "" {
		clock, layout = clock+half, dateLayout+" 03:04:05PM"
	}
	zone := f.Zone
	if sign := strings.IndexAny(parts[8], "+-"); sign >= 0 {
		offset := strings.ReplaceAll(parts[8][sign:], ":", "") + "00"
		clock, layout = clock+offset[:5], layout+"-0700"
	} else if parts[8] != "" {
		zone = time.UTC
	}
	at, err := time.ParseInLocation(layout, orderedDate(parts[1:4], f.DateOrder)+" "+clock, zone)
	return at, err == nil
}
