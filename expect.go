package gcpspec

import (
	"errors"
	"fmt"

	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/options"
)

// Expect limits a verb to what a saved plan shows. The verb reads and plans again, and fails with
// [ErrPlanStale], before any write, if it finds a change that the saved plan lacks. It never replays
// the saved calls. What is already done is no difference, so an apply that was stopped can be run again.
//
// The saved plan is consent to the deletes that it shows, of the very resources that it read, and to
// no others, whatever [AllowReplace] says. It does not lift deletion protection.
func Expect(saved *Plan) Option {
	return option(func(s *options.Values) {
		switch {
		case saved == nil:
			s.Err = errors.New("gcpspec: Expect was given no plan")
		case saved.FormatVersion < 1:
			s.Err = errors.New("gcpspec: the plan given to Expect has no format_version; make it with PlanFor")
		case saved.FormatVersion > planFormat:
			s.Err = fmt.Errorf("gcpspec: the plan given to Expect has format_version %d, and this release reads up to %d", saved.FormatVersion, planFormat)
		default:
			s.Saved = saved.bound()
		}
	})
}

func (p *Plan) bound() *options.Saved {
	saved := &options.Saved{Resource: p.Resource, Kind: p.Kind, Action: string(p.Action)}
	for _, c := range p.Changes {
		saved.Changes = append(saved.Changes, model.Change{Field: c.Field, Item: c.Item, From: c.From, To: c.To, Replace: c.Replace, Part: c.Deletes})
	}
	for _, c := range p.Calls {
		saved.Calls = append(saved.Calls, options.SavedCall{Method: c.Method, URL: c.URL, Body: c.Body, Fields: c.Fields, Instance: c.Instance})
	}
	return saved
}
