package httpapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/core/feature"
)

const (
	// transferTime is what a phone on a poor connection needs for a photo.
	transferTime = 2 * time.Minute

	// formAllowance is for what a form puts around its file.
	formAllowance = 64 << 10
)

// serveUpload answers with an Image, or with errors in the shape that GraphQL's have.
func (a *API) serveUpload(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := allowTransfer(w, r)
	defer cancel()
	tooLarge := problem.New(problem.Invalid.Because("FILE_TOO_LARGE").Max(a.Settings.MaxImageBytes),
		"The image is larger than %d bytes.", a.Settings.MaxImageBytes)
	uploaded, err := a.upload(ctx, func(to io.Writer) error {
		file, err := findFile(w, r, int64(a.Settings.MaxImageBytes)+formAllowance)
		var size int64
		if err == nil {
			size, err = io.Copy(to, io.LimitReader(file, int64(a.Settings.MaxImageBytes)+1))
		}
		_, serverFault := errors.AsType[*fs.PathError](err)
		switch {
		case size > int64(a.Settings.MaxImageBytes):
			return tooLarge
		case err != nil && !serverFault:
			return problem.New(problem.Invalid.Because("IMAGE_DAMAGED"),
				"No file could be read. Send it as the body, or in a multipart form.")
		}
		return err
	})
	if err == nil {
		body, _ := json.Marshal(uploaded) // plain values
		w.Header().Set("Location", uploaded.URL)
		send(w, plainJSON, http.StatusCreated, body)
		return
	}
	a.logBucketFailure(ctx, err)
	if errors.Is(err, tooLarge) {
		send(w, plainJSON, http.StatusRequestEntityTooLarge, encode(a.exec.Failure(ctx, err)))
		return
	}
	a.sendFailure(ctx, w, err)
}

func (a *API) upload(ctx context.Context, receive func(to io.Writer) error) (*graph.Image, error) {
	caller, err := a.exec.Identify(ctx)
	if err != nil {
		return nil, err
	}
	ctx, release, err := a.exec.AdmitUpload(ctx, caller)
	if err != nil {
		return nil, err
	}
	defer release()
	return a.Upload(ctx, caller, receive)
}

// findFile returns the body, or the first file if that is a form. Names and types that come with it are ignored.
func findFile(w http.ResponseWriter, r *http.Request, maxBodyBytes int64) (io.Reader, error) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
	form, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		return r.Body, nil
	}
	for err == nil {
		var part *multipart.Part
		if part, err = form.NextPart(); err == nil && part.FileName() != "" {
			return part, nil
		}
	}
	return nil, err
}

func (a *API) serveImage(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := allowTransfer(w, r)
	defer cancel()
	name := chi.URLParam(r, "name")
	images := feature.Get[image.Store](a.Features)
	file, err := images.Open(ctx, name)
	switch {
	case err != nil:
		a.logBucketFailure(ctx, err)
		http.Error(w, image.ErrBucket.Error(), http.StatusServiceUnavailable)
		return
	case file == nil:
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }()
	header := w.Header()
	if left := images.SignedFor(name, r.URL.Query()); left > 0 {
		header.Set("Cache-Control", fmt.Sprintf("private, max-age=%d", int(left.Seconds())))
	} else if reach, err := a.ImageReach(ctx, name); err != nil {
		http.Error(w, "Who may see this image can't be told just now. Try again.", http.StatusServiceUnavailable)
		return
	} else if reach == image.Public {
		header.Set("Cache-Control", blob.CacheControl)
	} else if reach == image.Unshared {
		header.Set("Cache-Control", "private, max-age=3600")
	} else {
		http.NotFound(w, r)
		return
	}
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Access-Control-Allow-Origin", "*") // so that any page can draw it on a canvas
	http.ServeContent(w, r, name, file.ModTime, file)
}

// allowTransfer extends the connection's deadlines, which are meant for a few kilobytes.
func allowTransfer(w http.ResponseWriter, r *http.Request) (context.Context, context.CancelFunc) {
	now := time.Now()
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(now.Add(transferTime)) // if either fails, the usual deadline holds
	_ = connection.SetWriteDeadline(now.Add(2 * transferTime))
	return context.WithDeadline(r.Context(), now.Add(2*transferTime))
}

func (a *API) logBucketFailure(ctx context.Context, err error) {
	if errors.Is(err, image.ErrBucket) && ctx.Err() == nil {
		a.Log.Warn("the store of images failed", "error", err)
	}
}
