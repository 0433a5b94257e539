// Package compat_test holds each release to the ones before it: what they offered still works, and
// what they stored still opens.
package compat_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var extend = flag.Bool("extend", false, "add what is new to the baseline, if nothing in it is broken")

const baselinePath = "testdata/baseline.txt"

// The baseline is a list of facts, one a line. A release may add facts, and must keep all the others.
func TestEverythingInTheBaselineStillHolds(t *testing.T) {
	stored, err := os.ReadFile(baselinePath)
	require.NoError(t, err)
	baseline := strings.FieldsFunc(string(stored), func(r rune) bool { return r == '\n' || r == '\r' })
	current := slices.Concat(schemaFacts(graph.Schema()), migrationFacts(t), settingFacts(t))
	slices.Sort(current)

	require.Empty(t, missing(baseline, current), "this change breaks what has been released")
	if *extend {
		require.NoError(t, os.WriteFile(baselinePath, []byte(strings.Join(current, "\n")+"\n"), 0o644))
		return
	}
	require.Empty(t, missing(current, baseline), "these are new: `make baseline` adds them")
}

func missing(wanted, from []string) []string {
	return slices.DeleteFunc(slices.Clone(wanted), func(fact string) bool { return slices.Contains(from, fact) })
}

// schemaFacts states what is required of a caller as one fact, so that a new requirement breaks it.
func schemaFacts(schema *ast.Schema) (facts []string) {
	state := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	inputs := func(owner string, all ast.ArgumentDefinitionList) {
		var required []string
		for _, input := range all {
			if state("%s(%s: %s = %s)", owner, input.Name, input.Type, input.DefaultValue); input.Type.NonNull && input.DefaultValue == nil {
				required = append(required, input.Name)
			}
		}
		slices.Sort(required)
		state("%s requires %v", owner, required)
	}
	for name, definition := range schema.Types {
		if definition.BuiltIn {
			continue
		}
		state("%s is %s", name, definition.Kind)
		for _, member := range slices.Concat(definition.Interfaces, definition.Types) {
			state("%s goes with %s", name, member)
		}
		for _, value := range definition.EnumValues {
			state("%s.%s", name, value.Name)
		}
		var inputFields ast.ArgumentDefinitionList
		for _, field := range definition.Fields {
			if definition.Kind == ast.InputObject {
				inputFields = append(inputFields, &ast.ArgumentDefinition{Name: field.Name, Type: field.Type, DefaultValue: field.DefaultValue})
			} else if !strings.HasPrefix(field.Name, "__") {
				inputs(fmt.Sprintf("%s.%s: %s", name, field.Name, field.Type), field.Arguments)
			}
		}
		if definition.Kind == ast.InputObject {
			inputs(name, inputFields)
		}
	}
	return facts
}

func migrationFacts(t *testing.T) (facts []string) {
	paths, err := filepath.Glob("../../../migrations/*.sql")
	require.NoError(t, err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		facts = append(facts, fmt.Sprintf("migration %s has SHA-256 %x", filepath.Base(path), sha256.Sum256(content)))
	}
	return facts
}

func settings(t *testing.T) []*kong.Flag {
	parser, err := kong.New(&struct {
		config.Storage
		config.Server
	}{}, kong.NoDefaultHelp())
	require.NoError(t, err)
	return parser.Model.Flags
}

func settingFacts(t *testing.T) (facts []string) {
	for _, setting := range settings(t) {
		facts = append(facts, fmt.Sprintf("setting %s is --%s", setting.Envs[0], setting.Name))
	}
	return facts
}

func TestEverySettingIsInTheManualWithItsDefault(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/settings.md")
	require.NoError(t, err)
	for _, setting := range settings(t) {
		row := fmt.Sprintf("| `%s` | `--%s` | ", setting.Envs[0], setting.Name)
		if setting.HasDefault {
			row += "`" + setting.Default + "` |"
		}
		require.True(t, strings.Contains(string(manual), row), "docs/settings.md lacks %s", row)
	}
}

func TestTheFactsTellABreakFromAnAddition(t *testing.T) {
	const released = `type Query { a(n: Int = 1, i: I): T } interface N { id: ID! } type T implements N { id: ID! e: E } enum E { X Y } input I { s: String }`
	facts := func(sdl string) []string { return schemaFacts(gqlparser.MustLoadSchema(&ast.Source{Input: sdl})) }
	for change, breaks := range map[[2]string]bool{
		{" e: E", ""}:                          true,
		{"e: E", "e: [E]"}:                     true,
		{"X Y", "X"}:                           true,
		{"n: Int = 1", "n: Int = 2"}:           true,
		{"n: Int = 1, ", ""}:                   true,
		{"i: I", "i: I, must: Int!"}:           true,
		{"s: String", "s: String!"}:            true,
		{"s: String", "s: String must: Int!"}:  true,
		{" implements N", ""}:                  true,
		{"e: E", "e: E more(must: Int!): Int"}: false,
		{"X Y", "X Y Z"}:                       false,
		{"i: I", "i: I, may: Int! = 1"}:        false,
		{"s: String", "s: String may: Int"}:    false,
	} {
		require.Equal(t, breaks, len(missing(facts(released), facts(strings.Replace(released, change[0], change[1], 1)))) > 0, change)
	}
}
