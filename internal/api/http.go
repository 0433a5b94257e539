package api

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/renao-social/renao/storage/problem"
)

const graphqlResponseJSON = "application/graphql-response+json"

// requestErrorStatus is the status of a response without data, in the newer media type.
var requestErrorStatus = map[any]int{
	string(problem.Unauthenticated): http.StatusUnauthorized,
	string(problem.Unavailable):     http.StatusServiceUnavailable,
	string(problem.Internal):        http.StatusInternalServerError,
}

// serveHTTP stands in for gqlgen's GET, POST and SSE transports, which miss ten of the specification's
// audits, put the request's body in errors and logs, and encode every response twice.
func (a *API) serveHTTP(w http.ResponseWriter, r *http.Request) {
	params, bad := readRequest(w, r)
	if bad != nil {
		a.refuse(w, r, bad)
		return
	}
	ctx := r.Context()
	operation, errs := a.executor.CreateOperationContext(ctx, params)
	if errs != nil {
		a.respond(w, r, a.executor.DispatchError(graphql.WithOperationContext(ctx, operation), errs))
		return
	}
	switch kind := operation.Operation.Operation; {
	case kind == ast.Mutation && r.Method == http.MethodGet:
		w.Header().Set("Allow", http.MethodPost)
		a.refuse(w, r, &malformed{http.StatusMethodNotAllowed, "Send a mutation with POST."})
	case kind == ast.Subscription && wantsEvents(r):
		a.serveEvents(w, r, operation)
	case kind == ast.Subscription:
		a.refuse(w, r, &malformed{http.StatusNotAcceptable, "A subscription needs a WebSocket, or Accept: text/event-stream."})
	default:
		next, ctx := a.executor.DispatchOperation(ctx, operation)
		if response := next(ctx); response != nil { // nil: the client has hung up
			a.respond(w, r, response)
		}
	}
}

func (a *API) refuse(w http.ResponseWriter, r *http.Request, bad *malformed) {
	shown := a.present(r.Context(), problem.New(problem.BadUserInput, "%s", bad.message))
	send(w, mediaTypeFor(r), bad.status, encode(&graphql.Response{Errors: gqlerror.List{shown}}))
}

// respond sends a single result, in the form that the client asked for.
func (a *API) respond(w http.ResponseWriter, r *http.Request, response *graphql.Response) {
	if wantsEvents(r) {
		events := openEvents(w)
		events.next(response)
		events.complete()
		return
	}
	mediaType, status := mediaTypeFor(r), http.StatusOK
	if mediaType == graphqlResponseJSON && response.Data == nil {
		if status = requestErrorStatus[response.Errors[0].Extensions["code"]]; status == 0 {
			status = http.StatusBadRequest
		}
	}
	send(w, mediaType, status, encode(response))
}

// mediaTypeFor takes the first of the two types that the client names.
func mediaTypeFor(r *http.Request) string {
	accept := r.Header.Get("Accept")
	if before, _, named := strings.Cut(accept, graphqlResponseJSON); named && !strings.Contains(before, "application/json") {
		return graphqlResponseJSON
	}
	return "application/json"
}

func send(w http.ResponseWriter, mediaType string, status int, body []byte) {
	header := w.Header()
	header.Set("Content-Type", mediaType+"; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(body) // a failure means that the client is gone
}

// encode leaves out "data" where the operation never ran, as the specification asks.
func encode(response *graphql.Response) []byte {
	if len(response.Errors) == 0 {
		return slices.Concat([]byte(`{"data":`), response.Data, []byte(`}`))
	}
	body, _ := json.Marshal(struct { // plain values, and data that gqlgen has just encoded
		Errors gqlerror.List   `json:"errors"`
		Data   json.RawMessage `json:"data,omitempty"`
	}{response.Errors, response.Data})
	return body
}
