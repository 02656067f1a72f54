package suggest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gcpspec/gcpspec/internal/suggest"
)

func TestNearest(t *testing.T) {
	names := []string{"machine_type", "disk_type", "disk_size_gb", "enable_autopilot", "tag", "tags"}
	for word, want := range map[string]string{
		"machineType":             "machine_type",
		"machin_tpye":             "machine_type",
		"autopilot":               "enable_autopilot",
		"disk_size":               "disk_size_gb",
		"TAG":                     "tag",
		"disk":                    "", // It starts two names.
		"colour":                  "",
		"":                        "",
		strings.Repeat("tag", 99): "",
	} {
		assert.Equal(t, want, suggest.Nearest(word, names), word)
	}
}

func TestHint(t *testing.T) {
	assert.Equal(t, " (did you mean STRICT?)", suggest.Hint("strict", []string{"STRICT"}))
	assert.Empty(t, suggest.Hint("loose", []string{"STRICT"}))
}
