"""Every route of the site, so that a new one is tried without being listed."""

import re
from urllib.parse import quote

from django.urls import URLResolver, get_resolver

_PLACEHOLDER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern).lstrip("^").rstrip("$")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def placeholders(route):
    return [in_regex or in_path for in_regex, in_path in _PLACEHOLDER.findall(route)]


def path_of(route, value_for):
    """`value_for` is given the name of each placeholder."""
    return _PLACEHOLDER.sub(lambda found: quote(str(value_for(found[1] or found[2]))), route)
