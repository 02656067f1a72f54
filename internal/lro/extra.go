package lro

import (
	"net/http"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/fieldmaskpb"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Extra updates a setting that no field holds, with a mask of its own. The arguments are those of Patch.
func Extra(def *kind.Def, bodyField protoreflect.Name, address func(name string, mask *fieldmaskpb.FieldMask) proto.Message) func(*kind.Delta, wire.Leaf) []kind.Call {
	return func(d *kind.Delta, leaf wire.Leaf) []kind.Call {
		keys := leaf.Keys
		// A mask cannot name the entry of a map, so the whole map goes.
		if entry := slices.IndexFunc(keys, func(key string) bool { return !wire.IsName(key) }); entry >= 0 {
			keys = keys[:entry]
		}
		name, path := def.FullName(d.ID), strings.Join(keys, ".")
		body := wire.Object{"name": name}
		if value := wire.Get(d.Next.Body, path); value != nil {
			wire.Set(body, path, value)
		}
		return []kind.Call{{
			Method: http.MethodPatch, Path: name + "?updateMask=" + path, Body: body,
			Address: address(name, &fieldmaskpb.FieldMask{Paths: []string{snakeCase(path)}}), BodyField: bodyField,
		}}
	}
}

func snakeCase(camel string) string {
	var snake strings.Builder
	for _, r := range camel {
		if unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}
