package gcpspec

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/plan"
)

// Action is what a [Plan] does to the resource as a whole.
type Action string

// The actions of a Plan.
const (
	ActionNone    Action = "none"
	ActionCreate  Action = "create"
	ActionUpdate  Action = "update"
	ActionReplace Action = "replace"
	ActionDelete  Action = "delete"
)

// planFormat is the FormatVersion of the plans that this release makes.
const planFormat = 1

// Plan is what [Apply] would do. It holds no secret, and can be stored as JSON for [Expect].
type Plan struct {
	// FormatVersion is that of the JSON form. Every later release reads it.
	FormatVersion int `json:"format_version"`
	// Resource is the resource's full name, and Kind the Go name of its model.
	Resource string `json:"resource"`
	Kind     string `json:"kind"`
	Action   Action `json:"action"`
	// Changes of a replacement include, with no To, the live settings that the model lacks.
	Changes []Change `json:"changes,omitempty"`
	// Calls are the writes, in order.
	Calls []Call `json:"calls,omitempty"`
	// Blockers are what would stop [Apply], given the same options, before its first write.
	Blockers []Blocker `json:"blockers,omitempty"`
	// Warnings name the settings that [Previous] cannot clear.
	Warnings FieldErrors `json:"warnings,omitempty"`
}

// Blocker is one reason why a [Plan] would not be carried out. It matches the error that [Apply]
// would return: errors.Is(blocker, ErrDeletionProtected).
type Blocker struct {
	// Reason is "replace_required", "deletion_protected", "not_owned", "plan_stale" or "conflict".
	Reason  string `json:"reason"`
	Message string `json:"message"`
}

// Error returns the text of the error that [Apply] would return.
func (b Blocker) Error() string {
	if cause := b.Unwrap(); cause != nil {
		return cause.Error() + ": " + b.Message
	}
	return b.Message
}

// Unwrap returns the error that Reason stands for.
func (b Blocker) Unwrap() error { return refusalErrors[plan.Reason(b.Reason)] }

// Change is one setting that differs.
type Change struct {
	// Field is a path such as node_pools[0].node_config.labels["team"].
	Field string `json:"field"`
	// Item names by its key the list item that Field gives by its place, such as node_pools["gpu"].
	Item string `json:"item,omitzero"`
	// From and To are the values as JSON, or nil for unset.
	From json.RawMessage `json:"from,omitempty"`
	To   json.RawMessage `json:"to,omitempty"`
	// Replace says that the change deletes something, and so needs [AllowReplace]: the resource under
	// ActionReplace, or the part that Deletes names.
	Replace bool `json:"replace,omitzero"`
	// Deletes names the part of the resource that the change deletes, such as node_pools["old"].
	// [AllowReplaceFor] takes that name.
	Deletes string `json:"deletes,omitzero"`
}

// Call is one write. [Apply] sends it as shown, with a request id added and a current fingerprint.
type Call struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Body is JSON with enums by name, or nil for a DELETE.
	Body json.RawMessage `json:"body,omitempty"`
	// Fields are the paths of the changes that an update is for.
	Fields []string `json:"fields,omitempty"`
	// Instance is opaque text that tells what a DELETE deletes from a later resource of the same name.
	Instance string `json:"instance,omitzero"`
	// Request is the call as a protobuf message. It lacks whatever in Body Google's protos cannot hold.
	Request proto.Message `json:"-"`
}

// String returns one line, such as `~ node_count: 1 -> 3`.
func (c Change) String() string {
	var line string
	switch {
	case c.From == nil:
		line = fmt.Sprintf("+ %s: %s", c.Field, c.To)
	case c.To == nil:
		line = fmt.Sprintf("- %s: %s", c.Field, c.From)
	case c.Replace && bytes.Equal(c.From, c.To):
		line = fmt.Sprintf("~ %s: %s is made anew", c.Field, c.From)
	default:
		line = fmt.Sprintf("~ %s: %s -> %s", c.Field, c.From, c.To)
	}
	if c.Deletes != "" {
		line += " (deletes " + c.Deletes + ")"
	} else if c.Replace {
		line += " (forces replacement)"
	}
	return line
}

// String returns the plan for a person to read: the action, the changes, the calls, then any warnings.
func (p *Plan) String() string {
	lines := []string{p.Resource + ": " + string(p.Action)}
	if p.Action == ActionNone {
		lines[0] = p.Resource + ": no change"
	}
	for _, change := range p.Changes {
		lines = append(lines, "  "+change.String())
	}
	for i, call := range p.Calls {
		lines = append(lines, fmt.Sprintf("  %d. %s %s", i+1, call.Method, call.URL))
	}
	for _, warning := range p.Warnings {
		lines = append(lines, "  warning: "+warning.Error())
	}
	return strings.Join(lines, "\n")
}

func publish(goal *plan.Goal, p *plan.Plan, ledger *plan.Ledger, cfg *config.Config) *Plan {
	public := &Plan{
		FormatVersion: planFormat, Resource: goal.Def.FullName(model.IDOf(goal.Want)), Kind: goal.Def.Name,
		Action: Action(p.Action), Warnings: publishProblems(p.Warnings),
	}
	for _, refusal := range goal.Blockers(p, ledger) {
		public.Blockers = append(public.Blockers, Blocker{Reason: string(refusal.Reason), Message: refusal.Message})
	}
	for _, c := range p.Changes {
		public.Changes = append(public.Changes, Change{Field: c.Field, Item: c.Item, From: c.From, To: c.To, Replace: c.Replace, Deletes: c.Part})
	}
	for _, call := range p.Calls {
		request, _ := call.Request()
		url := goal.Def.Service.Root(cfg) + call.Version + call.Path
		public.Calls = append(public.Calls, Call{Method: call.Method, URL: url, Body: call.JSON(), Fields: call.Fields, Instance: call.Instance, Request: request})
	}
	return public
}
