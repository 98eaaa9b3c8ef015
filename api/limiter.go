package api

import (
	"math"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"tractor/api/internal/problem"
	"tractor/engine/refusal"
)

const limitedClients = 65536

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
	wait := l.wait(clientOf(c.RealIP()), time.Now())
	if wait == 0 {
		return nil
	}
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
