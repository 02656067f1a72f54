package manifest

import (
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
)

// scope holds a program's variables and config values, and puts them in the place of references to
// them. What it returns is still Pulumi's text: with its escapes, and with any other references.
type scope struct {
	*reader
	values map[string]*variable
	depth  int // of the variables being evaluated, one within another
	// expanded counts the values that references have stood for, which is limited as for YAML's aliases.
	expanded int
	err      error
}

type variable struct {
	node             *doctree.Node // nil if it refers to itself
	started, settled bool
}

func newScope(r *reader, root, resources *doctree.Node) *scope {
	s := &scope{reader: r, values: map[string]*variable{}}
	first := map[string]*doctree.Node{}
	for _, section := range []string{"config", "configuration", "variables"} {
		settings := lookup(root, section)
		for i := 0; settings.Is(doctree.Object) && i < len(settings.Items); i++ {
			n := &settings.Items[i]
			if earlier := first[n.Key]; earlier != nil {
				r.report("", newFault(n.Position, section+"."+keyInPath(shorten(n.Key)), gcpspec.CodeDuplicate, givenTwice(earlier, n.Key)))
				continue
			}
			first[n.Key] = n
			if section == "variables" {
				s.values[n.Key] = &variable{node: n}
			} else if value := configValue(n); value != nil {
				s.values[n.Key] = &variable{node: value, settled: true}
			}
		}
	}
	for _, resource := range resources.All() {
		if earlier := first[resource.Key]; earlier != nil {
			r.report(resource.Key, newFault(resource.Position, "", gcpspec.CodeDuplicate, givenTwice(earlier, resource.Key)))
			delete(s.values, resource.Key)
		}
	}
	return s
}

// configValue returns the value or the default of a setting. It is nil for one that only a stack
// can supply, and for a secret, which must not reach a plan.
func configValue(setting *doctree.Node) *doctree.Node {
	value := setting
	if setting.Kind == doctree.Object {
		value = lookup(setting, "value")
		if value == nil {
			value = lookup(setting, "default")
		}
	}
	if value.Is(doctree.Null) || isTrue(lookup(setting, "secret")) || lookup(value, "secure") != nil {
		return nil
	}
	return new(escapeAll(*value))
}

// resolve returns a value with the references to variables replaced. It is n itself if there are none.
func (s *scope) resolve(n *doctree.Node) *doctree.Node {
	if n == nil || len(s.values) == 0 || s.err != nil {
		return n
	}
	if n.Kind == doctree.String {
		return s.resolveText(n)
	}
	out := n
	for i := range n.Items {
		item := s.resolve(&n.Items[i])
		key := s.interpolate(item.Key, item.Position)
		if item == &n.Items[i] && key == item.Key {
			continue
		}
		if out == n {
			out = new(n.WithItems(slices.Clone(n.Items)))
		}
		out.Items[i] = *item
		out.Items[i].Key = key
	}
	return out
}

func (s *scope) resolveText(n *doctree.Node) *doctree.Node {
	if !hasReference(n.Text) {
		return n
	}
	out := *n
	before, path, after, _ := cutReference(n.Text)
	if before != "" || after != "" {
		out.Text = s.interpolate(n.Text, n.Position)
	} else if value := s.valueAt(path, n.Position); value != nil {
		// A reference by itself keeps the type of its value.
		out.Kind, out.Text, out.Items = value.Kind, value.Text, value.Items
	}
	return &out
}

func (s *scope) interpolate(text string, at doctree.Position) string {
	if !hasReference(text) {
		return text
	}
	var out strings.Builder
	for {
		before, path, after, found := cutReference(text)
		if !found {
			return out.String() + text
		}
		out.WriteString(doubleDollars(before))
		if value := s.valueAt(path, at); value.IsScalar() {
			out.WriteString(doubleDollars(value.Text))
		} else {
			out.WriteString("${" + path + "}")
		}
		text = after
	}
}

// valueAt returns what a path such as zones[0] or env.name stands for, or nil if that is no literal.
func (s *scope) valueAt(path string, at doctree.Position) *doctree.Node {
	segments, err := fieldpath.Parse(path)
	if err != nil || s.err != nil || s.values[segments[0].Name] == nil {
		return nil
	}
	value := s.evaluate(segments[0].Name, at)
	for _, segment := range segments[1:] {
		s.expanded += len(value.All()) / 64 // for the search
		if segment.Kind == fieldpath.IndexSegment {
			value = value.At(segment.Index)
		} else {
			value = value.Get(segment.Name)
		}
	}
	if value != nil {
		s.count(value, 0, at)
	}
	s.checkExpanded(at)
	if value == nil || s.err != nil || (value.Kind == doctree.Object && len(value.Items) == 1 && isFunction(value.Items[0].Key)) {
		return nil
	}
	return value
}

func (s *scope) evaluate(name string, at doctree.Position) *doctree.Node {
	v := s.values[name]
	switch {
	case v.settled:
	case v.started:
		s.report("", newFault(v.node.Position, "variables."+keyInPath(shorten(name)), gcpspec.CodeConflict, "depends on itself"))
		v.node, v.settled = nil, true
	case s.depth >= doctree.MaxDepth:
		s.tooDeep(at)
		return nil
	default:
		v.started = true
		s.depth++
		resolved := s.resolve(v.node)
		s.depth--
		if !v.settled {
			v.node, v.settled = resolved, true
		}
	}
	return v.node
}

// count adds a value to those expanded. Long text counts as several.
func (s *scope) count(n *doctree.Node, depth int, at doctree.Position) {
	s.expanded += 1 + (len(n.Key)+len(n.Text))/64
	if depth > doctree.MaxDepth {
		s.tooDeep(at)
	}
	for i := 0; i < len(n.Items) && s.err == nil && s.expanded <= doctree.MaxAliased; i++ {
		s.count(&n.Items[i], depth+1, at)
	}
}

// allows counts the text that a reference to a resource stands for, and reports whether it is within the limit.
func (s *scope) allows(text string, at doctree.Position) bool {
	s.expanded += 1 + len(text)/64
	s.checkExpanded(at)
	return s.err == nil
}

func (s *scope) checkExpanded(at doctree.Position) {
	if s.expanded > doctree.MaxAliased && s.err == nil {
		s.err = doctree.Errorf(at, "variables and references expand to more values than the limit of %d", doctree.MaxAliased)
	}
}

func (s *scope) tooDeep(at doctree.Position) {
	s.err = doctree.Errorf(at, "variables and references are nested deeper than the limit of %d levels", doctree.MaxDepth)
}
