"""Solving house rules when they are first used."""

from enum import StrEnum, auto
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext_noop
from filelock import FileLock, Timeout

from core import hooks
from core.child import Child
from core.limits import Rate
from core.pending import Busy, Work
from core.requests import client_address
from yatzy.house import house_of, rules_of
from yatzy.rules import Rules
from yatzy.solver import has_table, on_demand

NEW_RULES = Rate(
    "solve",
    10,
    3600,
    gettext_noop(
        "Hops has taken on as many new sets of house rules from your network as he can in an hour."
        " Play on rules that he knows, or try these again later."
    ),
)
RETRY_SECONDS = 2

_child = Child(most_seconds=2 * 3600)


class Outlook(StrEnum):
    SOLVED = auto()
    SOLVABLE = auto()
    """Not solved yet. It will be, once it is used."""
    TOO_LARGE = auto()


def outlook(rules: Rules) -> Outlook:
    if has_table(rules):
        return Outlook.SOLVED
    return Outlook.SOLVABLE if on_demand.is_small_enough(rules) else Outlook.TOO_LARGE


def is_too_large(rules: Rules) -> bool:
    """Unlike `outlook`, it neither opens an on-demand table nor counts as a use of one."""
    return not on_demand.is_small_enough(rules) and not has_table(rules)


class Progress(NamedTuple):
    outlook: Outlook
    percent: int | None
    """None unless the rules are being solved right now."""


def progress_of(rules: Rules) -> Progress:
    # Read first, or a solve that ends between the two would seem not to have begun.
    percent, found = on_demand.percent_solved(settings.SOLVED_DIR, rules), outlook(rules)
    return Progress(found, percent if found is Outlook.SOLVABLE else None)


def ask_for(request: HttpRequest, rules: Rules) -> Outlook:
    """For rules that a visitor uses. Raises `TooMany` if their address has brought too many."""
    found = outlook(rules)
    if found is Outlook.SOLVABLE and not _is_ordered(rules):
        NEW_RULES.spend(client_address(request))
        _order(rules)
    return found


def want(rules: Rules) -> Outlook:
    """For the site itself, which has no address: a Hard bot whose table is gone, or a Daily."""
    found = outlook(rules)
    if found is Outlook.SOLVABLE and not _is_ordered(rules):
        _order(rules)
    return found


def not_yet() -> JsonResponse:
    """What the API answers until the table is there."""
    return JsonResponse({"solving": True}, status=202, headers={"Retry-After": RETRY_SECONDS})


def _key(rules: Rules) -> str:
    return f"{rules.key} {house_of(rules)}"


def _is_ordered(rules: Rules) -> bool:
    return SOLVING.waiting().filter(key=_key(rules)).exists()


@transaction.atomic
def _order(rules: Rules) -> None:
    SOLVING.order(_key(rules))


def _solve(key: str) -> None:
    sheet, _, house = key.partition(" ")
    rules, folder = rules_of(sheet, house), settings.SOLVED_DIR
    folder.mkdir(exist_ok=True)
    try:
        # Every worker shares the folder, and a lock ends with its process, however that ends.
        with FileLock(on_demand.lock_in(folder), blocking=False):
            if not has_table(rules):
                needed = [each for find in hooks.rules_in_need for each in find()]
                _child.run(on_demand.solve_into, folder, rules, settings.SOLVED_BYTES, needed)
    except Timeout as error:
        raise Busy from error


SOLVING = Work("solve", _solve)
