package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
)

// client is a pool of keep-alive connections to one server. It uses no proxy and follows no redirect.
type client struct {
	url       string
	transport *http.Transport
}

// call is one request. Without a method it is a GET or, with a body, a POST.
type call struct {
	method, path, key, body string
	header                  http.Header
	want                    int
}

func get(path, key string) call { return call{path: path, key: key, want: http.StatusOK} }

func (s *server) connect(connections int) *client {
	c := &client{s.url, &http.Transport{MaxConnsPerHost: connections, MaxIdleConnsPerHost: connections}}
	s.clients = append(s.clients, c)
	return c
}

// open sends a call, checks its status, and leaves the body to the caller.
func (c *client) open(ctx context.Context, call call) (io.ReadCloser, error) {
	method := http.MethodGet
	if call.body != "" {
		method = http.MethodPost
	}
	method = cmp.Or(call.method, method)
	request, err := http.NewRequestWithContext(ctx, method, c.url+call.path, strings.NewReader(call.body))
	if err != nil {
		return nil, err
	}
	if call.header != nil {
		request.Header = call.header
	}
	if call.body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	if call.key != "" {
		request.Header.Set("Authorization", "Bearer "+call.key)
	}
	response, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, call.path, err)
	}
	if response.StatusCode != call.want {
		problem, err := io.ReadAll(io.LimitReader(response.Body, 1000))
		return nil, errors.Join(fmt.Errorf("%s %s: %s: %s", method, call.path, response.Status, bytes.TrimSpace(problem)), err, response.Body.Close())
	}
	return response.Body, nil
}

// do reads the whole answer but does not parse it, since the client shares the server's cores.
func (c *client) do(ctx context.Context, call call) error {
	body, err := c.open(ctx, call)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, body)
	return errors.Join(err, body.Close())
}

func (c *client) decode(ctx context.Context, call call, answer any) error {
	body, err := c.open(ctx, call)
	if err != nil {
		return err
	}
	return errors.Join(json.UnmarshalRead(body, answer), body.Close())
}
