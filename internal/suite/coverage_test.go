package suite

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// binding is how the models' fields sit on Google's messages.
type binding struct {
	messages map[protoreflect.FullName]protoreflect.MessageDescriptor
	covered  map[protoreflect.FullName]bool
	enums    map[*schema.Field]protoreflect.EnumDescriptor
	nowhere  map[string]bool // model fields, as "package.Type.field", that have no proto field
	fields   map[*schema.Field]bool
}

func bindAll() *binding {
	b := &binding{
		messages: map[protoreflect.FullName]protoreflect.MessageDescriptor{}, covered: map[protoreflect.FullName]bool{},
		enums: map[*schema.Field]protoreflect.EnumDescriptor{}, nowhere: map[string]bool{}, fields: map[*schema.Field]bool{},
	}
	for _, r := range smallest("subject") {
		b.bind(defOf(r).Schema, defOf(r).Message)
	}
	return b
}

func (b *binding) bind(s *schema.Struct, message protoreflect.MessageDescriptor) {
	for _, f := range s.Fields {
		b.fields[f] = true
		if f.Is(schema.Inline) {
			b.bind(f.Elem, message)
			continue
		}
		if f.Is(schema.Local) || f.Shape == schema.Extra || (f.ID != "" && f.Wire == "") {
			continue
		}
		field := b.follow(message, f.Wire)
		switch {
		case field == nil:
			b.nowhere[s.Type.String()+"."+f.Name] = true
		case field.IsMap() && f.Elem != nil:
			b.bind(f.Elem, field.MapValue().Message())
		case f.Elem != nil:
			b.bind(f.Elem, field.Message())
			if f.Is(schema.Switch) {
				b.follow(field.Message(), "enabled")
			}
		case field.Enum() != nil:
			b.enums[f] = field.Enum()
		}
	}
}

func (b *binding) follow(message protoreflect.MessageDescriptor, wirePath string) (field protoreflect.FieldDescriptor) {
	for key := range strings.SplitSeq(wirePath, ".") {
		b.messages[message.FullName()] = message
		field = message.Fields().ByJSONName(key)
		if field == nil {
			return nil
		}
		b.covered[field.FullName()], message = true, field.Message()
	}
	return field
}

// reasons reads a file of "reason:" lines, each followed by the indented names that it is for.
func reasons(t *testing.T, file string) []string {
	data, err := os.ReadFile(filepath.Join("testdata", file))
	require.NoError(t, err)
	var names []string
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, " ") {
			names = append(names, strings.Fields(line)...)
		}
	}
	return names
}

// TestEveryProtoFieldIsAccountedFor fails when an upgrade of Google's modules brings a new field.
func TestEveryProtoFieldIsAccountedFor(t *testing.T) {
	b := bindAll()
	var uncovered []string
	for _, message := range b.messages {
		for i := range message.Fields().Len() {
			if name := message.Fields().Get(i).FullName(); !b.covered[name] {
				short := strings.NewReplacer("google.cloud.", "", "google.", "", ".v1", "").Replace(string(name))
				uncovered = append(uncovered, short)
			}
		}
	}
	assert.ElementsMatch(t, reasons(t, "proto-fields-left-out.txt"), uncovered)
}

// An update sends back what no field holds, and Google refuses two members of one oneof.
func TestAOneofIsModelledWhole(t *testing.T) {
	b := bindAll()
	for _, message := range b.messages {
		for i := range message.Oneofs().Len() {
			members, modelled := message.Oneofs().Get(i).Fields(), 0
			for j := range members.Len() {
				if b.covered[members.Get(j).FullName()] {
					modelled++
				}
			}
			assert.Contains(t, []int{0, members.Len()}, modelled, message.Oneofs().Get(i).FullName())
		}
	}
}

func TestEveryModelFieldMapsSomewhere(t *testing.T) {
	assert.ElementsMatch(t, reasons(t, "model-fields-without-proto.txt"), slices.Collect(maps.Keys(bindAll().nowhere)))
}

func TestEnumTagsTakeEveryProtoValue(t *testing.T) {
	for f, enum := range bindAll().enums {
		if !assert.True(t, f.IsEnum(), "%s should have a named type", f.Name) {
			continue
		}
		taken := strings.Fields(check.Param(f.Tag+","+f.ItemTag, "oneof"))
		// The zero value is left out where Google would refuse it.
		for i := 1; i < enum.Values().Len() && len(taken) > 0; i++ {
			assert.Contains(t, taken, string(enum.Values().Get(i).Name()), "field %s", f.Name)
		}
	}
}

func TestEnumConstantsMatchTheirTags(t *testing.T) {
	constants := map[string][]string{}
	files, err := filepath.Glob("../../*/*.go")
	require.NoError(t, err)
	for _, name := range append(files, "../../resource.go") {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		ast.Inspect(file, func(node ast.Node) bool {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
				typeName, named := spec.Type.(*ast.Ident)
				if literal, ok := spec.Values[0].(*ast.BasicLit); ok && named {
					value, _ := strconv.Unquote(literal.Value)
					constants[file.Name.Name+"."+typeName.Name] = append(constants[file.Name.Name+"."+typeName.Name], value)
				}
			}
			return true
		})
	}
	// Fields that share a type may each take only some of its values.
	takenByType := map[string][]string{}
	for f := range bindAll().fields {
		taken := strings.Fields(check.Param(f.Tag+","+f.ItemTag, "oneof"))
		if !f.IsEnum() || len(taken) == 0 {
			continue
		}
		typeName := path.Base(f.Leaf.PkgPath()) + "." + f.Leaf.Name()
		declared := constants[typeName]
		takenByType[typeName] = append(takenByType[typeName], taken...)
		for _, value := range taken {
			has := slices.ContainsFunc(declared, func(constant string) bool { return strings.EqualFold(constant, value) })
			assert.True(t, has || strings.HasSuffix(value, "UNSPECIFIED"), "%s has no constant for %s", f.Leaf, value)
		}
	}
	for typeName, taken := range takenByType {
		assert.Subset(t, taken, constants[typeName], "%s has a constant that no field takes", typeName)
	}
}
