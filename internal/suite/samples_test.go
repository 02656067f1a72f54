package suite

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gcpspec/gcpspec/internal/check"
	"github.com/gcpspec/gcpspec/internal/schema"
)

// samples returns two or more different values, as text, that pass a tag of a field.
func samples(f *schema.Field, tag string) []string {
	if choices := strings.Fields(check.Param(tag, "oneof")); len(choices) > 0 {
		return slices.DeleteFunc(choices, func(choice string) bool { return strings.HasSuffix(choice, "UNSPECIFIED") && choice != f.Implied })
	}
	switch f.Leaf.Kind() {
	case reflect.Bool:
		return []string{"true", "false"}
	case reflect.Float64:
		return []string{"0.3", "0.5"}
	case reflect.String:
		return textSamples(f, tag)
	default:
		low, _ := strconv.Atoi(check.Param(tag, "min"))
		return []string{strconv.Itoa(low + 2), strconv.Itoa(low + 1)}
	}
}

func textSamples(f *schema.Field, tag string) []string {
	both := func(pattern string) []string {
		return []string{strings.ReplaceAll(pattern, "#", "1"), strings.ReplaceAll(pattern, "#", "2")}
	}
	fill := strings.NewReplacer("projects/*", "projects/"+project, "locations/*", "locations/"+region, "regions/*", "regions/"+region, "*", "item#")
	if f.Form == "pem" {
		return chainSamples
	}
	if f.Ref != nil {
		return both(fill.Replace(f.Ref.Targets[0].Pattern))
	}
	for word := range strings.SplitSeq(tag, ",") {
		switch name, param, _ := strings.Cut(word, "="); {
		case word == "path=projects/*":
			return both("projects/12345#")
		case name == "path":
			return both(fill.Replace(param))
		case word == "range=ipv6":
			return both("fd0#::/104")
		case word == "range=28-28":
			return both("172.16.#.0/28")
		case word == "goduration=1ms-1s":
			return both("#0ms")
		case name == "percent":
			low, _ := strconv.Atoi(strings.Split(param, "-")[0])
			return []string{strconv.Itoa(low+1) + "%", strconv.Itoa(low+2) + "%"}
		case formatSamples[name] != "":
			return both(formatSamples[name])
		}
	}
	if pattern := fieldSamples[f.Name]; pattern != "" {
		return both(pattern)
	}
	return both("sample#")
}

var formatSamples = map[string]string{
	"featuregate": "Feature#=true", "gcsobject": "gs://bucket/init#.sh", "cpuset": "0-#", "minorversion": "1.3#", "hostaddress": "10.9.0.#",
	"gpupartition": "#g.10gb", "ipv6pool": "2001:db8:#::/64", "topology": "2x#",
	"addresspool": "10.9.#.0/28", "allowlist": "gs://bucket/list#", "cronspec": "0 # * * *", "gcs": "gs://bucket/path#",
	"goduration": "6#s", "hiveversion": "2.3.#", "ipv4": "10.9.0.#", "machinetype": "n#-standard-4", "quantity": "10#Mi",
	"range": "10.#0.0.0/16", "region": "us-east#", "requestpath": "/path#", "rrule": "FREQ=DAILY;INTERVAL=#",
	"scope": "https://www.googleapis.com/auth/scope#", "seconds": "12#s", "securitygroup": "gke-security-groups@example#.com",
	"serviceaccount": "nodes#@example.com", "tagkey": "tagKeys/#", "timeofday": "0#:00", "timestamp": "2027-01-0#T00:00:00Z",
	"unsafesysctl": "net.core.setting#", "version": "1.3#", "workloadpool": "pool#.svc.id.goog", "zonename": "Etc/GMT+#",
	"zone": region + "-x#",
}

var fieldSamples = map[string]string{"target_version": "1.2#.0"}

// fill sets a field to the sample that pick chooses, and fills in what its blocks require.
func fill(f *schema.Field, v reflect.Value, pick func(choices []string) string) {
	set := func(v reflect.Value, tag string) {
		if err := schema.SetText(v, pick(samples(f, tag))); err != nil {
			panic(err)
		}
	}
	switch f.Shape {
	case schema.Scalar:
		set(v, f.Tag)
	case schema.Map:
		v.Set(reflect.ValueOf(map[string]string{textSamples(f, f.KeyTag)[0]: pick(textSamples(f, f.ItemTag))}))
	case schema.List:
		v.Set(reflect.MakeSlice(f.Type, 1, 1))
		set(v.Index(0), f.ItemTag)
	case schema.Block, schema.Blocks:
		enter(f, v)
	default:
	}
}

func first(choices []string) string { return choices[0] }

// enter returns a field's block or its first item, made with what it requires if it was not there.
func enter(f *schema.Field, v reflect.Value) reflect.Value {
	var block reflect.Value
	switch {
	case f.Shape == schema.Block && !v.IsNil():
		return v.Elem()
	case f.Shape == schema.Block:
		v.Set(reflect.New(f.Leaf))
		block = v.Elem()
	case v.Len() > 0:
		return v.Index(0)
	default:
		v.Set(reflect.MakeSlice(f.Type, 1, 1))
		block = v.Index(0)
	}
	for _, inner := range f.Elem.Fields {
		if inner.Is(schema.Required) || inner == f.Key {
			fill(inner, inner.In(block), first)
		} else if inner.Type.Kind() == reflect.Bool && inner.Name == "enabled" {
			inner.In(block).SetBool(true)
		}
	}
	return block
}

// leaf is a settable field that holds no further fields, and the blocks on the way to it.
type leaf []*schema.Field

func leaves(s *schema.Struct, above leaf) []leaf {
	var all []leaf
	for _, f := range s.Fields {
		switch path := append(slices.Clip(above), f); {
		case f.Is(schema.Output|schema.Local) || f.ID != "" || f.Shape == schema.Extra:
		case f.Elem != nil:
			all = append(all, leaves(f.Elem, path)...)
		default:
			all = append(all, path)
		}
	}
	return all
}

func (l leaf) String() string {
	parts := make([]string, len(l))
	for i, f := range l {
		parts[i] = f.Name
		if f.Shape == schema.Blocks {
			parts[i] += "[0]"
		}
	}
	return strings.Join(parts, ".")
}

// set gives the leaf a sample, and unsets whatever cannot stand beside it.
func (l leaf) set(root any, pick func([]string) string) {
	plan, block := schema.Open(root)
	for _, f := range l {
		for _, rival := range plan.Fields {
			if f.Group != "" && rival.Group == f.Group && rival.Side != f.Side {
				rival.In(block).SetZero()
			}
		}
		if f.Elem == nil {
			fill(f, f.In(block), pick)
		} else {
			plan, block = f.Elem, enter(f, f.In(block))
		}
	}
}
