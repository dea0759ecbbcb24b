"""The site's own address, the names that it answers to, and the proxies that it believes."""

import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_network
from urllib.parse import urlsplit

from yatzy_site import variables
from yatzy_site.variables import WrongSetting

_USUAL_PORTS = {"http": 80, "https": 443}


def _host(name: str) -> str:
    """As a browser sends it. Raises `ValueError` if it is no host."""
    if ":" in name:
        return f"[{IPv6Address(name)}]"
    name = name.removesuffix(".").encode("idna").decode()
    if not re.fullmatch(r"[\w.-]+", name):
        raise ValueError(name)
    return name


def _public_url() -> str:
    if not (value := variables.text("YATZY_PUBLIC_URL").rstrip("/")):
        return ""
    with suppress(ValueError):
        if re.fullmatch(r"(?i)https?://[^/?#@]+", value):
            parts = urlsplit(value)
            port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{_host(parts.hostname or '')}{port}"
    raise WrongSetting(
        "YATZY_PUBLIC_URL", "must be an address with no path, such as https://example.org."
    )


def _allowed_host(item: str) -> str:
    if item == "*":
        return item
    with suppress(ValueError):
        return f"[{IPv6Address(item)}]"
    with suppress(ValueError):
        # Django compares only the name, and takes a leading dot for any subdomain.
        name = urlsplit(item if "://" in item else f"//{item}").hostname or ""
        subdomains, dot, domain = name.partition(".")
        return f".{_host(domain)}" if dot and subdomains in ("", "*") else _host(name)
    raise WrongSetting(
        "YATZY_ALLOWED_HOSTS", "must be host names, such as example.org,www.example.org."
    )


def _trusted_proxies() -> list[str]:
    items = variables.items("YATZY_TRUSTED_PROXIES")
    if items == ["*"]:
        return items
    proxies = []
    for item in items:
        proxies += ["127.0.0.1", "::1"] if item.lower() == "localhost" else [item.strip("[]")]
    with suppress(ValueError):
        # uvicorn takes anything else without a word, and never matches it.
        if all(map(ip_network, proxies)):
            return proxies
    hint = "must be IP addresses or networks, such as 127.0.0.1,10.0.0.0/8, or only *."
    raise WrongSetting("YATZY_TRUSTED_PROXIES", hint)


PUBLIC_URL = _public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += map(_allowed_host, variables.items("YATZY_ALLOWED_HOSTS"))
if PUBLIC_URL:
    ALLOWED_HOSTS.append(_allowed_host(PUBLIC_URL))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXIES = _trusted_proxies()
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https://")
if SECURE_SSL_REDIRECT:
    if not TRUSTED_PROXIES:
        raise WrongSetting(
            "YATZY_TRUSTED_PROXIES",
            "must name the proxy that ends TLS, such as 127.0.0.1, when YATZY_PUBLIC_URL is https. "
            "Otherwise every request would look like plain HTTP.",
        )
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
# HSTS for subdomains and browsers' preload lists bind a whole domain, which is not ours to do.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
