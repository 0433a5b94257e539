package api

import (
	"context"
	"errors"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/storage/problem"
)

// maxRepeats bounds how often one place in the answer may be selected. Validation compares each pair.
const maxRepeats = 100

// shapeLimit refuses a document that is too large or too deep. It runs before validation, whose time
// grows with the square of a document, and it takes at most one step for every three tokens allowed,
// however the fragments multiply.
type shapeLimit struct {
	limits  config.Limits
	checked graphql.Cache[*ast.QueryDocument]
}

func (shapeLimit) ExtensionName() string                   { return "ShapeLimit" }
func (shapeLimit) Validate(graphql.ExecutableSchema) error { return nil }

func (s shapeLimit) MutateOperationParameters(ctx context.Context, params *graphql.RawParams) *gqlerror.Error {
	if _, known := s.checked.Get(ctx, params.Query); known {
		return nil
	}
	document, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: params.Query}, s.limits.MaxTokens)
	if failed, ok := errors.AsType[*gqlerror.Error](err); ok && len(failed.Locations) > 0 {
		return nil // a syntax error, which gqlgen is about to report; only the limit's has no location
	}
	if err != nil {
		return gqlerror.Wrap(problem.New(problem.TooComplex, "The document has more than %d tokens.", s.limits.MaxTokens))
	}

	w := shapeWalk{limits: s.limits, fragments: make(map[string]*ast.FragmentDefinition), within: make(map[string]bool)}
	var definitions []ast.SelectionSet
	for _, fragment := range document.Fragments {
		w.fragments[fragment.Name], definitions = fragment, append(definitions, fragment.SelectionSet)
	}
	for _, operation := range document.Operations {
		definitions = append(definitions, operation.SelectionSet)
	}
	for _, definition := range definitions {
		w.aliases = 0
		if err := w.walk(definition, new(place), 1); err != nil {
			return gqlerror.Wrap(err)
		}
	}
	return nil
}

type shapeWalk struct {
	limits         config.Limits
	fragments      map[string]*ast.FragmentDefinition
	within         map[string]bool // the fragments being walked
	steps, aliases int
}

// place is a position in the answer.
type place struct {
	selected int
	below    map[string]*place
}

func (w *shapeWalk) walk(selections ast.SelectionSet, at *place, depth int) (err error) {
	for _, selection := range selections {
		if w.steps++; w.steps > w.limits.MaxTokens/3 {
			return problem.New(problem.TooComplex, "With its fragments written out, the document has more than %d selections.", w.limits.MaxTokens/3)
		}
		switch selection := selection.(type) {
		case *ast.Field:
			err = w.field(selection, at, depth)
		case *ast.InlineFragment:
			err = w.walk(selection.SelectionSet, at, depth)
		case *ast.FragmentSpread: // an unknown fragment or a cycle is left for validation to name
			if fragment := w.fragments[selection.Name]; fragment != nil && !w.within[selection.Name] {
				w.within[selection.Name] = true
				err = w.walk(fragment.SelectionSet, at, depth)
				w.within[selection.Name] = false
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *shapeWalk) field(field *ast.Field, parent *place, depth int) error {
	if parent.below == nil {
		parent.below = make(map[string]*place)
	}
	at := parent.below[field.Alias]
	if at == nil {
		at = new(place)
		if parent.below[field.Alias] = at; field.Alias != field.Name {
			w.aliases++
		}
	}
	switch at.selected++; {
	case depth > w.limits.MaxDepth:
		return problem.New(problem.TooComplex, "Fields are nested more than %d deep.", w.limits.MaxDepth)
	case w.aliases > w.limits.MaxAliases:
		return problem.New(problem.TooComplex, "The operation has more than %d aliases.", w.limits.MaxAliases)
	case at.selected > maxRepeats:
		return problem.New(problem.TooComplex, "One field is selected more than %d times.", maxRepeats)
	}
	return w.walk(field.SelectionSet, at, depth+1)
}
