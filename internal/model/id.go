package model

import (
	"reflect"

	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// IDOf reads a model's identity. A parent given as a full name supplies the project and location.
func IDOf(model any) ref.ID { return idOf(schema.Open(model)) }

func idOf(s *schema.Struct, v reflect.Value) ref.ID {
	var id ref.ID
	for _, f := range s.Identity {
		*id.At(f.ID) = f.In(v).String()
	}
	if parent := ref.Parse(id.Parent); parent.Name != "" {
		id.Parent = parent.Name
		return id.Or(ref.ID{Project: parent.Project, Location: parent.Location})
	}
	return id
}

// FillID sets those parts of a model's identity that it leaves open.
func FillID(model any, defaults ref.ID) {
	s, v := schema.Open(model)
	id := idOf(s, v).Or(defaults)
	for _, f := range s.Identity {
		if field := f.In(v); field.Len() == 0 {
			field.SetString(*id.At(f.ID))
		}
	}
}

// MissingID returns the names of the identity fields that a model still lacks.
func MissingID(model any) []string {
	var missing []string
	s, v := schema.Open(model)
	id := idOf(s, v)
	for _, f := range s.Identity {
		if *id.At(f.ID) == "" {
			missing = append(missing, f.Name)
		}
	}
	return missing
}
