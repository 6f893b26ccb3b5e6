package httpx

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/errs"
)

// A source is where a request came from.
type source struct {
	addr    netip.Addr
	secure  bool // over HTTPS
	proxied bool // through a trusted proxy
}

// locate returns a request's source, and gives the request the host name that
// its sender used. Forwarded headers count only from a trusted proxy.
func (s *server) locate(r *http.Request) source {
	from := source{addr: parseAddr(r.RemoteAddr), secure: r.TLS != nil}
	if from.proxied = s.trusts(from.addr); !from.proxied {
		return from
	}
	// Each proxy appends its peer. Left of the last untrusted address, the list
	// is whatever that sender chose to write.
	for _, hop := range slices.Backward(listed(r, "X-Forwarded-For")) {
		addr := parseAddr(hop)
		if !addr.IsValid() {
			break
		}
		if from.addr = addr; !s.trusts(addr) {
			break
		}
	}
	from.secure = from.secure || strings.EqualFold(listed(r, "X-Forwarded-Proto")[0], "https")
	if host := listed(r, "X-Forwarded-Host")[0]; host != "" {
		r.Host = host
	}
	return from
}

// listed returns the items of a header: at least one, which may be empty.
func listed(r *http.Request, header string) []string {
	return strings.Split(strings.ReplaceAll(strings.Join(r.Header.Values(header), ","), " ", ""), ",")
}

func (s *server) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// parseAddr reads an IP address, with or without a port. It returns the zero
// address for anything else.
func parseAddr(text string) netip.Addr {
	addr, _ := netip.ParseAddr(hostOf(text))
	return addr.Unmap().WithZone("")
}

func hostOf(text string) string {
	if host, _, err := net.SplitHostPort(text); err == nil {
		return host
	}
	return strings.Trim(text, "[]")
}

// network names the source for a limit. One IPv6 subscriber holds a whole /64.
func (from source) network() string {
	if from.addr.Is6() {
		return netip.PrefixFrom(from.addr, 64).Masked().String()
	}
	return from.addr.String()
}

// checkLocal refuses a request that reached loopback from further away: from a
// foreign page whose name was pointed here, or through a proxy.
func checkLocal(r *http.Request) error {
	host := strings.TrimSuffix(strings.ToLower(hostOf(r.Host)), ".")
	if host != "localhost" && !strings.HasSuffix(host, ".localhost") && !parseAddr(host).IsLoopback() {
		return errs.Errorf(errs.Forbidden,
			"this archive has no accounts, so it answers only to localhost; to use another name, add an account with 'archive user add'")
	}
	for _, header := range []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-Ip", "Via"} {
		if _, ok := r.Header[header]; ok {
			return errs.Errorf(errs.Forbidden,
				"this archive has no accounts, so it does not answer through a proxy; add an account with 'archive user add'")
		}
	}
	return nil
}
