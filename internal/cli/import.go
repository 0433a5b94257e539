package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/storage/importer"
)

type importCommand struct {
	Kind string   `arg:"" enum:"users,posts,likes,follows" help:"users, posts, likes or follows."`
	File *os.File `arg:"" help:"A CSV file with a header row, or - for standard input."`

	Map         map[string]string `mapsep:"," placeholder:"FIELD=COLUMN,…" help:"The column of a field, where the header has another name for it."`
	CreateUsers bool              `help:"Make the users whom the file names and nobody has imported."`
	Deleted     string            `placeholder:"COLUMN[=VALUE]" help:"Skip the rows where this column is true or a time, or has that value."`
	DryRun      bool              `help:"Report what would happen, and change nothing."`
	PhoneRegion string            `env:"RENAO_PHONE_REGION" default:"CN" help:"The country whose phone numbers can't be usernames."`

	Separator string `default:"," help:"One character, or tab."`
	Encoding  string `default:"utf-8" help:"That of a file without a byte-order mark, such as gbk or windows-1252."`
	SkipRows  uint16 `placeholder:"N" help:"The lines above the header."`
	DateOrder string `enum:",dmy,mdy" default:"" placeholder:"ORDER" help:"dmy or mdy, for dates such as 01/02/2024."`
	Timezone  string `env:"RENAO_TIMEZONE" default:"UTC" help:"That of times that name none."`
}

func (c *importCommand) Run(ctx context.Context, h *host) error {
	separator := strings.NewReplacer("tab", "\t", `\t`, "\t").Replace(c.Separator)
	if utf8.RuneCountInString(separator) != 1 || strings.ContainsAny(separator, "\"\r\n") {
		return fmt.Errorf("--separator must be one character, or tab, not %q", c.Separator)
	}
	zone, err := config.LoadZone("--timezone", c.Timezone)
	if err != nil {
		return err
	}
	region, err := config.ParseRegion("--phone-region", c.PhoneRegion)
	if err != nil {
		return err
	}
	return h.withApp(ctx, false, func(node *app.App) error {
		node.Accounts.PhoneRegion = region
		bar := newStages()
		report, err := importer.Run(ctx, node.DB, node.ImportStores(), importer.Job{
			Kind: c.Kind, Source: c.watched(bar), CreateUsers: c.CreateUsers, DryRun: c.DryRun, Progress: bar.show,
			Format: importer.Format{
				Encoding: c.Encoding, Separator: []rune(separator)[0], SkipRows: int(c.SkipRows), Columns: c.Map, Deleted: c.Deleted, DateOrder: c.DateOrder, Zone: zone,
			},
			Bad: func(line int64, cause string) {
				bar.end()
				fmt.Printf("line %d: %s\n", line, cause)
			},
		})
		if bar.end(); err != nil {
			return fmt.Errorf("%s: %w", c.File.Name(), err)
		}
		return c.sumUp(report, h.place())
	})
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

func (c *importCommand) watched(bar stages) io.Reader {
	var done, size int64
	if info, err := c.File.Stat(); err == nil {
		size = info.Size()
	}
	return readerFunc(func(p []byte) (int, error) {
		n, err := c.File.Read(p)
		done += int64(n)
		bar.show("reading", done, max(size, done))
		return n, err
	})
}

func (c *importCommand) sumUp(r importer.Report, place string) error {
	verb := map[bool]string{false: "Imported", true: "Would import"}[c.DryRun]
	fmt.Printf("%s %d %s and %d unknown users into %s.\nAlready there: %d. Marked as deleted: %d. Bad: %d.\n",
		verb, r.Imported, c.Kind, r.NewUsers, place, r.There, r.Deleted, r.Bad)
	if len(r.Unread) > 0 {
		fmt.Printf("Columns that were not read: %q. --map and --deleted put one to use.\n", r.Unread)
	}
	if r.Bad > 0 {
		return fmt.Errorf("bad rows: %d, listed above; all others are fine", r.Bad)
	}
	return nil
}
