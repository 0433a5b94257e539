package resolvers_test

import (
	goast "go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/graph"
)

// A field can return only an object that some Go code has made. So no field goes round the policy if every
// object of a type that an id can name is made by a function that is handed to objects or ifVisible, which
// ask it first.
func TestEveryFieldThatReturnsASubjectPassesThePolicy(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	made := make(map[string][]making)
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			findMakings(t, path, nil, made)
		}
	}

	schema := graph.Executable(nil).Schema()
	subjects := schema.GetPossibleTypes(schema.Types["Node"])
	fields := 0
	for _, parent := range schema.Types {
		for _, field := range parent.Fields {
			for _, returned := range schema.GetPossibleTypes(schema.Types[field.Type.Name()]) {
				if parent.Kind != ast.Object || returned.Kind != ast.Object || !slices.Contains(subjects, returned) {
					continue
				}
				fields++
				assert.NotEmpty(t, made[returned.Name], "nothing makes the %s of %s.%s", returned.Name, parent.Name, field.Name)
				for _, m := range made[returned.Name] {
					assert.True(t, m.guarded, "%s.%s can return the %s that %s makes without the policy", parent.Name, field.Name, returned.Name, m.at)
				}
			}
		}
	}
	require.Greater(t, fields, 100)
}

func TestEachWayRoundThePolicyIsNoticed(t *testing.T) {
	for source, guarded := range map[string]bool{
		`objects(b, postsByID, ids, sel, policy.See, (*post.Post).Facts, func(*post.Post) *graph.Post { return &graph.Post{} })`: true,
		`models(rows, func(*post.Post) *graph.Post { return &graph.Post{} })`:                                                    false,
		`_ = &graph.LikePayload{Likeable: &graph.Post{ID: id}}`:                                                                  false,
		`_ = new(graph.Post)`:         false,
		`var p graph.Post`:            false,
		`_ = []*graph.Post{{ID: id}}`: false,
	} {
		made := make(map[string][]making)
		findMakings(t, "example.go", "package p; func f() { "+source+" }", made)
		require.Len(t, made["Post"], 1, source)
		require.Equal(t, guarded, made["Post"][0].guarded, source)
	}
}

// making is a place where an object is made.
type making struct {
	at      token.Position
	guarded bool
}

// findMakings adds a file's to made, by the name of their type.
func findMakings(t *testing.T, path string, source any, made map[string][]making) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	require.NoError(t, err)
	goast.PreorderStack(file, nil, func(node goast.Node, stack []goast.Node) bool {
		if name, ok := strings.CutPrefix(typeMadeBy(node), "graph."); ok {
			guarded := slices.ContainsFunc(stack, func(outer goast.Node) bool {
				call, ok := outer.(*goast.CallExpr)
				return ok && slices.Contains([]string{"objects", "ifVisible"}, types.ExprString(call.Fun))
			})
			made[name] = append(made[name], making{files.Position(node.Pos()), guarded})
		}
		return true
	})
}

func typeMadeBy(node goast.Node) string {
	switch node := node.(type) {
	case *goast.CompositeLit:
		if len(node.Elts) > 0 {
			if element, ok := node.Elts[0].(*goast.CompositeLit); ok && element.Type == nil {
				return strings.TrimLeft(types.ExprString(node.Type), "[]*")
			}
		}
		return types.ExprString(node.Type)
	case *goast.ValueSpec:
		return types.ExprString(node.Type)
	case *goast.CallExpr:
		if types.ExprString(node.Fun) == "new" {
			return types.ExprString(node.Args[0])
		}
	}
	return ""
}
