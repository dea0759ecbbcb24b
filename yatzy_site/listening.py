"""The sockets that `serve` listens on, and the names by which they can be reached."""

import socket
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError

_ALL_IPV4, _ALL_IPV6 = "0.0.0.0", "::"


def listen(host: str, port: int) -> list[socket.socket]:
    first = _listen(host, port)
    if host != _ALL_IPV6:
        return [first]
    # One socket for both would call 127.0.0.1 ::ffff:127.0.0.1, which no trusted proxy matches.
    return [first, _listen(_ALL_IPV4, first.getsockname()[1])]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CommandError(
            f"Can't listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def names_of(host: str) -> list[str]:
    """What browsers may call a site that listens there."""
    if host not in (_ALL_IPV4, _ALL_IPV6):
        return [f"[{host}]" if ":" in host else host]
    addresses = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    names = [str(address.ip) for address in addresses if address.is_IPv4]
    if host == _ALL_IPV6:
        # A link-local address needs the name of an interface, which browsers don't take.
        ipv6 = [ip_address(address.ip[0]) for address in addresses if address.is_IPv6]
        names += [f"[{address}]" for address in ipv6 if not address.is_link_local]
    return [*names, socket.gethostname().lower().removesuffix(".local") + ".local"]
