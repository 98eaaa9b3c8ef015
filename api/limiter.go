package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"tractor/engine/refusal"
	"tractor/internal/table/problem"
)

const (
	limitedClients  = 65536
	newGroupsAnHour = 200
)

// limiter gives each client a bucket of requests. Echo's own cannot say how
// long to wait. A nil limiter allows everything.
type limiter struct {
	perSecond rate.Limit
	burst     int

	mu      sync.Mutex
	buckets *simplelru.LRU[netip.Addr, *rate.Limiter]
}

func newLimiter(perSecond float64, burst int) *limiter {
	if perSecond <= 0 {
		return nil
	}
	// NewLRU fails only for a size below one.
	buckets, _ := simplelru.NewLRU[netip.Addr, *rate.Limiter](limitedClients, nil)
	return &limiter{perSecond: rate.Limit(perSecond), burst: burst, buckets: buckets}
}

func (l *limiter) take(c echo.Context) error {
	if l == nil {
		return nil
	}
	if wait := l.wait(clientOf(c.RealIP()), time.Now()); wait > 0 {
		return tooFast(c, wait)
	}
	return nil
}

func tooFast(c echo.Context, wait time.Duration) error {
	seconds := int(math.Ceil(wait.Seconds()))
	c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(seconds))
	return refusal.New(problem.RateLimited, "", "limit.rate", refusal.Args{"seconds": seconds})
}

func (l *limiter) wait(client netip.Addr, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	bucket, ok := l.buckets.Get(client)
	if !ok {
		bucket = rate.NewLimiter(l.perSecond, l.burst)
		l.buckets.Add(client, bucket)
	}
	turn := bucket.ReserveN(now, 1)
	wait := turn.DelayFrom(now)
	if wait > 0 {
		turn.CancelAt(now)
	}
	return wait
}

// clientOf counts an IPv6 /64 as one client, since one host can use all of it.
// Addresses that cannot be read share the zero address.
func clientOf(ip string) netip.Addr {
	address, _ := netip.ParseAddr(ip)
	if address = address.Unmap(); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}

// forwardedFor believes only the last address, which the proxy itself added. A client can forge those before it.
func forwardedFor(r *http.Request) string {
	hops := strings.Join(r.Header.Values(echo.HeaderXForwardedFor), ",")
	if last, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndexByte(hops, ',')+1:])); err == nil {
		return last.String()
	}
	return echo.ExtractIPDirect()(r)
}

// mayOpenGroup guards the two writes that need no key.
func (s *server) mayOpenGroup(c echo.Context) error {
	// A stranger's page must not use up the allowance of the browser that it runs in.
	if err := s.checkOrigin(c.Request()); err != nil {
		return err
	}
	// The limit comes before the secret, so that it slows guessing too.
	if err := s.newGroups.take(c); err != nil {
		return err
	}
	given, wanted := sha256.Sum256([]byte(c.Request().Header.Get("Tractor-Secret"))), sha256.Sum256([]byte(s.GroupSecret))
	if s.GroupSecret != "" && subtle.ConstantTimeCompare(given[:], wanted[:]) != 1 {
		return refusal.New(problem.SecretRequired, "Tractor-Secret", "group.secret", nil)
	}
	return nil
}
