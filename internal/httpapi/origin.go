package httpapi

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// allowsOrigin says whether pages from another origin may call, over HTTP or a WebSocket.
func (a *API) allowsOrigin(origin string) bool {
	if allowed := a.Settings.CORSOrigins; len(allowed) > 0 {
		return slices.Contains(allowed, "*") || slices.Contains(allowed, strings.ToLower(origin))
	}
	listening, _, _ := net.SplitHostPort(a.Settings.Addr)
	page, err := url.Parse(origin)
	return err == nil && isLocal(listening) && isLocal(page.Hostname())
}

func isLocal(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || err == nil && address.IsLoopback()
}
