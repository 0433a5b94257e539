package graph

import (
	"bytes"
	"context"
	"io"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/graph/scalar"
)

// WritePlain is field middleware. Where all that is asked of a resolver's result is in its structs,
// it writes the JSON in one pass. The generated code would give each row a goroutine and each field
// a context, which is most of what a page costs.
//
// Anything else is left to the generated code: a field with a resolver, a null that the schema
// forbids, a type that is not known here. The bytes are the same either way.
func WritePlain(ctx context.Context, next graphql.Resolver) (any, error) {
	result, err := next(ctx)
	field := graphql.GetFieldContext(ctx)
	if err != nil || result == nil || !field.IsResolver || field.Object == "Subscription" {
		return result, err
	}
	w := plainWriter{graphql.GetOperationContext(ctx), scratch.Get().(*bytes.Buffer)}
	defer scratch.Put(w.out)
	w.out.Reset()
	if !w.value(reflect.ValueOf(result), field.Field.Definition.Type, &plainField{CollectedField: field.Field}) {
		return result, nil
	}
	return written(bytes.Clone(w.out.Bytes())), nil
}

var scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}

type written []byte

func (text written) MarshalGQL(w io.Writer) { _, _ = w.Write(text) } // to gqlgen's buffer

// plainField is a field of the operation. It keeps what is asked of its object, for the next row.
type plainField struct {
	graphql.CollectedField
	member

	model    *model
	children []plainField
}

// plainWriter's methods report false where the generated code is needed.
type plainWriter struct {
	operation *graphql.OperationContext
	out       *bytes.Buffer
}

func (w plainWriter) value(v reflect.Value, t *ast.Type, field *plainField) bool {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case !v.IsValid() || t.Elem != nil && !t.NonNull && v.IsNil():
		w.out.WriteString("null")
		return !t.NonNull
	case t.Elem != nil:
		return w.list(v, t.Elem, field)
	case v.Kind() == reflect.String: // also an id, and an enum
		graphql.MarshalString(v.String()).MarshalGQL(w.out)
	case t.NamedType == "Boolean":
		graphql.MarshalBoolean(v.Bool()).MarshalGQL(w.out)
	case t.NamedType == "Int":
		scalar.MarshalInt(v.Int()).MarshalGQL(w.out)
	case t.NamedType == "Float":
		scalar.MarshalFloat(v.Float()).MarshalGQL(w.out)
	case t.NamedType == "Amount":
		scalar.MarshalAmount(v.Int()).MarshalGQL(w.out)
	case t.NamedType == "DateTime":
		at, _ := reflect.TypeAssert[time.Time](v)
		scalar.MarshalDateTime(at).MarshalGQL(w.out)
	case t.NamedType == "Date":
		day, _ := reflect.TypeAssert[time.Time](v)
		scalar.MarshalDate(day).MarshalGQL(w.out)
	default:
		return w.object(v, field)
	}
	return true
}

func (w plainWriter) list(v reflect.Value, t *ast.Type, field *plainField) bool {
	w.out.WriteByte('[')
	for i := range v.Len() {
		if i > 0 {
			w.out.WriteByte(',')
		}
		if !w.value(v.Index(i), t, field) {
			return false
		}
	}
	w.out.WriteByte(']')
	return true
}

func (w plainWriter) object(v reflect.Value, field *plainField) bool {
	if (field.model == nil || field.model.goType != v.Type()) && !w.collect(field, modelOf(v.Type())) {
		return false
	}
	w.out.WriteByte('{')
	for i := range field.children {
		if i > 0 {
			w.out.WriteByte(',')
		}
		child := &field.children[i]
		w.out.WriteByte('"')
		w.out.WriteString(child.Alias) // a name needs no escaping
		w.out.WriteString(`":`)
		if child.Name == "__typename" {
			graphql.MarshalString(field.model.names[0]).MarshalGQL(w.out)
		} else if !w.value(v.Field(child.index), child.schemaType, child) {
			return false
		}
	}
	w.out.WriteByte('}')
	return true
}

func (w plainWriter) collect(field *plainField, m *model) bool {
	if m == nil {
		return false
	}
	asked := graphql.CollectFields(w.operation, field.Selections, m.names)
	field.model, field.children = m, make([]plainField, len(asked))
	for i, child := range asked {
		found, plain := m.members[child.Name]
		for _, earlier := range asked[:i] { // under fragments on two interfaces, a field is collected twice
			plain = plain && earlier.Alias != child.Alias
		}
		if field.children[i] = (plainField{CollectedField: child, member: found}); !plain {
			return false
		}
	}
	return true
}

// model is a generated struct, which has its object type's name, and all its fields that have no resolver.
type model struct {
	goType  reflect.Type
	names   []string // its own, and then those of its interfaces and unions
	members map[string]member
}

type member struct {
	index      int
	schemaType *ast.Type
}

var knownModels sync.Map // reflect.Type to *model

// modelOf returns nil for any other type.
func modelOf(t reflect.Type) *model {
	if known, ok := knownModels.Load(t); ok {
		return known.(*model)
	}
	definition := parsedSchema.Types[t.Name()]
	if definition == nil || definition.Kind != ast.Object || t.Kind() != reflect.Struct {
		return nil
	}
	m := &model{goType: t, names: []string{definition.Name}, members: map[string]member{"__typename": {}}}
	for _, abstract := range parsedSchema.GetImplements(definition) {
		m.names = append(m.names, abstract.Name)
	}
	for goField := range t.Fields() {
		name, _, _ := strings.Cut(goField.Tag.Get("json"), ",")
		if field := definition.Fields.ForName(name); field != nil {
			m.members[name] = member{goField.Index[0], field.Type}
		}
	}
	knownModels.Store(t, m)
	return m
}
