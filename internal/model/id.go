package model

import "strings"

// ID is where a resource lives. Parent is the cluster of a node pool.
type ID struct{ Project, Location, Parent, Name string }

// Part returns the part that an id tag names.
func (id *ID) Part(role string) *string {
	switch role {
	case "project":
		return &id.Project
	case "location":
		return &id.Location
	case "parent":
		return &id.Parent
	default:
		return &id.Name
	}
}

// Region is the location, or its region if it is a zone.
func (id ID) Region() string { return RegionOf(id.Location) }

// IsZone tells a zone (us-central1-a) from a region (us-central1) by its form.
func IsZone(location string) bool { return RegionOf(location) != location }

// RegionOf returns a zone's region, and any other location as it is.
// A region ends in a number; a zone adds a part that starts with a letter.
func RegionOf(location string) string {
	i := strings.LastIndexByte(location, '-')
	if i > 0 && i+1 < len(location) && isDigit(location[i-1]) && !isDigit(location[i+1]) {
		return location[:i]
	}
	return location
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// ParseID reads a full resource name or self-link. It ignores what it does not recognise.
func ParseID(name string) ID {
	var id ID
	if name = Relative(name); !strings.HasPrefix(name, "projects/") {
		return id
	}
	for parts := strings.Split(name, "/"); len(parts) >= 2; {
		switch parts[0] {
		case "global":
			parts = parts[1:]
			continue
		case "projects":
			id.Project = parts[1]
		case "locations", "regions", "zones":
			id.Location = parts[1]
		default:
			id.Parent, id.Name = id.Name, parts[1]
		}
		parts = parts[2:]
	}
	return id
}

// Relative cuts a URL down to its "projects/..." part, and returns anything else as it is.
func Relative(ref string) string {
	if i := strings.Index(ref, "/projects/"); i >= 0 && !strings.HasPrefix(ref, "projects/") {
		return ref[i+1:]
	}
	return ref
}

// IDOf reads a model's identity. A parent given as a full name supplies the project and location.
func IDOf(model any) ID {
	var id ID
	plan, v := Open(model)
	for _, f := range plan.Identity {
		*id.Part(f.ID) = v.Field(f.Index).String()
	}
	if parent := ParseID(id.Parent); parent.Name != "" {
		id.Parent = parent.Name
		id.fill(parent)
	}
	return id
}

func (id *ID) fill(defaults ID) {
	for _, role := range []string{"project", "location", "parent", "name"} {
		if part := id.Part(role); *part == "" {
			*part = *defaults.Part(role)
		}
	}
}

// FillID sets those parts of a model's identity that it leaves open.
func FillID(model any, defaults ID) {
	id := IDOf(model)
	id.fill(defaults)
	plan, v := Open(model)
	for _, f := range plan.Identity {
		if field := v.Field(f.Index); field.Len() == 0 {
			field.SetString(*id.Part(f.ID))
		}
	}
}

// MissingID returns the names of the identity fields that a model still lacks.
func MissingID(model any) []string {
	var missing []string
	id := IDOf(model)
	plan, _ := Open(model)
	for _, f := range plan.Identity {
		if *id.Part(f.ID) == "" {
			missing = append(missing, f.Name)
		}
	}
	return missing
}
