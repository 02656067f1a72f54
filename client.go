package gcpspec

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"

	apioption "google.golang.org/api/option"
	"google.golang.org/api/option/internaloption"
	apihttp "google.golang.org/api/transport/http"

	"github.com/gcpspec/gcpspec/config"
	"github.com/gcpspec/gcpspec/internal/kind"
	"github.com/gcpspec/gcpspec/internal/options"
	"github.com/gcpspec/gcpspec/internal/rest"
)

// Client holds credentials and connections for all services. It is safe for concurrent use.
type Client struct {
	cfg      *config.Config
	defaults options.Values

	reconciling memories
	waiting     atomic.Int32 // the operations that are being polled

	mu     sync.Mutex
	closed bool
	pool   *http.Transport // nil if the caller owns the transport
	login  *login
	conns  map[*kind.Def]rest.Conn
}

// login is one loading of the credentials, which verbs share while it runs and after it has worked.
type login struct {
	done chan struct{}
	http *http.Client
	err  error
}

// NewClient returns a client. It does no I/O: credentials are loaded, and a service is opened, on
// first use. With no credentials in cfg it uses Application Default Credentials.
func NewClient(_ context.Context, cfg *config.Config, opts ...Option) (*Client, error) {
	if cfg == nil {
		return nil, errors.New("gcpspec: the config is nil")
	}
	defaults, err := options.Collect(options.Values{}, opts)
	if err != nil {
		return nil, err
	}
	c := &Client{cfg: cfg, defaults: *defaults, conns: map[*kind.Def]rest.Conn{}}
	if standard, ok := http.DefaultTransport.(*http.Transport); ok && defaults.Transport == nil {
		c.pool = standard.Clone()
		c.pool.MaxIdleConnsPerHost = 100
		c.defaults.Transport = c.pool
	}
	return c, nil
}

// Config returns the config that the client was made with, such as for [Resolve].
func (c *Client) Config() *config.Config {
	if c == nil {
		return nil
	}
	return c.cfg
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

func (c *Client) conn(ctx context.Context, def *kind.Def) (rest.Conn, error) {
	conn, login, err := c.connOrLogin(ctx, def)
	if conn != nil || err != nil {
		return conn, err
	}
	select {
	case <-login.done:
	case <-ctx.Done():
		return nil, fmt.Errorf("waiting for the credentials: %w", ctx.Err())
	}
	if login.err != nil {
		return nil, login.err
	}
	conn, err = def.Open(context.WithoutCancel(ctx),
		apioption.WithHTTPClient(login.http),
		apioption.WithEndpoint(def.Service.Root(c.cfg)),
		// Google's debug log would print replies, and some hold keys.
		apioption.WithLogger(slog.New(slog.DiscardHandler)))
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", def.Service.Name, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conns[def] = conn
	return conn, nil
}

// connOrLogin returns the kind's connection if it is open, and otherwise the login to wait for.
func (c *Client) connOrLogin(ctx context.Context, def *kind.Def) (rest.Conn, *login, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, nil, errors.New("the client is closed")
	}
	if c.login == nil {
		c.login = &login{done: make(chan struct{})}
		// Credentials keep this context to refresh tokens with, long after the call that loaded them.
		go c.logIn(context.WithoutCancel(ctx), c.login, def.Service.Name)
	}
	return c.conns[def], c.login, nil
}

// logIn runs apart from any verb, since reading a file or looking for a metadata server can hang.
func (c *Client) logIn(ctx context.Context, l *login, service config.Service) {
	defer close(l.done)
	l.http, l.err = c.authenticate(ctx, service)
	if l.err != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.login = nil // The next verb tries again.
	}
}

func (c *Client) authenticate(ctx context.Context, service config.Service) (*http.Client, error) {
	opts, err := c.cfg.ClientOptions(service)
	if err != nil {
		return nil, err
	}
	// As in Google's generated clients. Without it, Application Default Credentials take an older
	// path, which does not check the universe domain.
	opts = append(opts, internaloption.EnableNewAuthLibrary())
	base := c.defaults.Transport
	if base == nil {
		base = http.DefaultTransport
	}
	authenticated, err := apihttp.NewTransport(ctx, rest.New(base), opts...)
	if err != nil {
		return nil, err
	}
	return &http.Client{
		Transport: authenticated,
		// Following a redirect would hand the token to whatever host it names.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, nil
}
