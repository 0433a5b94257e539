package httpapi

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/workflow/exporter"
)

// exportTime bounds a whole download. Each write of it has transferTime.
const exportTime = 2 * time.Hour

// serveExport answers with a zip, or with errors in the shape that GraphQL's have.
func (a *API) serveExport(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), exportTime)
	defer cancel()
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{}) // whose end would cancel the request
	started := false
	err := a.export(ctx, r, func() io.Writer {
		started = true
		header := w.Header()
		header.Set("Content-Type", "application/zip")
		header.Set("Content-Disposition", `attachment; filename="export.zip"`)
		header.Set("Cache-Control", "no-store")
		return patientWriter{w}
	})
	switch {
	case err == nil:
	case started:
		a.logBucketFailure(ctx, err)
		panic(http.ErrAbortHandler) // which cuts the connection, so that the download fails
	default:
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(transferTime))
		a.sendFailure(ctx, w, err)
	}
}

func (a *API) export(ctx context.Context, r *http.Request, start func() io.Writer) error {
	caller, err := a.exec.Identify(ctx)
	if err == nil {
		err = a.exec.Charge(ctx, caller, 1)
	}
	if err != nil {
		return err
	}
	var named *int64
	if query := r.URL.Query(); query.Has("userId") {
		named = new(a.IDs.Number(publicid.User, query.Get("userId")))
	} else if caller.Operator {
		return problem.New(problem.Invalid.Because("BLANK"), "With the admin token, name the user: /export?userId=ID.")
	}
	return feature.Get[exporter.Store](a.Features).User(a.exec.WithShare(ctx, caller), caller, named, start)
}

// patientWriter extends the connection's deadline for as long as the client keeps reading.
type patientWriter struct{ http.ResponseWriter }

func (w patientWriter) Write(data []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(transferTime))
	return w.ResponseWriter.Write(data)
}
