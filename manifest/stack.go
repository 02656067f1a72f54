package manifest

import (
	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/stack"
)

// Stack returns the entries as a stack. Its members are the very models in [File.Entries], in their
// order, and each waits for those of its [Entry.DependsOn] that are still among them.
func (f *File) Stack(_ ...Option) *stack.Stack {
	if f == nil {
		return stack.New()
	}
	members, named := make([]gcpspec.Resource, len(f.Entries)), make(map[string]gcpspec.Resource, len(f.Entries))
	for i, entry := range f.Entries {
		members[i], named[entry.Name] = entry.Resource, entry.Resource
	}
	var opts []stack.Option
	for _, entry := range f.Entries {
		for _, name := range entry.DependsOn {
			if earlier := named[name]; earlier != nil {
				opts = append(opts, stack.After(entry.Resource, earlier))
			}
		}
		if len(entry.Unknown) > 0 {
			opts = append(opts, stack.For(entry.Resource, gcpspec.Unknown(entry.Unknown...)))
		}
	}
	return stack.New(members...).Using(opts...)
}
