"""The big screen: who has joined, a countdown, the race or the podium. It holds no dice."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from core.faces import Face
from core.standings import PODIUM_SIZE, page_of, ranked
from events import selectors
from events.models import Event, Stage
from events.presenters.table import present_table, turnout_of
from events.presenters.together import countdown_of
from events.race import Race, race_of
from events.services.conducting import COUNTDOWN
from events.standings import Line, Standings, standings_of, winners

LANES = 8
MOST_LANES = 12
"""Where that is everyone."""
PACK = 48
"""So many of the others show at a time."""
NAMES_IN_LOBBY = 100
RUNNERS_UP = 7
_SECONDS_A_PACK = 8
_LEAST_FULL_LANE = 100


@dataclass(frozen=True, slots=True)
class Lane:
    key: int
    name: str
    face: Face
    place: int | None = None
    figure: str = ""
    share: int = 0
    """Of the lane's length, in per cent."""
    note: str = ""


def present_screen(event: Event) -> dict[str, Any]:
    """The same for every reader. `scene` names the template that shows it."""
    standings, stage = standings_of(event), selectors.latest_round(event)
    countdown, coming = countdown_of(event), selectors.coming_round(event)
    context = {"turnout": turnout_of(standings), "countdown": countdown}
    if event.has_ended:
        return context | _podium(event, standings)
    if coming and countdown and countdown.seconds <= COUNTDOWN.total_seconds():
        return context | {"scene": "countdown", "heading": _round_title(event, coming)}
    if stage is None:
        return context | _lobby(standings)
    return context | _race(event, stage, standings)


def _round_title(event: Event, stage: Stage) -> str:
    numbers = {"number": stage.number, "count": event.round_count}
    return _("Round %(number)d of %(count)d") % numbers if event.round_count > 1 else str(stage)


def _lobby(standings: Standings) -> dict[str, Any]:
    """The newest come first, so that whoever joins sees their name."""
    lines = sorted((line for _place, line in standings), key=lambda line: -line.entrant_id)
    names = [Lane(line.entrant_id, line.name, line.face) for line in lines[:NAMES_IN_LOBBY]]
    crowd = "few" if len(names) <= 12 else "many" if len(names) <= 40 else "throng"
    return {"scene": "lobby", "names": names, "crowd": crowd}


def _race(event: Event, stage: Stage, standings: Standings) -> dict[str, Any]:
    race, turns = race_of(stage, standings), len(event.rules.boxes)
    # After the last round the standings would give away the podium.
    if race.is_over and 1 < stage.number < event.round_count:
        heading = _("Standings after round %(number)d") % {"number": stage.number}
        lanes, progress = _standings_lanes(event, standings), ""
    else:
        heading, lanes = _round_title(event, stage), _race_lanes(race, turns)
        words = _("After turn %(turn)d of %(turns)d") if race.turn else _("The first turn is on")
        progress = words % {"turn": race.turn, "turns": turns}
    count = len(lanes) if len(lanes) <= MOST_LANES else LANES
    return {
        "scene": "race",
        "heading": heading,
        "progress": progress,
        "pips": [turn < race.turn for turn in range(turns)] if progress else [],
        "lanes": lanes[:count],
        "are_lanes_narrow": count > LANES,
        "pack": _pack(lanes[count:]),
    }


def _race_lanes(race: Race, turns: int) -> list[Lane]:
    best = max((runner.total for runner in race.runners), default=0)
    # The leader nears the end of the lane as the round does.
    length = max(best * (turns + 2) / (race.turn + 2), _LEAST_FULL_LANE)
    lanes = []
    for place, runner in ranked(race.runners, lambda runner: runner.total):
        if runner.is_out:
            note = _("Not finished")
        elif runner.turns_played == turns:
            note = "" if race.turn == turns else _("Finished")
        else:
            note = _("On turn %(turn)d") % {"turn": runner.turns_played + 1}
            note = note if runner.line.playing else ""
        lane = _lane(runner.line, place if race.turn else None, runner.total, length)
        lanes.append(replace(lane, note=note))
    return lanes


def _standings_lanes(event: Event, standings: Standings) -> list[Lane]:
    figures = [
        line.accuracy_total if event.is_by_accuracy else line.total for _place, line in standings
    ]
    return [
        _lane(line, place, figure, max(*figures, 1))
        for (place, line), figure in zip(standings, figures, strict=True)
    ]


def _lane(line: Line, place: int | None, figure: float, length: float) -> Lane:
    shown = number_format(figure, 1 if isinstance(figure, float) else 0)
    return Lane(line.entrant_id, line.name, line.face, place, shown, round(100 * figure / length))


def _pack(lanes: Sequence[Lane]) -> Sequence[Lane]:
    """Its pages take turns, so that everyone finds their name."""
    pages = page_of(lanes, 1, size=PACK).paginator
    return list(pages.page(int(time.time() // _SECONDS_A_PACK) % pages.num_pages + 1))


def _podium(event: Event, standings: Standings) -> dict[str, Any]:
    if event.is_by_accuracy and not event.is_settled:
        return {"scene": "reviewing"}
    table = present_table(event, standings, None, "1")
    rows = [
        replace(row, url="", game_url="", rounds=())
        for row in table.rows[: PODIUM_SIZE + RUNNERS_UP]
    ]
    return {
        "scene": "podium",
        "winners": [line.name for line in winners(standings)],
        "table": replace(table, rows=rows, page=None),
    }
