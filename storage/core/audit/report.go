package audit

import (
	"context"
	"fmt"
)

// Report is what an audit found. Its JSON is part of the public interface.
type Report struct {
	OK          bool         `json:"ok"`
	Checks      []Outcome    `json:"checks"`
	Differences []Difference `json:"differences"`
}

// Outcome is how one check went. With an Error it did not finish.
type Outcome struct {
	Name        string `json:"name"`
	Examined    int64  `json:"examined"`
	Differences int64  `json:"differences"`
	Repaired    int64  `json:"repaired"`
	Error       string `json:"error,omitempty"`
}

// Difference is one place where an invariant does not hold.
type Difference struct {
	Check    string `json:"check"`
	Subject  string `json:"subject"`
	Detail   string `json:"detail"`
	Repaired bool   `json:"repaired"`
}

// Run runs the checks in order, so that each sees what those before it have repaired. One that fails
// does not stop the others. It calls progress with the running check's position and its outcome so far.
func Run(ctx context.Context, checks []Check, repair bool, progress func(i int, soFar Outcome)) Report {
	report := Report{OK: true, Differences: []Difference{}}
	for i, check := range checks {
		outcome := Outcome{Name: check.Name}
		progress(i, outcome)
		err := check.Run(ctx, func(n int64, findings []Finding) (err error) {
			outcome.Examined += n
			for _, found := range findings {
				difference := Difference{Check: check.Name, Subject: found.Subject, Detail: found.Detail}
				if repair && found.Repair != nil && err == nil {
					if err = found.Repair(ctx); err != nil {
						err = fmt.Errorf("repair %s: %w", found.Subject, err)
					} else {
						difference.Repaired = true
						outcome.Repaired++
					}
				}
				outcome.Differences++
				if outcome.Differences <= maxListed {
					report.Differences = append(report.Differences, difference)
				}
			}
			progress(i, outcome)
			return err
		})
		if err != nil {
			outcome.Error = err.Error()
		}
		report.Checks = append(report.Checks, outcome)
		report.OK = report.OK && err == nil && outcome.Differences == 0
	}
	return report
}
