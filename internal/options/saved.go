package options

import (
	"encoding/json"

	"github.com/gcpspec/gcpspec/internal/model"
)

// Saved is a plan that somebody has approved. Its fields are those of gcpspec.Plan.
type Saved struct {
	Resource, Kind, Action string
	Changes                []model.Change
	Calls                  []SavedCall
}

// SavedCall has the fields of gcpspec.Call.
type SavedCall struct {
	Method, URL string
	Body        json.RawMessage
	Fields      []string
	Instance    string
}
