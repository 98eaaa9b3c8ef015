package main

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"

	"tractor/internal/qr"
)

// addresses lists where phones can reach a server, the likeliest first. They
// are read off the interfaces; nothing is dialled.
func addresses(listening netip.AddrPort) []string {
	hosts := []netip.Addr{listening.Addr().Unmap()}
	if hosts[0].IsUnspecified() {
		hosts = localHosts()
	}
	urls := make([]string, len(hosts))
	for i, host := range hosts {
		urls[i] = "http://" + netip.AddrPortFrom(host, listening.Port()).String()
	}
	return urls
}

type localHost struct {
	device  string
	address netip.Addr
}

func localHosts() []netip.Addr {
	// A machine whose interfaces cannot be listed still has loopback.
	devices, _ := net.Interfaces()
	var found []localHost
	for _, device := range devices {
		if device.Flags&net.FlagRunning == 0 {
			continue
		}
		assigned, _ := device.Addrs()
		for _, address := range assigned {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				found = append(found, localHost{device.Name, prefix.Addr()})
			}
		}
	}
	return rankHosts(found)
}

// rankHosts puts Wi-Fi first, and the bridges of containers and VPNs last.
func rankHosts(found []localHost) []netip.Addr {
	found = slices.DeleteFunc(found, func(h localHost) bool { return !h.address.Is4() || !h.address.IsGlobalUnicast() })
	rank := func(h localHost) int {
		named := func(prefixes ...string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(h.device), prefix) })
		}
		switch {
		case named("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tap", "wg", "tailscale", "zt"):
			return 3
		case !h.address.IsPrivate():
			return 2
		case named("wl", "wi-fi", "en0"):
			return 0
		}
		return 1
	}
	slices.SortStableFunc(found, func(a, b localHost) int { return cmp.Compare(rank(a), rank(b)) })
	var hosts []netip.Addr
	for _, h := range found {
		hosts = append(hosts, h.address)
	}
	if hosts == nil {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	return hosts
}

// printLinks prints a link on each address, and the QR code of the first.
func printLinks(out io.Writer, urls []string, tail string) error {
	if at, err := netip.ParseAddrPort(strings.TrimPrefix(urls[0], "http://")); err == nil && at.Addr().IsLoopback() {
		fmt.Fprintf(out, "Open %s%s\nPhones cannot reach that address. For them, join a network and listen on it, or give a proxy's address with --url.\n", urls[0], tail)
		return nil
	}
	code, err := qr.Encode(urls[0] + tail)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "\n%s\nOn a phone, scan this or open %s%s\n", code.Terminal(), urls[0], tail)
	for _, other := range urls[1:] {
		fmt.Fprintf(out, "  or %s%s\n", other, tail)
	}
	return nil
}
