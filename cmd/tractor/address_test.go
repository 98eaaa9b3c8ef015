package main

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
)

func TestTheWiFiAddressComesFirst(t *testing.T) {
	t.Parallel()
	host := func(device, address string) localHost {
		return localHost{net.Interface{Name: device}, netip.MustParseAddr(address)}
	}
	got := rankHosts([]localHost{
		host("lo", "127.0.0.1"), host("docker0", "172.17.0.1"), host("eth0", "10.0.0.5"),
		host("wlan0", "fe80::1"), host("eth1", "169.254.3.3"), host("wlan0", "192.168.1.20"),
	})
	if want := "[192.168.1.20 10.0.0.5 172.17.0.1]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if got := addresses(netip.MustParseAddrPort("[::1]:80")); fmt.Sprint(got) != "[http://[::1]:80]" {
		t.Errorf("for one address: %v", got)
	}
}

func TestAVirtualAdapterLosesToARealOne(t *testing.T) {
	t.Parallel()
	adapter := func(name, hardware string) net.Interface {
		return net.Interface{Name: name, HardwareAddr: must(net.ParseMAC(hardware))}
	}
	const intel = "3c:a9:f4:01:02:03"
	first := func(virtual, actual net.Interface, address string) string {
		return rankHosts([]localHost{{virtual, netip.MustParseAddr("192.168.56.1")}, {actual, netip.MustParseAddr(address)}})[0].String()
	}
	for _, virtual := range []net.Interface{
		adapter("Ethernet 2", "0A:00:27:00:00:0C"), adapter("以太网 3", "00:50:56:C0:00:08"), adapter("Ethernet 4", "00:FF:12:34:56:78"),
		{Name: "VMware Network Adapter VMnet8"}, {Name: "VirtualBox Host-Only Network"}, {Name: "vEthernet (WSL)"},
		{Name: "ipsec0"}, {Name: "Office", Flags: net.FlagPointToPoint},
	} {
		// A Mac's Wi-Fi may be en1, and a campus hands out public addresses.
		for name, address := range map[string]string{"Wi-Fi": "192.168.1.20", "en1": "10.0.0.5", "WLAN": "198.51.100.7"} {
			if got := first(virtual, adapter(name, intel), address); got != address {
				t.Errorf("%s beats %s", virtual.Name, name)
			}
		}
	}
	if first(net.Interface{Name: "docker0"}, adapter("enp0s3", "08:00:27:01:02:03"), "10.0.0.5") != "10.0.0.5" {
		t.Error("inside a virtual machine, Docker beats the machine's own adapter")
	}
}

func TestPhonesAreNotSentToLoopback(t *testing.T) {
	t.Parallel()
	for url, forPhones := range map[string]bool{
		"http://192.168.1.20:8080": true, "https://cards.example": true, "http://127.0.0.1:8080": false, "http://[::1]:8080": false,
	} {
		var out strings.Builder
		if err := printLinks(&out, []string{url}, "/#/join/KEY"); err != nil {
			t.Fatal(err)
		}
		printed := out.String()
		if !strings.Contains(printed, url+"/#/join/KEY\n") || strings.Contains(printed, "█") != forPhones || strings.Contains(printed, "cannot reach") == forPhones {
			t.Errorf("for %s:\n%s", url, printed)
		}
	}
}
