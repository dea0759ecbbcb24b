"""The table as it stood at one decision, drawn by the table's own presenters."""

from dataclasses import dataclass, replace
from typing import Any

from django.templatetags.static import static
from django.utils.translation import gettext as _

from accounts.labels import Label
from coach.addresses import calculator_url
from games.presenters.players import present_players
from games.presenters.sheet import present_sheet
from games.presenters.tray import present_tray
from games.presenters.viewpoint import Viewpoint
from yatzy.game import Game as State
from yatzy.position import Choice, Fill, Keep
from yatzy.review import Decision


@dataclass(frozen=True)
class _Past(Viewpoint):
    then: State
    is_playable: bool

    @property
    def state(self) -> State:
        return self.then

    @property
    def may_move(self) -> bool:
        return self.is_playable

    @property
    def has_dice(self) -> bool:
        return True


def present_scene(
    view: Viewpoint,
    decision: Decision,
    *,
    kept: tuple[int, ...],
    chosen: Choice | None,
    marked: Choice | None,
    is_playable: bool,
) -> dict[str, Any]:
    """With the mover's sheet alone. `marked` is what Hops points at."""
    before, position = decision.event.step.before, decision.position
    then = State(before.rules, (before.mover,), replace(before.turn, seat=0, kept=kept))
    past = _Past(view.game, (), then, is_playable)
    halves = present_sheet(past, asking="", marked=marked.box if isinstance(marked, Fill) else "")
    marked_dice = marked.positions(position.dice, prefer=kept) if isinstance(marked, Keep) else ()
    player = present_players(view)[decision.event.seat]
    if decision.event.by_stand_in:
        name = stand_in_for(view, decision.event.seat)
        player = replace(player, name=name, label=Label(name), face=static("img/hops.svg"))
    return {
        "player": player,
        "sheet_owners": [replace(player, index="0")],
        "turn": _("Turn %(turn)d of %(turns)d")
        % {"turn": decision.event.turn + 1, "turns": len(before.rules.boxes)},
        "halves": [
            [
                row._replace(classes=f"{row.classes} is-chosen") if chosen == Fill(row.key) else row
                for row in half
            ]
            for half in halves
        ],
        "tray": present_tray(past, marked_dice),
        "calculator_url": calculator_url(position),
    }


def stand_in_for(view: Viewpoint, seat: int) -> str:
    """By the seat's own name even for its holder, who did not play that turn."""
    return _("Hops for %(name)s") % {"name": view.game.seat_names[seat]}
