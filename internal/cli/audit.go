package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/storage/core/audit"
)

type auditCommand struct {
	JSON   bool `help:"Print the report as JSON."`
	Repair bool `help:"Mend counts and caches. Money is never changed."`
}

func (c *auditCommand) Run(ctx context.Context, h *host) error {
	return h.withExistingApp(ctx, func(node *app.App) error {
		checks := node.Checks()
		bar := newBar(int64(len(checks)), !c.JSON)
		report := audit.Run(ctx, checks, c.Repair, func(i int, soFar audit.Outcome) {
			bar.Describe(fmt.Sprintf("%s: %d", soFar.Name, soFar.Examined))
			_ = bar.Set(i)
		})
		_ = bar.Finish()

		if c.JSON {
			return errors.Join(json.NewEncoder(os.Stdout).Encode(report), c.verdict(report))
		}
		return errors.Join(printReport(report), c.verdict(report))
	})
}

func printReport(report audit.Report) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, check := range report.Checks {
		result := "ok"
		if check.Error != "" {
			result = "not finished: " + check.Error
		} else if check.Differences > 0 {
			result = fmt.Sprintf("%d wrong", check.Differences)
		}
		_, _ = fmt.Fprintf(table, "%s\t%d examined\t%s\n", check.Name, check.Examined, result) // Flush reports it
	}
	err := table.Flush()
	for _, d := range report.Differences {
		if d.Repaired {
			d.Detail += " (repaired)"
		}
		fmt.Printf("%s, %s: %s\n", d.Check, d.Subject, d.Detail)
	}
	return err
}

// verdict fails on a difference that was repaired too: something caused it.
func (c *auditCommand) verdict(report audit.Report) error {
	var found, repaired int64
	for _, check := range report.Checks {
		found += check.Differences
		repaired += check.Repaired
	}
	switch {
	case report.OK:
		return nil
	case found == 0:
		return errors.New("the audit could not finish")
	case c.Repair:
		return fmt.Errorf("differences found: %d, repaired: %d", found, repaired)
	}
	return fmt.Errorf("differences found: %d; --repair mends counts and caches, but never money", found)
}
