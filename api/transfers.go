package api

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"runtime"

	"github.com/labstack/echo/v4"

	"tractor/engine/refusal"
	"tractor/internal/lanes"
	"tractor/internal/table/problem"
)

const (
	transfersPerClient = 16
	exportsAtOnce      = 32
	// filesInMemory is the imports and workbooks that are worked on at once. The largest take some 200 MB each.
	filesInMemory = 2
)

// transfers shares the server out among imports and exports.
type transfers struct {
	clients, exports, owners, memory *lanes.Lanes
}

func newTransfers() transfers {
	return transfers{lanes.New(transfersPerClient), lanes.New(exportsAtOnce), lanes.New(1), lanes.New(filesInMemory)}
}

func errTransfers(c echo.Context) error {
	c.Response().Header().Set(echo.HeaderRetryAfter, "1")
	return refusal.New(problem.RateLimited, "", "limit.transfers", refusal.Args{"high": transfersPerClient})
}

// transfer counts an import or an export against its client alone, so one that stalls keeps nobody else out.
func (s *server) transfer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		leave := s.transfers.clients.TryEnter(clientOf(c.RealIP()).String())
		if leave == nil {
			return errTransfers(c)
		}
		defer leave()
		return next(c)
	}
}

// export is transfer for a download, which holds one game in memory while it waits for its client.
func (s *server) export(next echo.HandlerFunc) echo.HandlerFunc {
	return s.transfer(func(c echo.Context) error {
		leave := s.transfers.exports.TryEnter("")
		if leave == nil {
			return errTransfers(c)
		}
		defer leave()
		return next(c)
	})
}

// withMemory runs work that holds a whole file, when its turn comes. A group, or a client with no key,
// has one turn at a time. The work must not wait for the client.
func (s *server) withMemory(c echo.Context, work func() error) error {
	allowLong(c)
	leaveOwn, err := s.transfers.owners.Enter(c.Request().Context(), cmp.Or(caller(c).GroupID, clientOf(c.RealIP()).String()))
	if err != nil {
		return err
	}
	defer leaveOwn()
	leave, err := s.transfers.memory.Enter(c.Request().Context(), "")
	if err != nil {
		return err
	}
	defer leave()
	return work()
}

// withUpload is withMemory for a file in the request. A long one waits on the disk, until it has all arrived and its turn has come.
func (s *server) withUpload(c echo.Context, limit int64, work func(data []byte) error) error {
	if length := c.Request().ContentLength; length >= 0 && length <= maxBody || length > limit {
		data, err := readBody(c, limit)
		if err != nil {
			return err
		}
		return s.withMemory(c, func() error { return work(data) })
	}
	file, discard, err := s.service.Scratch()
	if err != nil {
		return err
	}
	defer discard()
	allowLong(c)
	length, err := io.Copy(file, http.MaxBytesReader(c.Response().Writer, c.Request().Body, limit))
	if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk {
		return err
	}
	if err := bodyArrived(c, err, limit); err != nil {
		return err
	}
	return s.withMemory(c, func() error {
		// Otherwise the next file would be read on top of this one's garbage.
		defer runtime.GC()
		data := make([]byte, length)
		if _, err := file.ReadAt(data, 0); err != nil {
			return err
		}
		return work(data)
	})
}
