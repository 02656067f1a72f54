package manifest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcpspec/gcpspec"
	"github.com/gcpspec/gcpspec/internal/doctree"
	"github.com/gcpspec/gcpspec/internal/fieldpath"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
)

// check reports all of a resource's problems. An error is a misuse of the validation options.
func (r *reader) check(res *resource) error {
	if len(r.problems) > maxProblems {
		return nil
	}
	faults, err := r.faultsOf(res)
	if err == nil && len(faults) > 0 && res.change != nil && res.exists {
		faults, err = r.newFaults(res, faults)
	}
	if err != nil || len(faults) == 0 {
		return err
	}
	r.place(res, faults)
	res.distrust(faults)
	res.traceToExpressions(faults)
	if res.secrets != nil {
		if err := r.conceal(res, faults); err != nil {
			return err
		}
	}
	for _, f := range faults {
		r.report(res.name, f)
	}
	return nil
}

// place gives a position to each fault that has none. Few resources have a fault, so positions are
// gathered only now, by decoding again.
func (r *reader) place(res *resource, faults []fault) {
	positions := map[string]doctree.Position{"": res.at}
	r.decode(res.typ, res.properties, decoding{positions: positions})
	for i, f := range faults {
		if f.at.Line == 0 {
			faults[i].at = locate(positions, f.Field)
		}
	}
}

// locate returns the position of a path, or of the nearest block around it that the file has.
func locate(positions map[string]doctree.Position, path string) doctree.Position {
	segments, _ := fieldpath.Parse(path)
	for ; len(segments) > 0; segments = segments[:len(segments)-1] {
		if at, ok := positions[fieldpath.Join(segments)]; ok {
			return at
		}
	}
	return positions[""]
}

// faultsOf returns what decoding and validation find. They pass over the further paths in unknown.
func (r *reader) faultsOf(res *resource, unknown ...string) ([]fault, error) {
	var cluster *decoded
	if res.cluster != nil {
		cluster = &res.cluster.decoded
	}
	var found []fault
	var err error
	if cluster != nil && res.cluster.exists && !res.exists {
		// The pool's own rules of creation apply, but not those that assume a new cluster.
		var across []fault
		found, err = r.validate(&res.decoded, nil, false, unknown)
		if err == nil {
			across, err = r.validate(&res.decoded, cluster, true, unknown)
		}
		found = append(found, without(across, found, func(f fault) string { return fmt.Sprint(f.Field, f.warning) })...)
	} else {
		found, err = r.validate(&res.decoded, cluster, res.exists, unknown)
	}
	found = slices.Concat(res.faults, res.placement, found)
	if r.config != nil && !r.checkOnly && !slices.ContainsFunc(found, func(f fault) bool { return !f.warning }) {
		found = append(found, r.unaddressable(res)...)
	}
	return found, err
}

func (r *reader) validate(d, cluster *decoded, exists bool, unknown []string) ([]fault, error) {
	opts := append(slices.Clip(r.validation), gcpspec.Unknown(slices.Concat(d.unknown, d.failed, unknown)...))
	if !r.checkOnly && !r.plan {
		opts = append(opts, options.Func(func(s *options.Values) { s.Check.Applied = true }))
	}
	if exists {
		opts = append(opts, gcpspec.Existing())
	}
	if cluster != nil {
		if cluster.asParent == nil {
			cluster.asParent = gcpspec.Within(r.resolved(cluster.model), gcpspec.Unknown(fewPaths(slices.Concat(cluster.unknown, cluster.failed))...))
		}
		opts = append(opts, cluster.asParent)
	}
	subject := r.resolved(d.model)
	err := gcpspec.Validate(subject, append(opts, gcpspec.Strict())...)
	problems, ok := errors.AsType[gcpspec.FieldErrors](err)
	if !ok {
		return nil, err
	}
	// Most models have nothing to report, so only now is it asked which findings block.
	blocking, _ := errors.AsType[gcpspec.FieldErrors](gcpspec.Validate(subject, opts...))
	blocks := make(map[gcpspec.FieldError]bool, len(blocking))
	for _, problem := range blocking {
		blocks[problem] = true
	}
	var faults []fault
	blanks := blankItems(d)
	for _, problem := range problems {
		// Items without a value are all empty in the model, which does not make them the same.
		if problem.Code != gcpspec.CodeDuplicate || blanks[problem.Field] < 2 {
			faults = append(faults, fault{FieldError: problem, warning: !blocks[problem]})
		}
	}
	return faults, nil
}

// blankItems counts, for each list of scalars, the items that are unknown or could not be decoded.
func blankItems(d *decoded) map[string]int {
	counts := map[string]int{}
	for _, path := range slices.Concat(d.unknown, d.failed) {
		if strings.HasSuffix(path, "]") {
			counts[path[:strings.LastIndexByte(path, '[')]]++
		}
	}
	return counts
}

// fewPaths returns the paths or, if there are many, the lists and maps that hold them. Every pool
// reads its cluster's again, so their number must not grow with the file.
func fewPaths(paths []string) []string {
	const many = 200
	if len(paths) <= many {
		return paths
	}
	for i, path := range paths {
		paths[i], _, _ = strings.Cut(path, "[")
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// unaddressable reports the parts of a resource's full name that neither it nor the config gives.
func (r *reader) unaddressable(res *resource) []fault {
	var faults []fault
	for _, field := range model.MissingID(r.resolved(res.model)) {
		faults = append(faults, newFault(doctree.Position{}, field, gcpspec.CodeRequired, "is required here, and no default supplies it"))
	}
	return faults
}

// without returns those of faults whose key none of others has.
func without(faults, others []fault, key func(fault) string) []fault {
	seen := make(map[string]bool, len(others))
	for _, f := range others {
		seen[key(f)] = true
	}
	return slices.DeleteFunc(faults, func(f fault) bool { return seen[key(f)] })
}
