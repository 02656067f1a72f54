package options

import "github.com/gcpspec/gcpspec/internal/model"

// Member holds the options that only a stack gives, to run a verb on one of its members.
type Member struct {
	// Parent is what the resource that holds the member is to become. It stands in for a read.
	Parent any
	// Provided are the paths of the references to other members, which will exist before this one is written.
	Provided []string
	// Forced replaces the resource, because one that it refers to is replaced.
	Forced *Forced
	// DeleteOnly ends an apply once it has deleted the resource for a replacement, or finds no need to.
	DeleteOnly bool
	// Moved are the fields that the parent's update has overwritten since the stack was planned.
	Moved []string
	// Removed says that nobody called for the delete by name, so it needs consent as a replacement does.
	Removed bool
	// Inspect is told what a plan rests on.
	Inspect func(Inspection)
}

// Forced are changes that replace one instance of a resource, and no later one of the same name.
type Forced struct {
	Instance string
	Changes  []model.Change
}

// Inspection is what a plan rests on.
type Inspection struct {
	// Live and Next are models of the resource before and after the plan. Each is nil if there is none.
	Live, Next any
	Instance   string
	// A resource that is absent or broken is neither at rest nor changing.
	AtRest, Changing bool
	// Options are the verb's, on top of the client's.
	Options *Values
}
