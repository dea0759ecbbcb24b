"""Everything that the table's template needs, as ready strings."""

import json
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from core import hooks
from core.faces import bot_face, seat_colours
from core.jinja import render, static_url
from core.refusals import NeedsConfirmation, Refusal
from games.models import Game, Hold, Status
from games.presenters import clock
from games.presenters.commentary import Commentary, comment_on, comment_on_lobby
from games.presenters.ending import comment_on_ending, present_ending
from games.presenters.hints import present_hint
from games.presenters.players import present_players
from games.presenters.seats import empty_seats, present_leaving, present_lobby
from games.presenters.sheet import present_sheet
from games.presenters.tray import present_tray
from games.presenters.viewpoint import Viewpoint

LONG_LINE = 72
"""More characters than this need smaller type on a small phone."""

_WITHOUT_A_PAGE = {"csrf_fields": str, "asks_if_here": False, "typed_name": "", "is_member": False}
"""What only a whole page knows. A push is shared, and htmx sends the page's token in a header."""


@dataclass(frozen=True, slots=True)
class Addition:
    """What an app adds to one view of a table. Pushes share it, so it holds no CSRF token."""

    line: SafeString | None = None
    """Stands in for the table's own line, unless that is a refusal or a question."""
    spoken: str = ""
    """Added to what a screen reader hears."""
    marked_dice: tuple[int, ...] = ()
    marked_box: str = ""
    tool: str = ""
    """A small control for the strip under the dice. This and the rest are rendered HTML."""
    side_button: str = ""
    """A button to the left of Roll."""
    ending: str = ""
    """Shown under the places when the game is over."""
    meter: str = ""
    """A band above the strip, as wide as the dice."""
    panel: str = ""
    """Anything else, such as a popover that the line opens."""


def render_table(
    game: Game,
    seats: tuple[int, ...],
    site_url: str = "",
    refusal: Refusal | None = None,
    hold: Hold | None = None,
) -> str:
    """The same for everyone with these seats, hold and language. Only a lobby shows `site_url`."""
    return render("games/table.jinja", **table_context(game, seats, site_url, refusal, hold))


def table_context(
    game: Game,
    seats: tuple[int, ...],
    site_url: str,
    refusal: Refusal | None = None,
    hold: Hold | None = None,
) -> dict[str, Any]:
    view = Viewpoint(game, seats, hold=hold)
    additions = [addition for add in hooks.table_additions if (addition := add(game, seats))]
    players = present_players(view)
    asking = refusal.box if isinstance(refusal, NeedsConfirmation) else ""
    marked_box = next((added.marked_box for added in additions if added.marked_box), "")
    context: dict[str, Any] = _WITHOUT_A_PAGE | {"lobby": None, "tray": None, "ending": None}

    if game.status == Status.WAITING:
        commentary, context["lobby"] = comment_on_lobby(view), present_lobby(view, site_url)
    elif game.is_over:
        commentary = comment_on_ending(view, players)
        context["ending"] = present_ending(view, players)
    else:
        marked_dice = tuple(index for added in additions for index in added.marked_dice)
        commentary, context["tray"] = comment_on(view), present_tray(view, marked_dice)
    if game.status != Status.WAITING:
        context["halves"] = present_sheet(view, asking=asking, marked=marked_box)
    if refusal:
        commentary = Commentary(str(refusal), str(refusal), "thinking" if asking else "sorry")

    added_line = None if refusal else next((added.line for added in additions if added.line), None)
    spoken = [commentary.spoken, *(added.spoken for added in additions if not refusal)]
    title, leaving = _title(view), present_leaving(view)
    flags = f"{' may-move' if view.may_move else ''}{' may-leave' if leaving else ''}"
    flags += f" {seat_colours(player.face for player in players)}"
    mover = view.state.turn.seat
    return context | {
        "classes": f"table seats-{game.seat_count} mover-{mover} is-{game.status}{flags}",
        "url": game.get_absolute_url(),
        "version": str(game.version),
        "title": title,
        "commitment": game.commitment,
        "players": players,
        "empty_seats": empty_seats(view) if context["lobby"] else (),
        "is_seated": bool(seats),
        "is_watching": not (seats or hold) and game.status != Status.WAITING,
        "is_confirming": bool(asking),
        "may_react": bool(seats) and game.setup.is_online,
        "leaving": leaving,
        "time_left": clock.time_left_in_words(game),
        "line": added_line or commentary.line,
        "is_long": added_line is None and len(commentary.line) > LONG_LINE,
        "is_notice": refusal is not None,
        "hint": None if refusal or added_line else present_hint(view),
        "face": _face(view, commentary.mood, coached=added_line is not None),
        "additions": additions,
        "script_data": json.dumps(
            _facts_for_scripts(view)
            | {
                "title": title,
                "spoken": " ".join(filter(None, spoken)),
                "event": commentary.event,
                "cheer": commentary.cheer,
                "leaving": leaving and leaving._asdict(),
                "isNotice": refusal is not None,
            },
            ensure_ascii=False,
        ),
    }


def _facts_for_scripts(view: Viewpoint) -> dict[str, Any]:
    game, state, turn = view.game, view.state, view.state.turn
    own = [state.seats[seat] for seat in view.seats]
    throw = f"{turn.seat}:{state.mover.sheet.turns_played}:{turn.throws - 1}"
    return {
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "isOver": game.is_over,
        "isOnline": game.setup.is_online,
        "isSeated": bool(own),
        "mayMove": view.may_move,
        "mover": turn.seat,
        "throw": throw if view.has_dice else None,
        "dice": "".join(map(str, turn.dice)),
        "commitment": game.commitment,
        "isStart": any(seat.salt is None for seat in own or [state.seats[state.first_seat]]),
        "needsSalt": view.may_move and state.mover.salt is None and not game.setup.has_shared_dice,
        "clock": clock.milliseconds_left(game),
        "clockLength": clock.milliseconds_in_all(game),
        "awaited": clock.awaited_key(game),
        "isAwaited": view.is_awaited,
        "keepsAllWaiting": view.keeps_all_waiting,
    }


def _title(view: Viewpoint) -> str:
    if view.keeps_all_waiting:
        return "● " + _("Waiting for you")
    if view.may_move and view.game.setup.is_online:
        return _("● Your turn")
    return _(view.game.rules.name)


def _face(view: Viewpoint, mood: str, *, coached: bool) -> str:
    """Hops's face, or that of one of his friends while that friend plays."""
    seat = view.game.seating[view.state.turn.seat]
    if seat.bot and seat.name != "Hops" and view.has_dice and not coached:
        return bot_face(seat.name).picture
    return static_url(f"img/hops-{mood}.svg" if mood else "img/hops.svg")
