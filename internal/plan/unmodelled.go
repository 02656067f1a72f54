package plan

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// bookkeeping are the keys by which Google describes any resource. Not every API marks them as outputs.
var bookkeeping = []string{
	"kind", "id", "uid", "name", "selfLink", "selfLinkWithId", "region", "zone", "location", "etag", "fingerprint", "labelFingerprint",
	"creationTimestamp", "createTime", "updateTime", "status", "usedBy", "users", "warnings",
}

// Setting is a value at a REST path.
type Setting struct {
	Path  string
	Value any
}

// Unmodelled returns the settings in a reply that no field holds, in the order of their paths.
func Unmodelled(def *kind.Def, reply wire.Object) []Setting {
	f := &finder{def: def}
	f.object(place{block: def.Schema, message: def.Message, top: true}, reply)
	return f.found
}

type finder struct {
	def   *kind.Def
	found []Setting
}

// place is where an object is in a reply.
type place struct {
	path    string
	block   *schema.Struct                 // the model, or the item of a list, that it is in
	keys    []string                       // from that block
	message protoreflect.MessageDescriptor // nil if Google's protos lack it
	top     bool
}

func (f *finder) object(at place, object wire.Object) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		inner := place{path: fieldpath.Child(at.path, wire.Leaf{Keys: []string{key}}.Path()), block: at.block, keys: append(slices.Clip(at.keys), key)}
		var field protoreflect.FieldDescriptor
		if at.message != nil {
			field = at.message.Fields().ByJSONName(key)
		}
		if field != nil {
			inner.message = field.Message()
		}
		isBookkeeping := at.top && slices.Contains(bookkeeping, key)
		if !wire.IsBlank(object[key]) && !isBookkeeping && !f.isNoSetting(field, inner.path) {
			f.value(inner, object[key])
		}
	}
}

func (f *finder) value(at place, value any) {
	fields, rest := at.block.Follow(at.keys)
	object, isObject := value.(wire.Object)
	last := &schema.Field{}
	if len(fields) > 0 {
		last = fields[len(fields)-1]
	}
	held := len(rest) == 0
	switch {
	case last.Is(schema.Output), last.Is(schema.Switch) && slices.Equal(rest, []string{"enabled"}):
	case held && last.Shape == schema.Blocks && !last.MapKey:
		items, _ := value.([]any)
		for i, item := range items {
			itemObject, _ := item.(wire.Object)
			f.object(place{path: fieldpath.Index(at.path, i), block: last.Elem, message: at.message, top: len(last.Elem.Identity) > 0}, itemObject)
		}
	case held && last.Shape != schema.Block:
	case isObject && (held || f.wraps(at)):
		f.object(at, object)
	default:
		f.found = append(f.found, Setting{at.path, value})
	}
}

// wraps reports whether an object that is no block of the model has fields of the model inside.
func (f *finder) wraps(at place) bool {
	prefix := fieldpath.WithoutIndexes(at.path) + "."
	return wrapsIn(at.block, strings.Join(at.keys, ".")+".") ||
		slices.ContainsFunc(f.def.NotSettings, func(path string) bool { return strings.HasPrefix(path, prefix) })
}

func wrapsIn(s *schema.Struct, prefix string) bool {
	return slices.ContainsFunc(s.Fields, func(f *schema.Field) bool {
		inner, inside := strings.CutPrefix(prefix, f.Wire+".")
		if f.Is(schema.Inline) {
			inner, inside = prefix, true
		}
		return strings.HasPrefix(f.Wire, prefix) || (inside && f.Shape == schema.Block && wrapsIn(f.Elem, inner))
	})
}

// isNoSetting knows outputs, and the retired fields that repeat what newer ones hold.
func (f *finder) isNoSetting(field protoreflect.FieldDescriptor, path string) bool {
	if slices.Contains(f.def.NotSettings, fieldpath.WithoutIndexes(path)) {
		return true
	}
	if field == nil {
		return false
	}
	options, _ := field.Options().(*descriptorpb.FieldOptions)
	return options.GetDeprecated() || wire.IsOutput(field)
}
