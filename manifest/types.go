package manifest

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"

	"github.com/gcpspec/gcpspec"
	_ "github.com/gcpspec/gcpspec/compute" // A service registers its kinds when it is imported.
	_ "github.com/gcpspec/gcpspec/container"
	_ "github.com/gcpspec/gcpspec/dataproc"
	_ "github.com/gcpspec/gcpspec/edgecontainer"
	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/ref"
	kinds "github.com/gcpspec/gcpspec/internal/resource"
	"github.com/gcpspec/gcpspec/internal/schema"
	"github.com/gcpspec/gcpspec/internal/suggest"
)

// resourceType is a model under its names in files.
type resourceType struct {
	terraform     string
	module, class string // of Pulumi's token
	kind          *gcpspec.Kind
	// parent returns the field that names what the resource belongs to, and that one's Terraform type.
	parent func() (field, terraform string)
}

// resourceTypes are the kinds of every service package, which this one imports for that.
var resourceTypes = func() []resourceType {
	var types []resourceType
	for _, k := range kinds.Kinds() {
		names := kinds.Handle(k).Names()
		module, class, _ := strings.Cut(names.Pulumi, ":")
		types = append(types, resourceType{terraform: names.Terraform, module: module, class: class, kind: k})
	}
	for i := range types {
		types[i].parent = sync.OnceValues(func() (string, string) { return types[i].parentAmong(types) })
	}
	return types
}()

func (t *resourceType) def() *kind.Def         { return kinds.Def(t.kind) }
func (t *resourceType) schema() *schema.Struct { return t.def().Schema }

// isLocated reports whether a resource of the type is in a region or zone.
func (t *resourceType) isLocated() bool { return t.schema().IdentityField(ref.Location) != nil }

func (t *resourceType) parentAmong(types []resourceType) (field, terraform string) {
	for _, f := range t.schema().Fields {
		if f.Ref == nil || f.Ref.Paths {
			continue
		}
		for _, other := range types {
			if other.module == t.module && other.def().IsTargetOf(f.Ref) {
				return f.Name, other.terraform
			}
		}
	}
	return "", ""
}

// names returns Terraform's name, then Pulumi's short and long tokens.
func (t *resourceType) names() [3]string {
	file := strings.ToLower(t.class[:1]) + t.class[1:]
	return [3]string{t.terraform, "gcp:" + t.module + ":" + t.class, "gcp:" + t.module + "/" + file + ":" + t.class}
}

// typesByName holds each name of each type, as it is and folded.
var typesByName = sync.OnceValue(func() map[string]*resourceType {
	types := map[string]*resourceType{}
	for i := range resourceTypes {
		for _, name := range resourceTypes[i].names() {
			types[name], types[suggest.Fold(name)] = &resourceTypes[i], &resourceTypes[i]
		}
	}
	return types
})

// typeNamed returns nil for a type that has no model.
func typeNamed(name string) *resourceType {
	if t := typesByName()[name]; t != nil {
		return t
	}
	return typesByName()[suggest.Fold(name)]
}

// essence is what all names of one type have in common, such as "containercluster".
func essence(name string) string {
	if module, rest, ok := strings.Cut(name, "/"); ok {
		name = module + rest[strings.LastIndexByte(rest, ':')+1:]
	}
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune("_-:. ", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
	return strings.TrimPrefix(strings.TrimPrefix(name, "google"), "gcp")
}

// lookalikes are the essences of the real types that are within a slip or two of a modelled one.
// A test tries every type of the provider.
var lookalikes = []string{
	"computetargettcpproxy", "computeregiontargettcpproxy",
	"computemangedsslcertificate", // Pulumi keeps this misspelling as a type of its own.
}

// nearType returns the name that a type without a model was probably meant to be, or "". It is
// stricter than the suggestions for fields, because most other types are real.
func nearType(name string) string {
	const longest, slips = 100, 2
	if len(name) > longest {
		return ""
	}
	given := essence(name)
	if slices.Contains(lookalikes, given) {
		return ""
	}
	style := 0
	if strings.Contains(name, "/") {
		style = 2
	} else if strings.Contains(name, ":") {
		style = 1
	}
	nearest, least := "", slips+1
	for i := range resourceTypes {
		names := resourceTypes[i].names()
		distance := min(levenshtein.ComputeDistance(given, essence(names[0])), levenshtein.ComputeDistance(name, names[style]))
		if distance < least {
			nearest, least = names[style], distance
		}
	}
	return nearest
}

func requireType(name string) (*resourceType, error) {
	if t := typeNamed(name); t != nil {
		return t, nil
	}
	if near := nearType(name); near != "" {
		return nil, fmt.Errorf("manifest: there is no type %s (did you mean %s?)", check.Quote(name), near)
	}
	known := make([]string, len(resourceTypes))
	for i, t := range resourceTypes {
		known[i] = t.terraform
	}
	return nil, fmt.Errorf("manifest: the type must be one of %s, or Pulumi's name for it; got %s", strings.Join(known, ", "), check.Quote(name))
}

// KindOf returns the kind that a type's name stands for: "google_container_cluster",
// "gcp:container:Cluster" or "gcp:container/cluster:Cluster". Letter case, "_" and "-" do not matter.
func KindOf(typeName string, opts ...Option) (*gcpspec.Kind, error) {
	if _, err := collect(opts); err != nil {
		return nil, err
	}
	t, err := requireType(typeName)
	if err != nil {
		return nil, err
	}
	return t.kind, nil
}
