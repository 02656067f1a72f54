package compute

// MetadataFilter limits a setting to the Cloud Service Mesh clients that present certain labels.
type MetadataFilter struct {
	FilterMatchCriteria FilterMatchCriteria `json:"filter_match_criteria,omitzero" validate:"required,oneof=MATCH_ALL MATCH_ANY NOT_SET"`
	FilterLabels        []FilterLabel       `json:"filter_labels,omitzero" validate:"required,max=64" spec:"unordered"`
}

// FilterLabel is a label that a client presents in its node metadata.
type FilterLabel struct {
	Name  string `json:"name,omitzero" validate:"required,max=1024"`
	Value string `json:"value,omitzero" validate:"max=1024"`
}

// FilterMatchCriteria says how many of a filter's labels a client needs.
type FilterMatchCriteria string

// The criteria of a filter.
const (
	FilterMatchCriteriaAll    FilterMatchCriteria = "MATCH_ALL"
	FilterMatchCriteriaAny    FilterMatchCriteria = "MATCH_ANY"
	FilterMatchCriteriaNotSet FilterMatchCriteria = "NOT_SET"
)
