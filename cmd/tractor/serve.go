package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"tractor/api"
	"tractor/internal/service"
	"tractor/web"
)

type serveCommand struct {
	linkFlags
	database
	RateLimit   uint16     `default:"300" env:"TRACTOR_RATE_LIMIT" placeholder:"N" help:"API requests a second from one address; 0 is no limit (default: 300)."`
	TrustProxy  bool       `env:"TRACTOR_TRUST_PROXY" help:"Take a client's address from X-Forwarded-For. Only behind a proxy that sets it."`
	GroupSecret string     `env:"TRACTOR_GROUP_SECRET" placeholder:"TEXT" help:"Make opening a new group need this secret, as on a public host."`
	AllowOrigin []string   `env:"TRACTOR_ALLOW_ORIGIN" placeholder:"ORIGIN" help:"Let web pages of these origins call the API (CORS), as in https://scores.example.com."`
	LogLevel    slog.Level `default:"info" env:"TRACTOR_LOG_LEVEL" placeholder:"LEVEL" help:"debug logs every request; info (the default), writes and refusals; warn, only faults."`
}

// Validate is called by kong.
func (cmd *serveCommand) Validate() error {
	if strings.TrimSpace(cmd.GroupSecret) != cmd.GroupSecret || strings.ContainsFunc(cmd.GroupSecret, func(r rune) bool { return r < ' ' || r > '~' }) {
		return errors.New("--group-secret travels in a header, so it must be plain ASCII with no space at either end")
	}
	for i, origin := range cmd.AllowOrigin {
		cmd.AllowOrigin[i] = strings.TrimSpace(origin)
		if err := checkOrigin(cmd.AllowOrigin[i]); err != nil {
			return err
		}
	}
	return nil
}

// patience is how long a client may take over its headers, and a shutdown over its last requests.
const patience = 10 * time.Second

// newServer bounds what a slow client can hold. Streams and imports set deadlines of their own.
func newServer(handler http.Handler, patience time.Duration) *http.Server {
	return &http.Server{
		Handler: handler, MaxHeaderBytes: 16 << 10,
		ReadHeaderTimeout: patience, ReadTimeout: 3 * patience, WriteTimeout: 6 * patience, IdleTimeout: 12 * patience,
		ConnState: limitSendBuffer,
	}
}

// limitSendBuffer keeps the system from holding megabytes for each client that stops reading, where the API cannot count them.
func limitSendBuffer(conn net.Conn, state http.ConnState) {
	if tcp, ok := conn.(*net.TCPConn); ok && state == http.StateNew {
		_ = tcp.SetWriteBuffer(128 << 10) // without it, the connection still works
	}
}

// limitMemory makes Go collect garbage sooner near 1 GB. Left alone, it lets the heap grow to twice what is in use.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(750 << 20)
	}
}

func (cmd *serveCommand) Run(ctx context.Context, term terminal) (err error) {
	queue := newLogQueue(term.err)
	defer queue.close()
	logger := slog.New(slog.NewTextHandler(queue, &slog.HandlerOptions{Level: cmd.LogLevel}))
	slog.SetDefault(logger) // for any library that uses package log

	limitMemory()
	// The port comes first, so that a start that fails on it has not touched the file.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cmd.Listen)
	if err != nil {
		return fmt.Errorf("cannot listen on %s (%w), so stop what is using that port, or choose another with --listen :8081", cmd.Listen, cause(err))
	}
	defer listener.Close() //nolint:errcheck // Serve has closed it, unless start-up failed
	listening, err := netip.ParseAddrPort(listener.Addr().String())
	if err != nil {
		return err
	}
	svc, err := service.OpenToServe(ctx, cmd.DB, time.Now)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, svc.Close()) }()

	server := newServer(api.New(svc, api.Options{
		Logger: logger, RateLimit: int(cmd.RateLimit), TrustProxy: cmd.TrustProxy, GroupSecret: cmd.GroupSecret,
		AllowOrigins: cmd.AllowOrigin,
		Addresses:    func() []string { return cmd.reachedAt(listening) },
	}), patience)
	server.ErrorLog = slog.NewLogLogger(logger.Handler(), slog.LevelWarn)
	server.RegisterOnShutdown(svc.EndStreams)

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(failure{server.Serve(listener)}) }()
	// The terminal may be stuck from the start.
	announced := make(chan struct{})
	defer awaitTerminal(announced)
	go func() {
		defer close(announced)
		if err := cmd.announce(term.out, listening); err != nil {
			stop(failure{err})
		}
	}()
	go func() {
		if err := svc.FinishCheck(ctx); err != nil {
			stop(failure{err})
		}
	}()
	tidyUntilDone(ctx, svc, logger)
	failed, _ := errors.AsType[failure](context.Cause(ctx))
	return errors.Join(failed.error, shutDown(ctx, server, logger))
}

func (cmd *serveCommand) announce(out io.Writer, listening netip.AddrPort) error {
	if err := printLinks(out, cmd.reachedAt(listening), "/"); err != nil {
		return err
	}
	if lack := web.Embedded().NoEngine; lack != nil {
		fmt.Fprintf(out, "Offline, the page will only count and queue: %v. Run `go generate ./web`, and build again.\n", lack)
	}
	if lack := web.Embedded().NotMinified; lack != nil {
		fmt.Fprintf(out, "The page will load more slowly: %v. Run `go generate ./web`, and build again.\n", lack)
	}
	fmt.Fprintf(out, "Listening on %s; scores are kept in %s\n", listening, cmd.DB)
	return nil
}

// failure marks a reason to stop that is not a signal.
type failure struct{ error }

func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// tidyUntilDone begins after a minute, so that a laptop which serves only for an evening tidies too.
func tidyUntilDone(ctx context.Context, svc *service.Service, logger *slog.Logger) {
	for wait := time.Minute; ; wait = time.Hour {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
			if err := svc.Tidy(ctx); err != nil {
				logger.Warn("cannot clear away expired records", "error", err)
			}
		}
	}
}

func shutDown(ctx context.Context, server *http.Server, logger *slog.Logger) error {
	logger.Info("shutting down")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		logger.Warn("closing connections that did not finish", "error", err)
		return server.Close()
	}
	return nil
}
