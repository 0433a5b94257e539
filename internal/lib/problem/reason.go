package problem

import "time"

// Cause is a Code, or a Reason where the code alone would not tell a user what to change.
type Cause interface{ reason() Reason }

// Detail is what a client needs to word a problem in its own language. Any of it may be missing.
type Detail struct {
	// Reason is a value of the schema's UserErrorReason.
	Reason string

	Min, Max *float64
	Until    *time.Time
}

// Reason is a code with its detail.
type Reason struct {
	code   Code
	detail Detail
}

func (c Code) reason() Reason   { return Reason{code: c} }
func (r Reason) reason() Reason { return r }

// Because narrows a code down.
func (c Code) Because(reason string) Reason { return Reason{c, Detail{Reason: reason}} }

// Min adds the least that is allowed.
func (r Reason) Min(least int) Reason {
	r.detail.Min = new(float64(least))
	return r
}

// Max adds the most that is allowed.
func (r Reason) Max(most int) Reason {
	r.detail.Max = new(float64(most))
	return r
}

// Until adds the time when the refusal ends.
func (r Reason) Until(end time.Time) Reason {
	r.detail.Until = &end
	return r
}

// Outside is the reason for a number that is not from least to most.
func Outside(least, most int) Reason { return Invalid.Because("OUT_OF_RANGE").Min(least).Max(most) }
