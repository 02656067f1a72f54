package suite

import (
	"reflect"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// withSecretsOf returns a copy of r with the secrets of source, which no read, export or stored model holds.
func withSecretsOf(source, r gcpspec.Resource) gcpspec.Resource {
	r = clone(r)
	s, from := schema.Open(source)
	copySecrets(s, reflect.ValueOf(r).Elem(), from)
	return r
}

func copySecrets(s *schema.Struct, to, from reflect.Value) {
	for _, f := range s.Fields {
		switch dst, src := f.In(to), f.In(from); {
		case f.Shape == schema.Secret:
			dst.Set(src)
		case f.Shape == schema.Block && !dst.IsNil() && !src.IsNil():
			copySecrets(f.Elem, dst.Elem(), src.Elem())
		}
	}
}

// redactLike hides, in place, the values of a body that was sent wherever its plan hides them.
func redactLike(planned, sent wire.Object) wire.Object {
	for key, value := range sent {
		if inner, isObject := value.(wire.Object); isObject {
			redactLike(wire.As[wire.Object](planned, key), inner)
		} else if planned[key] == "[redacted]" {
			sent[key] = planned[key]
		}
	}
	return sent
}
