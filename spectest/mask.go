package spectest

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// patchMasked serves a PATCH with an update mask. Edge Container reads a missing
// mask as every field; Metastore refuses it.
func (s *Server) patchMasked(c *call) (*operation, error) {
	r, err := s.writable(c)
	if err != nil {
		return nil, err
	}
	k, mask := r.kind, c.param("updateMask")
	if mask == "" && k == metastoreService {
		return nil, errors.New("updateMask is required")
	}
	keys := protoKeys(k.schema, k.restOnly)
	if err := checkKeys(keys, maskKeys(mask), r.doc); err != nil {
		return nil, fmt.Errorf("updateMask: %w", err)
	}
	if err := checkKeys(keys, c.body, r.doc); err != nil {
		return nil, err
	}
	body, err := k.canonical(c.body)
	if err != nil {
		return nil, err
	}
	return s.update(c, r, "update", func(doc object) error {
		old := cloneObject(doc)
		if err := applyMask(k.schema, doc, body, mask); err != nil {
			return err
		}
		for _, path := range k.outputs {
			set(doc, path, get(old, path))
		}
		doc["updateTime"] = now()
		return checkUpdate(r, old, doc)
	})
}

// maskKeys returns a mask's paths as nested objects.
func maskKeys(mask string) object {
	keys := object{}
	if mask == "" || mask == "*" {
		return keys
	}
	for path := range strings.SplitSeq(mask, ",") {
		fillIn(keys, object{camelCase(path): true})
	}
	return keys
}

func applyMask(message schema, doc, body object, mask string) error {
	if mask == "" || mask == "*" {
		clear(doc)
		overlay(doc, body, 1)
		return nil
	}
	for path := range strings.SplitSeq(mask, ",") {
		if err := copyPath(message, doc, body, path); err != nil {
			return fmt.Errorf("updateMask path %q: %w", path, err)
		}
	}
	return nil
}

// copyPath makes one path in dst what it is in src, which may be absent.
func copyPath(message schema, dst, src object, path string) error {
	name, rest, nested := strings.Cut(path, ".")
	if name == "" {
		return errors.New("a field name is empty")
	}
	field := fieldOf(message, name)
	name = camelCase(name)
	if field != nil {
		name = field.JSONName()
		if oneof := field.ContainingOneof(); oneof != nil && src[name] != nil {
			for i := range oneof.Fields().Len() {
				if other := oneof.Fields().Get(i); other != field {
					delete(dst, other.JSONName())
				}
			}
		}
	}
	if !nested {
		set(dst, name, clone(src[name]))
		return nil
	}
	if field != nil && (field.IsList() || field.Message() == nil) {
		return fmt.Errorf("%s has no fields", name)
	}
	from, to := child(src, name), child(dst, name)
	if to == nil {
		if from == nil {
			return nil
		}
		to = object{}
		dst[name] = to
	}
	switch {
	case field == nil:
		return copyPath(nil, to, from, rest)
	case field.IsMap():
		entry := strings.Trim(rest, "`")
		mergePatch(to, object{entry: nil})
		mergePatch(to, object{entry: from[entry]})
		return nil
	default:
		return copyPath(field.Message(), to, from, rest)
	}
}

// checkUpdate puts back the immutable fields that a mask on their block
// cleared, and refuses a new value for any of them.
func checkUpdate(r *record, old, doc object) error {
	for _, path := range r.kind.immutable {
		if !has(doc, path) {
			set(doc, path, get(old, path))
		}
	}
	// Compared as stored, since a short name and its full path are one value.
	settled, err := r.kind.settle(r.name, doc)
	if err != nil {
		return err
	}
	for _, path := range r.kind.immutable {
		was := get(old, path)
		if !reflect.DeepEqual(was, get(doc, path)) && !reflect.DeepEqual(was, get(settled, path)) {
			return fmt.Errorf("%s cannot be updated", path)
		}
	}
	if r.kind.allow == nil {
		return nil
	}
	return r.kind.allow(old, settled)
}
