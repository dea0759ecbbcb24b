"""Jinja2, for what is rendered on every move. Its templates end in `.jinja`.

Each language has an engine of its own, so a template's fixed words, static files and addresses are
looked up once, when it is compiled.
"""

import re
from collections.abc import Callable, Iterator, MutableMapping
from functools import cache, lru_cache
from typing import Any

from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, pgettext
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

static_url = cache(static)

_LOOKUPS: dict[str, Callable[..., str]] = {
    "_": gettext,
    "pgettext": pgettext,
    "reverse": reverse,
    "static": static,
}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render, include and import copies these, which is slow from Jinja's `ChainMap`."""
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "extensions": [FixedLookups, JoinedLines]}
    jinja = _Environment(**options)
    # For a macro that reads only its arguments, which must be frozen and should recur.
    jinja.filters["remembered"] = lambda macro: lru_cache(maxsize=4096)(macro.__call__)
    # A loop in a template would cost more than such a macro does.
    jinja.filters["each"] = lambda items, macro: Markup("".join(map(macro, items)))
    return jinja


def render(template: str, /, **context: Any) -> SafeString:
    return SafeString(engines[get_language()].get_template(template).render(context))


class FixedLookups(Extension):
    """Replaces a call such as `_("Roll")` by its result. The arguments must be plain strings."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "name" and token.value in _LOOKUPS and stream.skip_if("lparen"):
                arguments = [stream.expect("string").value]
                while stream.skip_if("comma"):
                    arguments.append(stream.expect("string").value)
                stream.expect("rparen")
                token = Token(token.lineno, "string", _LOOKUPS[token.value](*arguments))
            yield token


class JoinedLines(Extension):
    """Drops line breaks and indentation, but for a space between attributes or after an element."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        is_in_tag = False

        def join(found: re.Match[str]) -> str:
            nonlocal is_in_tag
            if found[0] in "<>":
                is_in_tag = found[0] == "<"
                return found[0]
            return " " if is_in_tag else ""

        for token in stream:
            if token.type == "data":
                spaced = re.sub(r"(</\w+>)\n\s*+(?!</)", r"\1 ", token.value)
                token = token._replace(value=re.sub(r"[<>]|\n\s*", join, spaced))
            yield token
