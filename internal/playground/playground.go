// Package playground serves GraphiQL.
package playground

import "net/http"

// Handler serves /playground and everything below it.
func Handler() http.Handler { return http.NotFoundHandler() }
