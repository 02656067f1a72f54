package ref

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// compute is the one service that takes names and partial paths for its resources.
const compute = "compute"

// Target is a type of resource that a reference may point to.
type Target struct {
	Service string // as in its host name: "compute", "cloudkms"
	Place   string // its collection within a project: "regions/*/subnetworks"
	Pattern string // its full name: "projects/*/regions/*/subnetworks/*"
}

// Spec is a compiled ref tag, such as "compute:global/backendServices compute:global/backendBuckets".
// The targets come first, and any options after commas. docs/architecture.md lists them.
type Spec struct {
	Targets []Target
	// Names and Paths say that a bare name, and a path that lacks the project, are accepted.
	Names, Paths bool
	// Unchecked accepts any text, for a field whose forms Google does not state.
	Unchecked bool
	// IP and Words accept values that point to nothing: an address, or one of some fixed words.
	IP    bool
	Words []string

	verbatim  bool // sent as written
	url       bool // sent as a URL
	qualified bool // a name outside Compute is sent with its service's host
	scoped    bool // a name stands for a global target in a global resource, and else for a regional one
}

// Compile reads a ref tag.
func Compile(tag string) (*Spec, error) {
	targets, options, _ := strings.Cut(tag, ",")
	s := &Spec{}
	for target := range strings.FieldsSeq(targets) {
		service, place, _ := strings.Cut(target, ":")
		if service == "" || place == "" {
			return nil, fmt.Errorf("the target %q is not of the form service:collection", target)
		}
		s.Targets = append(s.Targets, Target{service, place, "projects/*/" + place + "/*"})
	}
	if len(s.Targets) == 0 {
		return nil, errors.New("the ref tag names no target")
	}
	s.Paths = s.Targets[0].Service == compute
	s.Names, s.verbatim = s.Paths, !s.Paths
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == ',' }) {
		if err := s.set(option); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Spec) set(option string) error {
	switch name, value, _ := strings.Cut(option, "="); name {
	case "name":
		s.Names = true
	case "noname":
		s.Names = false
	case "full":
		s.Names, s.Paths, s.verbatim = false, false, true
	case "unchecked":
		s.Unchecked, s.Names, s.verbatim = true, true, true
	case "verbatim":
		s.verbatim = true
	case "url":
		s.url = true
	case "qualified":
		s.qualified = true
	case "scoped":
		s.scoped = true
	case "ip":
		s.IP = true
	case "or":
		s.Words = strings.Fields(value)
	default:
		return fmt.Errorf("the ref option %q is unknown", option)
	}
	return nil
}

// IsLiteral reports whether value is one of those that point to no resource.
func (s *Spec) IsLiteral(value string) bool {
	return slices.Contains(s.Words, value) || (s.IP && address(value).IsValid())
}

// address reads an IP address, alone or with a prefix length.
func address(text string) netip.Addr {
	text, _, _ = strings.Cut(text, "/")
	ip, _ := netip.ParseAddr(text)
	return ip
}

// TargetOf returns the target that a path or URL fits.
func (s *Spec) TargetOf(value string) (Target, bool) {
	path := Relative(value)
	for _, target := range s.Targets {
		partial := s.Paths && target.Service == compute && Matches(path, target.Pattern[len("projects/*/"):])
		// A cluster's self-link says "zones" where its name says "locations".
		respelled := s.Names && target.Service != compute && Matches(InLocation(path), target.Pattern)
		if partial || respelled || Matches(path, target.Pattern) {
			return target, true
		}
	}
	return Target{}, false
}

// Requirement says what a value must be.
func (s *Spec) Requirement() string {
	patterns := make([]string, len(s.Targets))
	for i, target := range s.Targets {
		patterns[i] = target.Pattern
	}
	forms := slices.Clone(s.Words)
	if s.IP {
		forms = append(forms, "an IP address")
	}
	if s.Names {
		forms = append(forms, "a name")
	}
	form := "a full name"
	if s.Paths {
		form = "a path or URL"
	}
	return "must be " + strings.Join(append(forms, form), ", or ") + " of the form " + strings.Join(patterns, " or ")
}

// Send returns the spelling for the wire. Owner is the resource that holds the reference.
func (s *Spec) Send(owner ID, value string) string {
	if s.IsLiteral(value) {
		return value
	}
	if s.qualified {
		if target, ok := s.TargetOf(value); ok && target.Service != compute {
			if strings.HasPrefix(value, "projects/") {
				return "//" + target.Service + ".googleapis.com/" + value
			}
			return value
		}
	}
	switch {
	case s.verbatim:
		return value
	case !s.url:
		return s.expand(owner, value)
	case Relative(value) != value:
		return value
	default:
		return "https://www.googleapis.com/compute/v1/" + s.expand(owner, value)
	}
}

// expand returns the full name for a URL, a path or a name, which stands for the first target.
func (s *Spec) expand(owner ID, value string) string {
	if strings.Contains(value, "/") {
		return inProject(owner, value)
	}
	first := slices.IndexFunc(s.Targets, func(t Target) bool { return s.inScope(owner, t) })
	return s.Targets[max(first, 0)].beside(owner, value)
}

// inScope reports whether a bare name may stand for the target. It matters in a block that twins share.
func (s *Spec) inScope(owner ID, t Target) bool {
	return !s.scoped || strings.HasPrefix(t.Place, "global/") == (owner.Location == "")
}

func inProject(owner ID, value string) string {
	path := Relative(value)
	if strings.HasPrefix(path, "projects/") {
		return path
	}
	return "projects/" + owner.Project + "/" + path
}

// beside returns the full name of the target's resource of that name in the owner's project and location.
func (t Target) beside(owner ID, name string) string {
	location := owner.Location
	if strings.HasPrefix(t.Place, "regions/") {
		location = owner.Region()
	}
	return "projects/" + owner.Project + "/" + strings.Replace(t.Place, "*", location, 1) + "/" + name
}

// Same reports whether two values of the field point to one resource.
func (s *Spec) Same(owner ID, a, b string) bool {
	if s.IsLiteral(a) || s.IsLiteral(b) {
		return a == b || (address(a).IsValid() && address(a) == address(b))
	}
	return Same(s.comparable(owner, a), s.comparable(owner, b))
}

// comparable leaves a name bare where Google resolves it, since Google may look in another project.
func (s *Spec) comparable(owner ID, value string) string {
	if s.verbatim && !strings.Contains(value, "/") {
		return value
	}
	return s.expand(owner, value)
}

// Resource is a resource that a reference may stand for.
type Resource struct{ Service, Name string }

// Candidates returns what a value may point to, in the order of the targets. A path or URL has one
// candidate, a bare name one for each target, and a literal or malformed value none.
func (s *Spec) Candidates(owner ID, value string) []Resource {
	if value == "" || s.IsLiteral(value) {
		return nil
	}
	if target, ok := s.TargetOf(value); ok {
		name := inProject(owner, value)
		if target.Service != compute {
			name = InLocation(name)
		}
		return []Resource{{target.Service, name}}
	}
	if !s.Names || strings.Contains(value, "/") {
		return nil
	}
	var all []Resource
	for _, target := range s.Targets {
		if target.Service == s.Targets[0].Service && s.inScope(owner, target) {
			all = append(all, Resource{target.Service, target.beside(owner, value)})
		}
	}
	return all
}

// Takes reports whether the reference may point to a resource.
func (s *Spec) Takes(r Resource) bool {
	return slices.ContainsFunc(s.Targets, func(t Target) bool { return t.Service == r.Service && Matches(r.Name, t.Pattern) })
}
