package check

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/wire"
)

const (
	maxExtraBytes = 256 << 10
	maxExtraDepth = 32
)

// extra checks only that a patch can be applied. Whether Google knows its fields, only Google can say.
func (w *walk) extra(s *schema.Struct, block reflect.Value, text []byte) {
	if len(text) > maxExtraBytes {
		w.fail(OutOfRange, fmt.Sprintf("must be at most %d bytes, got %d", maxExtraBytes, len(text)))
		return
	}
	patch, err := wire.Parse(text)
	if err != nil {
		w.fail(Invalid, "must be one JSON object in the REST API's names, got "+Quote(string(text)))
		return
	}
	if depthOf(patch) > maxExtraDepth {
		w.fail(OutOfRange, fmt.Sprintf("must be at most %d levels deep", maxExtraDepth))
		return
	}
	for _, leaf := range wire.Leaves(patch) {
		at := fieldpath.Child(fieldpath.Join(w.path), leaf.Path())
		other := model.Contradicted(s, block, leaf)
		fields, _ := s.Follow(leaf.Keys)
		switch key := leaf.Keys[0]; {
		case !wire.IsName(key):
			w.add(Problem{Field: at, Code: Invalid, Message: "must start with a name as the REST API spells it, such as releaseChannel; got " + Quote(key)})
		case strings.EqualFold(key, "name"):
			w.add(Problem{Field: at, Code: Conflict, Message: "cannot name the resource; its own field does that"})
		case leaf.Value != nil && len(fields) > 0 && fields[len(fields)-1].Shape == schema.Secret:
			w.add(Problem{Field: at, Code: Conflict, Message: "is a secret, which plans and stored files would show here; set " + schema.PathOf(fields)})
		case other != "":
			w.add(Problem{Field: at, Code: Conflict, Message: "disagrees with " + other + "; set it in one place"})
		}
	}
}

func depthOf(object wire.Object) int {
	deepest := 0
	for _, value := range object {
		if inner, isObject := value.(wire.Object); isObject {
			deepest = max(deepest, depthOf(inner))
		}
	}
	return deepest + 1
}
