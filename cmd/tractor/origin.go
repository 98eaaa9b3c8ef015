package main

import (
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

var (
	hostName     = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?$`)
	defaultPorts = map[string]string{"http": "80", "https": "443"}
)

// checkOrigin wants an origin exactly as a browser sends it, since any other spelling would silently match nothing.
func checkOrigin(given string) error {
	switch origin := originOf(given); {
	case strings.Contains(given, "*"):
		return fmt.Errorf("--allow-origin: %q has a wildcard, so name each origin in full instead, as in https://scores.example.com", given)
	case origin == "":
		return fmt.Errorf("--allow-origin: %q is not an origin, which is http:// or https://, a host in ASCII and perhaps a port, as in http://localhost:5173", given)
	case origin != given:
		return fmt.Errorf("--allow-origin: a browser never sends %q as its origin, so write %s", given, origin)
	}
	return nil
}

// originOf is empty for an address that no web page could have.
func originOf(address string) string {
	parsed, err := url.Parse(strings.ToLower(address))
	if err != nil || defaultPorts[parsed.Scheme] == "" {
		return ""
	}
	host := parsed.Hostname()
	if ip, err := netip.ParseAddr(host); err == nil && ip.Is6() {
		host = "[" + ip.String() + "]"
	} else if !hostName.MatchString(host) {
		return ""
	}
	if parsed.Port() != "" {
		number, err := strconv.ParseUint(parsed.Port(), 10, 16)
		if err != nil {
			return ""
		}
		if port := strconv.FormatUint(number, 10); port != defaultPorts[parsed.Scheme] {
			host += ":" + port
		}
	}
	return parsed.Scheme + "://" + host
}
