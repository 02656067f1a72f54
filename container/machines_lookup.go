package container

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
)

const defaultMachineType = "e2-medium"

// machine is a machine type taken apart, with its row of the table.
type machine struct {
	*series
	name   string
	listed bool // the table has the series; if not, the row is blank
	unset  bool // the config names no type, so this is the default one

	// For c3-standard-8-lssd these are c3, standard, 8 and -lssd. For a2-highgpu-4g the suffix is g.
	family, class string
	size          int
	suffix        string
}

var unlistedSeries series

func (n *NodeConfig) machine() machine {
	m := machine{name: cmp.Or(n.MachineType, defaultMachineType), unset: n.MachineType == ""}
	var rest string
	m.family, rest, _ = strings.Cut(m.name, "-")
	if m.family == "custom" {
		m.family, rest = "n1", m.name
	}
	m.class, rest, _ = strings.Cut(rest, "-")
	m.suffix = strings.TrimLeft(rest, "0123456789")
	// A type such as e2-medium has no size.
	if size, err := strconv.Atoi(strings.TrimSuffix(rest, m.suffix)); err == nil {
		m.size = size
	}

	m.series = cmp.Or(seriesTable[m.family+"-"+m.class], seriesTable[m.family], &unlistedSeries)
	m.listed = m.series != &unlistedSeries
	return m
}

func (m machine) refusesFeature(f feature) bool { return m.lacks&f != 0 }

// lookUp returns a machine's entry in a table that goes by shape and size. A custom type has none,
// since its suffix is its memory.
func lookUp[T any](table map[string]map[int]T, m machine) (entry T, ok bool) {
	sizes := table[m.family+"-"+m.class+"-*"+m.suffix]
	if sizes == nil {
		sizes = table[m.family+"-*-*"+m.suffix]
	}
	entry, ok = sizes[m.size]
	return entry, ok
}

// refuse reports that the machine type, or the default one, rules a field out.
func (m machine) refuse(r check.Report, field, advice string) *check.Finding {
	var finding *check.Finding
	if m.unset {
		finding = r.Missing(field, "is not available on the default machine type %s; %s", m.name, advice)
	} else {
		finding = r.Conflict(field, "is not available on machine type %s; %s", m.name, advice)
	}
	finding.Reads("machine_type")
	return finding
}

// anyOf writes choices as "4, 8, 16 or 24".
func anyOf[T any](choices []T) string {
	var text strings.Builder
	for i, choice := range choices {
		switch i {
		case 0:
		case len(choices) - 1:
			text.WriteString(" or ")
		default:
			text.WriteString(", ")
		}
		fmt.Fprint(&text, choice)
	}
	return text.String()
}

// countOf writes choices of a number with their noun: "1 GPU", "1, 2 or 4 GPUs".
func countOf(choices []int, noun string) string {
	if choices[len(choices)-1] != 1 {
		noun += "s"
	}
	return anyOf(choices) + " " + noun
}
