package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"tractor/api"
	"tractor/internal/service"
)

type serveCommand struct {
	Listen string `default:":8080" env:"TRACTOR_LISTEN" placeholder:"HOST:PORT" help:"Where to listen (default: :8080, all interfaces, so that phones can reach it)."`
	database
	RateLimit uint16     `default:"100" env:"TRACTOR_RATE_LIMIT" placeholder:"N" help:"API requests a second from one address; 0 is no limit (default: 100)."`
	LogLevel  slog.Level `default:"info" env:"TRACTOR_LOG_LEVEL" placeholder:"LEVEL" help:"debug logs every request; info, writes and refusals; warn and error, faults."`
}

const shutdownGrace = 10 * time.Second

func (cmd *serveCommand) Run(ctx context.Context, term terminal) (err error) {
	logger := slog.New(slog.NewTextHandler(term.err, &slog.HandlerOptions{Level: cmd.LogLevel}))

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cmd.Listen)
	if err != nil {
		return err
	}
	defer listener.Close() //nolint:errcheck // Serve has closed it, unless start-up failed
	svc, err := service.Open(ctx, cmd.DB, time.Now)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, svc.Close()) }()

	listening, err := netip.ParseAddrPort(listener.Addr().String())
	if err != nil {
		return err
	}
	options := api.Options{Logger: logger, RateLimit: int(cmd.RateLimit), Addresses: func() []string { return addresses(listening) }}
	server := &http.Server{
		Handler:           api.New(svc, options),
		ReadHeaderTimeout: 10 * time.Second,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(svc.EndStreams)
	if err := printLinks(term.out, addresses(listening), "/"); err != nil {
		return err
	}
	fmt.Fprintf(term.out, "on a phone on the same Wi-Fi. Listening on %s; scores are kept in %s\n", listening, cmd.DB)
	return serveUntilDone(ctx, server, listener, svc, logger)
}

func serveUntilDone(ctx context.Context, server *http.Server, listener net.Listener, svc *service.Service, logger *slog.Logger) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	hourly := time.NewTicker(time.Hour)
	defer hourly.Stop()
	for {
		select {
		case err := <-failed:
			return err
		case <-hourly.C:
			if err := svc.Tidy(ctx); err != nil {
				logger.Warn("cannot drop expired idempotency keys", "error", err)
			}
		case <-ctx.Done():
			logger.Info("shutting down")
			grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
			defer cancel()
			if err := server.Shutdown(grace); err != nil {
				logger.Warn("closing connections that did not finish", "error", err)
				return server.Close()
			}
			return nil
		}
	}
}
