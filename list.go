package gcpspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/ref"
	"github.com/gcpspec/gcpspec/internal/rest"
	"github.com/gcpspec/gcpspec/internal/wire"
)

// Scope is where [List] looks.
type Scope struct {
	// Project defaults to the config's.
	Project string
	// Location is a region or zone. Unset or "-" means all of them, except for node pools, where it
	// defaults to the config's. Global kinds ignore it.
	Location string
	// Cluster is required for node pools: a name, or a full name.
	Cluster string
}

// List yields the live resources of kind T, fetching pages as the loop asks for them. An error is
// the last thing yielded. If some locations could not be reached, that is an [*UnreachableError],
// after all that could be listed.
func List[T Resource](ctx context.Context, c *Client, scope Scope, opts ...Option) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		run, err := c.beginList(reflect.TypeFor[T](), scope, opts)
		if err == nil {
			err = run.fail("list", run.list(ctx, func(live any) bool { return yield(live.(T), nil) }))
		}
		if err != nil {
			var none T
			yield(none, err)
		}
	}
}

func (c *Client) beginList(t reflect.Type, scope Scope, opts []Option) (*run, error) {
	if t.Kind() != reflect.Pointer {
		return nil, fmt.Errorf("gcpspec: List needs a model's type, such as *container.Cluster; got %s", t)
	}
	// A model with a stand-in name lets the scope be resolved and checked like any identity.
	const standIn = "any1"
	probe := reflect.New(t.Elem()).Interface().(Resource)
	def, err := definitionOf(probe)
	if err != nil {
		return nil, err
	}
	parent := ref.Parse(scope.Cluster)
	nested := def.Schema.IdentityField(ref.Parent) != nil
	everywhere := !nested && (scope.Location == "" || scope.Location == "-")
	if everywhere {
		scope.Location = standIn
	}
	model.FillID(probe, ref.ID{
		Project: cmp.Or(scope.Project, parent.Project), Location: cmp.Or(scope.Location, parent.Location),
		Parent: cmp.Or(parent.Name, scope.Cluster), Name: standIn,
	})
	r, err := c.begin(probe, opts)
	if err != nil {
		return nil, err
	}
	if everywhere {
		r.id.Location = "-"
	}
	r.name = r.def.Collection(r.id)
	return r, checkIdentity(r.def, r.goal.Want)
}

func (r *run) list(ctx context.Context, yield func(any) bool) error {
	known := r.id
	known.Name = ""
	if known.Location == "-" {
		known.Location = ""
	}
	var unreachable []string
	for token, seen := "", map[string]bool{}; ; {
		page, next, err := r.page(ctx, token)
		if err != nil {
			return err
		}
		for _, location := range page.Unreachable {
			// Each API writes it in its own way: bare, as "regions/r" or as a full name.
			unreachable = append(unreachable, rest.Printable(ref.Base(location)))
		}
		for _, item := range page.Items {
			if (r.def.Claims == nil || r.def.Claims(item)) && !yield(r.def.Decode(item, known)) {
				return nil
			}
		}
		token = next
		if token == "" {
			break
		}
		if seen[token] {
			return errors.New("the server repeats a page")
		}
		seen[token] = true
	}
	if len(unreachable) > 0 {
		slices.Sort(unreachable)
		return &UnreachableError{Locations: slices.Compact(unreachable)}
	}
	return nil
}

func (r *run) page(ctx context.Context, token string) (page kind.Page, nextToken string, err error) {
	ctx, cancel := r.limit(ctx, reading)
	defer cancel()
	err = r.retry(ctx, func() error {
		reply, err := r.request(ctx, r.def.List(r.id, token), nil)
		if err != nil {
			return err
		}
		page, nextToken = r.def.Page(reply), wire.As[string](reply, "nextPageToken")
		if !page.Valid || slices.ContainsFunc(page.Items, func(item wire.Object) bool { return item["name"] == nil }) {
			return strayReply("a list")
		}
		return nil
	})
	return page, nextToken, err
}
