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
	device  net.Interface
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
				found = append(found, localHost{device, prefix.Addr()})
			}
		}
	}
	return rankHosts(found)
}

var (
	wifiNames = []string{"wl", "wi-fi", "wifi", "wireless", "无线", "en0"}
	// virtualNames begin the names of the adapters of containers, virtual machines and VPNs.
	virtualNames = []string{
		"docker", "podman", "cni", "lxc", "lxd", "br-", "bridge", "veth",
		"virbr", "vmnet", "vmware", "vmenet", "vbox", "virtualbox", "vnic",
		"utun", "tun", "tap", "ipsec", "ppp", "wg", "openvpn", "tailscale", "zt", "zerotier",
	}
	// virtualHardware begins their hardware addresses. On Windows their names may be as plain as "Ethernet 2".
	virtualHardware = []string{
		"0a:00:27", "08:00:27", // VirtualBox
		"00:50:56", "00:0c:29", "00:05:69", // VMware
		"00:15:5d", // Hyper-V and WSL
		"00:1c:42", // Parallels
		"00:ff",    // OpenVPN's TAP
	}
)

// rank is lower for an address that a phone is likelier to reach.
func (h localHost) rank() int {
	begins := func(text string, prefixes []string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(text), prefix) })
	}
	switch {
	case begins(h.device.Name, virtualNames), h.device.Flags&net.FlagPointToPoint != 0:
		return 4
	// Inside a virtual machine the real adapter has such an address, and must still beat Docker's.
	case begins(h.device.HardwareAddr.String(), virtualHardware):
		return 3
	case !h.address.IsPrivate():
		return 2
	case begins(h.device.Name, wifiNames):
		return 0
	}
	return 1
}

// rankHosts puts Wi-Fi first, and virtual adapters last.
func rankHosts(found []localHost) []netip.Addr {
	found = slices.DeleteFunc(found, func(h localHost) bool { return !h.address.Is4() || !h.address.IsGlobalUnicast() })
	slices.SortStableFunc(found, func(a, b localHost) int { return cmp.Compare(a.rank(), b.rank()) })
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
	draw := code.Plain
	restore, hasEscapes := enableEscapes(out)
	defer restore()
	if hasEscapes {
		draw = code.Terminal
	}
	fmt.Fprintf(out, "\n%s\nOn a phone, scan this or open %s%s\n", draw(), urls[0], tail)
	for _, other := range urls[1:] {
		fmt.Fprintf(out, "  or %s%s\n", other, tail)
	}
	return nil
}
