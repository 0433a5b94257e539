// Package graph is the schema, one .graphqls file per feature, and the code that gqlgen generates
// from it. `make generate` regenerates the code, and schema.graphql, the merged copy for clients.
package graph

import (
	"io"
	"maps"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
)

// Schema returns the schema that is served. gqlgen declares @defer in every schema, but a plain
// HTTP response can't carry the deferred part, so it is taken out.
func Schema() *ast.Schema {
	schema := *parsedSchema
	schema.Directives = maps.Clone(schema.Directives)
	delete(schema.Directives, "defer")
	return &schema
}

// Executable binds the schema to its resolvers.
func Executable(resolvers ResolverRoot) graphql.ExecutableSchema {
	return NewExecutableSchema(Config{Schema: Schema(), Resolvers: resolvers})
}

// Print writes the schema as one document without `extend`, which some clients' compilers ignore.
func Print(w io.Writer) {
	formatter.NewFormatter(w, formatter.WithIndent("  ")).FormatSchema(Schema())
}
