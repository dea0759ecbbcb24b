"""The standings as the site's table, as JSON and as a spreadsheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from core import solving, spreadsheets
from core.standings import RoundResult, Row, Table, page_of
from events.models import Event, Stage
from events.standings import Line, Result, Standings, State, deciding_figure

NOTHING = "–"


def present_table(event: Event, standings: Standings, reader: Player | None, page: str) -> Table:
    own = next((each for each in standings if each[1].is_of(reader)), None)
    rows = _Rows(event, own and own[1], not solving.is_too_large(event.rules))
    shown = page_of(standings, page)
    return Table(
        [rows.row(*each) for each in shown],
        _("Accuracy") if event.is_by_accuracy else _("Total"),
        columns=rows.columns,
        own=rows.row(*own) if own else None,
        page=shown,
        page_url=f"{event.get_absolute_url()}?page=",
    )


def turnout_of(standings: Standings) -> str:
    parts = [players_in_words(len(standings))]
    if playing := sum(line.playing is not None for _place, line in standings):
        words = ngettext("%(count)d still playing", "%(count)d still playing", playing)
        parts.append(words % {"count": playing})
    return " · ".join(parts)


def players_in_words(count: int) -> str:
    return ngettext("%(count)d player", "%(count)d players", count) % {"count": count}


@dataclass(frozen=True, slots=True)
class _Rows:
    event: Event
    own: Line | None
    has_accuracy: bool

    @property
    def columns(self) -> tuple[str, ...]:
        if self.event.is_by_accuracy:
            return (_("Score"),)
        return (_("Accuracy"),) if self.has_accuracy else ()

    def row(self, place: int, line: Line) -> Row:
        figure: int | str = line.total
        cells: tuple[int | str, ...] = (_accuracy(line),) if self.has_accuracy else ()
        if self.event.is_by_accuracy:
            figure, cells = number_format(line.accuracy_total, 1), (line.total,)
        rounds = [
            self._round(stage, result, is_dropped=index in line.dropped)
            for index, (stage, result) in enumerate(
                zip(self.event.programme, line.results, strict=True)
            )
        ]
        has_rounds = len(rounds) > 1 and self.event.programme[0].has_opened
        return Row(
            # Or those who have yet to play would share a medal.
            place=place if line.has_finished_a_round else None,
            name=line.name,
            figure=figure,
            url=reverse("profile", args=[line.username]) if line.username else "",
            game_url=rounds[0].url if len(rounds) == 1 else "",
            note=_note(line),
            cells=cells,
            rounds=tuple(rounds) if has_rounds else (),
            face=line.face,
            is_own=line is self.own,
        )

    def _round(self, stage: Stage, result: Result, *, is_dropped: bool) -> RoundResult:
        figure = deciding_figure(self.event, result)
        is_reviewed = self.event.is_by_accuracy and result.accuracy is not None
        may_open = result.state is State.FINISHED and result.game_id and self._may_look(stage)
        return RoundResult(
            title=str(stage),
            figure=None if figure is None else number_format(figure, 1 if is_reviewed else 0),
            url=reverse("game", args=[result.game_id]) if may_open else "",
            is_dropped=is_dropped,
            is_under_way=result.state is State.PLAYING or (figure is None and result.awaits_review),
        )

    def _may_look(self, stage: Stage) -> bool:
        """This only spares the reader a link that would refuse them."""
        own = self.own and self.own.results[stage.number - 1]
        return stage.round.is_closed or bool(own and own.state is State.FINISHED)


def _accuracy(line: Line) -> str:
    if line.accuracy is None:
        return "…" if line.awaits_review else NOTHING
    return number_format(line.accuracy, 1)


def _note(line: Line) -> str:
    if line.playing:
        return _("Playing round %(number)d") % {"number": line.playing}
    states = enumerate(line.results, start=1)
    voided = [str(number) for number, result in states if result.state is State.VOIDED]
    return _("Voided: round %(numbers)s") % {"numbers": ", ".join(voided)} if voided else ""


def as_json(event: Event, standings: Standings) -> dict[str, Any]:
    return event.setup.sheet_json() | {
        "id": event.pk,
        "title": event.title,
        "status": "closed" if event.has_ended else "open",
        "joinable": event.is_joinable and not event.has_ended,
        "decider": event.decider,
        "dropped": event.dropped,
        "starts_at": _timestamp(event.starts_at),
        "ends_at": _timestamp(event.ends_at),
        "rounds": [
            {"opens_at": _timestamp(stage.opens_at), "closes_at": _timestamp(stage.round.closes_at)}
            for stage in event.programme
        ],
        "standings": [
            {
                "name": line.name,
                "total": line.total,
                "place": place,
                "rounds": [result.score for result in line.results],
                "dropped": [index + 1 for index in _dropped(line)],
                "playing": line.playing,
                "accuracy": line.accuracy,
                "accuracy_total": line.accuracy_total,
                "accuracies": [result.accuracy for result in line.results],
            }
            for place, line in standings
        ],
    }


def _dropped(line: Line) -> list[int]:
    """A round that is still to come is not yet lost."""
    return [index for index in sorted(line.dropped) if line.results[index].score is not None]


def _timestamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


def csv_header(event: Event) -> list[str]:
    numbers = range(1, event.round_count + 1)
    return [
        *("place", "name", "member", "total", "accuracy", "accuracy_total"),
        *(f"round_{number}" for number in numbers),
        *(f"accuracy_{number}" for number in numbers),
        *("dropped", "voided"),
    ]


def csv_rows(standings: Standings) -> Iterator[spreadsheets.Row]:
    for place, line in standings:
        voided = [index for index, each in enumerate(line.results) if each.state is State.VOIDED]
        yield (
            *(place, line.name, line.username, line.total, line.accuracy, line.accuracy_total),
            *(result.score for result in line.results),
            *(result.accuracy for result in line.results),
            *(" ".join(str(index + 1) for index in each) for each in (_dropped(line), voided)),
        )
