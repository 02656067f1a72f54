package gcpspec

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"

	apioption "google.golang.org/api/option"
	apihttp "google.golang.org/api/transport/http"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/transport"
)

// Client holds credentials and connections for all services. It is safe for concurrent use.
type Client struct {
	cfg      *config.Config
	defaults kind.Settings

	mu     sync.Mutex
	closed bool
	pool   *http.Transport // nil if the caller owns the transport
	http   *http.Client
	conns  map[*kind.Service]kind.Conn
}

// NewClient returns a client. It does no I/O: credentials are loaded, and a service is opened, on
// first use. With no credentials in cfg it uses Application Default Credentials.
func NewClient(_ context.Context, cfg *config.Config, opts ...Option) (*Client, error) {
	if cfg == nil {
		return nil, errors.New("gcpspec: the config is nil")
	}
	defaults, err := kind.Collect(kind.Settings{}, opts)
	if err != nil {
		return nil, err
	}
	return &Client{cfg: cfg, defaults: *defaults, conns: map[*kind.Service]kind.Conn{}}, nil
}

// Close releases the client's idle connections. Later requests fail.
func (c *Client) Close() error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	if c.pool != nil {
		c.pool.CloseIdleConnections()
	}
	return nil
}

func (c *Client) conn(ctx context.Context, service *kind.Service) (kind.Conn, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, errors.New("the client is closed")
	}
	if conn, ok := c.conns[service]; ok {
		return conn, nil
	}
	// Credentials keep this context to refresh tokens with, long after the call that opened them.
	ctx = context.WithoutCancel(ctx)
	if c.http == nil {
		if err := c.authenticate(ctx, service.Name); err != nil {
			return nil, err
		}
	}
	conn, err := service.Open(ctx,
		apioption.WithHTTPClient(c.http),
		apioption.WithEndpoint(service.Root(c.cfg)),
		// Google's debug log would print replies, and a cluster's holds its client key.
		apioption.WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", service.Name, err)
	}
	c.conns[service] = conn
	return conn, nil
}

func (c *Client) authenticate(ctx context.Context, service config.Service) error {
	opts, err := c.cfg.ClientOptions(service)
	if err != nil {
		return err
	}
	base := c.defaults.Transport
	if base == nil {
		base = http.DefaultTransport
		if standard, ok := base.(*http.Transport); ok {
			c.pool = standard.Clone()
			c.pool.MaxIdleConnsPerHost = 100
			base = c.pool
		}
	}
	authenticated, err := apihttp.NewTransport(ctx, transport.New(base), opts...)
	if err != nil {
		return err
	}
	c.http = &http.Client{
		Transport: authenticated,
		// Following a redirect would hand the token to whatever host it names.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return nil
}
