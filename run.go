package gcpspec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/model"
	"github.com/gcpspec/gcpspec/internal/transport"
	"github.com/gcpspec/gcpspec/internal/wire"
)

const defaultReadTimeout = 10 * time.Minute

// run is one verb at work on one resource.
type run struct {
	job
	client  *Client
	id      model.ID
	name    string
	started time.Time
	// requestIDs holds the id of each write that has not become an operation yet, by Step.Key.
	requestIDs map[string]string
}

func (c *Client) begin(r Resource, opts []Option) (*run, error) {
	if c == nil || c.cfg == nil {
		return nil, errors.New("gcpspec: the client is nil, or did not come from NewClient")
	}
	def, settings, err := open(r, c.defaults, opts)
	if err != nil {
		return nil, err
	}
	want, clear := resolve(def, r, c.cfg)
	settings.Clear = append(settings.Clear, clear...)
	id := model.IDOf(want)
	return &run{
		job:    job{def: def, settings: settings, want: want},
		client: c, id: id, name: def.FullName(id), started: time.Now(), requestIDs: map[string]string{},
	}, nil
}

// errDryRun takes the place of a dry run's first write, and ends the verb.
var errDryRun = errors.New("dry run")

// fail says which verb failed on which resource. Problems with the model already say enough.
func (r *run) fail(verb string, err error) error {
	if errors.Is(err, errDryRun) {
		return nil
	}
	if _, invalid := errors.AsType[FieldErrors](err); err == nil || invalid {
		return err
	}
	return &verbError{verb, r.name, err}
}

func (r *run) timeouts() Timeouts { return model.Value(*model.At[*Timeouts](r.want, "timeouts")) }

func (r *run) limitWrite(ctx context.Context, timeout string) (context.Context, context.CancelFunc) {
	d, _ := time.ParseDuration(timeout)
	return context.WithTimeout(ctx, cmp.Or(d, r.def.Timeout))
}

func (r *run) limitRead(ctx context.Context) (context.Context, context.CancelFunc) {
	d, _ := time.ParseDuration(r.timeouts().Read)
	return context.WithTimeout(ctx, cmp.Or(d, defaultReadTimeout))
}

// request makes one HTTP request.
func (r *run) request(ctx context.Context, address proto.Message, body []byte) (wire.Object, error) {
	conn, err := r.client.conn(ctx, r.def.Service)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, r.client.cfg.RequestTimeout())
	defer cancel()
	extra := transport.Request{Body: body, QuotaProject: r.client.cfg.QuotaProject(r.id.Project)}
	data, err := transport.Do(ctx, extra, func(ctx context.Context) error { return conn.Send(ctx, address) })
	if err != nil {
		return nil, err
	}
	reply, err := wire.Parse(data)
	if err != nil {
		return nil, &transport.Error{Cause: transport.Uncertain, Err: fmt.Errorf("the reply is not JSON: %w", err)}
	}
	return reply, nil
}

// readOnce reads the resource, and gives its model the settings that Google never sees.
func (r *run) readOnce(ctx context.Context) (observed, error) {
	raw, err := r.request(ctx, r.def.Get(r.id, r.name), nil)
	if err != nil {
		return observed{}, err
	}
	live := r.def.Decode(raw, r.id)
	model.CopyLocal(live, r.want)
	return observed{live, raw}, nil
}

func (r *run) read(ctx context.Context) (live observed, err error) {
	err = r.retry(ctx, func() error {
		live, err = r.readOnce(ctx)
		return err
	})
	return live, err
}

// orAbsent turns "not found" into a resource that is not there.
func orAbsent(live observed, err error) (observed, error) {
	if transport.CauseOf(err) == transport.NotFound {
		return observed{}, nil
	}
	return live, err
}

// readAtRest reads the resource once no operation is changing it.
func (r *run) readAtRest(ctx context.Context) (live observed, err error) {
	err = r.retry(ctx, func() error {
		if live, err = r.read(ctx); err != nil {
			return final{err}
		}
		return r.stillChanging(live)
	})
	return live, err
}

func (r *run) stillChanging(live observed) error {
	if phase, state := r.def.Hooks.PhaseOf(live.model, r.want); phase == kind.Changing {
		return &transport.Error{Cause: transport.Busy, Err: errors.New("the resource is " + state)}
	}
	return nil
}

func (r *run) broken(live observed) error {
	if phase, state := r.def.Hooks.PhaseOf(live.model, r.want); phase == kind.Broken {
		return fmt.Errorf("%w: the resource exists, but Google reports %s", ErrUnhealthy, state)
	}
	return nil
}

func (r *run) progress(ctx context.Context, operation, message string, done bool) {
	if logger := r.settings.Logger; logger != nil {
		logger.DebugContext(ctx, "gcpspec: "+message, "resource", r.name, "operation", operation)
	}
	if report := r.settings.Progress; report != nil {
		report(kind.Progress{Resource: r.name, Operation: operation, Message: message, Done: done, Elapsed: time.Since(r.started)})
	}
}
