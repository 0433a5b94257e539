// Package calendar says which day it is in the installation's time zone. A day is its date at midnight
// UTC, whatever the zone, so the next one is always 24 hours on.
package calendar

import (
	"time"
	_ "time/tzdata" // for machines without their own
)

// Day is the step from one day to the next.
const Day = 24 * time.Hour

// Calendar is a clock in a time zone. The zone is set before a node serves.
type Calendar struct {
	Zone *time.Location
	Now  func() time.Time
}

// Today returns the day.
func (c *Calendar) Today() time.Time {
	year, month, day := c.Now().In(c.Zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
