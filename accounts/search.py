"""Entries for an admin's `search_fields` that find names in any case and any script."""

import re
from typing import Any

from django.db import models
from django.db.models.lookups import Regex

from accounts.names import name_key
from core.text import tidy

# No name or address is longer, and PostgreSQL refuses a pattern that is far too long.
_MAX_TERM_LENGTH = 254


def in_any_case(field: str) -> str:
    """For any text, such as "seats__name"."""
    return f"{field}__{ContainsInAnyCase.lookup_name}"


def member_names(path: str = "") -> list[str]:
    """The present name and those that staff replaced. `path` leads to a `User`: "user__"."""
    return [in_any_case(f"{path}name_key"), in_any_case(f"{path}former_names__name_key")]


def player_names(path: str = "") -> list[str]:
    """A member's names, or a guest's. `path` leads to a `Player`: "player__"."""
    return [*member_names(f"{path}user__"), in_any_case(f"{path}guest_name")]


@models.CharField.register_lookup
@models.TextField.register_lookup
class ContainsInAnyCase(models.Lookup[Any]):
    """`icontains` folds only ASCII on SQLite, and on PostgreSQL what its locale knows."""

    lookup_name = "contains_in_any_case"

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        term = tidy(self.rhs)[:_MAX_TERM_LENGTH]
        spellings = ("".join(map(_any_case_of, spelling)) for spelling in (term, name_key(term)))
        return compiler.compile(Regex(self.lhs, "|".join(spellings)))


def _any_case_of(letter: str) -> str:
    # After another letter, a capital sigma is lowered to the form that ends a word.
    ending_a_word = f"a{letter.upper()}".lower()[1:]
    cases = {letter, letter.lower(), letter.upper(), letter.title(), ending_a_word}
    return f"(?:{'|'.join(map(re.escape, sorted(cases)))})"
