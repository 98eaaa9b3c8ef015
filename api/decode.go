package api

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/service"
	"tractor/internal/table"
	"tractor/internal/table/problem"
)

const (
	maxBody = 64 << 10
	// wroteKey marks a request as a write, which is worth a line in the log.
	wroteKey = "wrote"
)

// decodeWrite is decode for a write, which also has a caller and conditions.
func decodeWrite(c echo.Context, into any) (service.Request, error) {
	if err := decode(c, into); err != nil {
		return service.Request{}, err
	}
	if c.Request().Header.Get("Idempotency-Key") == "" {
		return writeRequest(c, nil), nil
	}
	// A retry is the same request however it orders, spaces or nulls its fields.
	body, err := table.Encode(into)
	return writeRequest(c, body), err
}

func writeRequest(c echo.Context, body []byte) service.Request {
	c.Set(wroteKey, true)
	r := c.Request()
	request := conditions(c)
	if request.IdempotencyKey = r.Header.Get("Idempotency-Key"); request.IdempotencyKey != "" {
		sum := sha256.New()
		sum.Write([]byte(r.Method + " " + r.URL.RequestURI() + "\n"))
		sum.Write(body)
		request.Fingerprint = sum.Sum(nil)
	}
	return request
}

func conditions(c echo.Context) service.Request {
	return service.Request{Caller: caller(c), IfMatch: c.Request().Header.Get("If-Match")}
}

// decode reads a JSON body into a wire type, strictly; with nil for into, the
// route takes no body. Echo's Bind would take unknown fields and trailing junk,
// and read a wrong content type as zeros.
func decode(c echo.Context, into any) error { return decodeUpTo(c, into, maxBody) }

func decodeUpTo(c echo.Context, into any, limit int64) error {
	body, err := readBody(c, limit)
	if err != nil {
		return err
	}
	if into == nil {
		if len(bytes.TrimSpace(body)) == 0 {
			return nil
		}
		return table.Decode(body, &struct{}{})
	}
	if given := c.Request().Header.Get(echo.HeaderContentType); given != "" && given != echo.MIMEApplicationJSON {
		if media, _, _ := mime.ParseMediaType(given); media != echo.MIMEApplicationJSON && !strings.HasSuffix(media, "+json") {
			return refusal.New(problem.WrongMediaType, "Content-Type", "body.media_type",
				refusal.Args{"value": given, "wanted": echo.MIMEApplicationJSON})
		}
	}
	return table.Decode(body, into)
}

func readBody(c echo.Context, limit int64) ([]byte, error) {
	r := c.Request()
	var body []byte
	var err error
	switch {
	case r.ContentLength > limit:
		err = &http.MaxBytesError{Limit: limit}
	case r.ContentLength >= 0 && r.ContentLength <= maxBody:
		body = make([]byte, r.ContentLength)
		_, err = io.ReadFull(r.Body, body)
	default:
		if limit > maxBody {
			allowLong(c)
		}
		body, err = io.ReadAll(http.MaxBytesReader(c.Response().Writer, r.Body, limit))
	}
	return body, bodyArrived(c, err, limit)
}

// bodyArrived words a failure to read a body. It also looks at the key again, since a body can be held back until after a revocation.
func bodyArrived(c echo.Context, err error, limit int64) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal.New(problem.TooLarge, "", "body.large", refusal.Args{"kib": int(limit >> 10)})
	}
	if err != nil {
		return refusal.New(problem.Timeout, "", "body.unread", nil)
	}
	if holder, ok := c.Get(callerKey).(keyHolder); ok {
		return holder.stillHolds(c.Request().Context())
	}
	return nil
}

// allowLong gives an import or an export more time than the server's timeouts do.
func allowLong(c echo.Context) {
	control, deadline := http.NewResponseController(c.Response().Writer), time.Now().Add(5*time.Minute)
	// These fail only on a connection that is gone, which the next read or write reports.
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline.Add(time.Minute))
}
