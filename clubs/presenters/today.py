"""A club's first page: what there is to play, and today's table."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import selectors
from clubs.models import DailyEntry, Stay
from clubs.presenters.frame import frame, row_of
from clubs.presenters.league import leaders
from clubs.selectors import Insider
from core.house_rules import in_brief, rules_query, rules_title
from core.standings import Row, Table, page_of, ranked
from daily.models import Attempt, Challenge
from daily.presenters.day import with_game_and_medal
from events.inbox import OPEN_ROUNDS
from events.models import Entrant, Event, Presence
from leaderboards.seasons import Season, Span
from yatzy.house import house_of
from yatzy.rules import Rules


def present_today(reader: Insider, challenge: Challenge, page: str) -> dict[str, Any]:
    members = selectors.members_of(reader.club)
    names, attempts = selectors.names_of(members), _attempts(reader, challenge)
    own, week = attempts.get(reader.player.pk), Season.of(Span.WEEK, challenge.date)
    rows = _rows(reader, members, names, attempts)
    shown = page_of(rows, page)
    own_row = next((row for row in rows if row.is_own), None)
    return frame(reader, "club") | {
        "challenge": challenge,
        "attempt": own,
        "table": Table(list(shown), _("Score"), own=own_row, page=shown),
        "awaited": [names[stay.pk] for stay in members if stay.player_id not in attempts],
        "is_alone": len(members) == 1,
        "events": _events(reader),
        "week": leaders(reader, week, members, names),
        "rules": _rules(reader.club.rules) if reader.club.rules else None,
    }


def _attempts(reader: Insider, challenge: Challenge) -> dict[int | None, Any]:
    """By player."""
    club = reader.club
    entered = DailyEntry.objects.filter(stay__club=club, stay__left_at=None, attempt=OuterRef("pk"))
    attempts = challenge.attempts.own().filter(player__memberships__circle=club)
    attempts = attempts.with_rulings().annotate(is_entered=Exists(entered)).best_first()
    return {attempt.player_id: attempt for attempt in attempts}


def _counts(attempt: Any) -> bool:
    is_ruled_out = attempt.is_void or attempt.is_barred
    return bool(attempt.is_finished and attempt.is_entered and not is_ruled_out)


def _rows(
    reader: Insider, members: list[Stay], names: dict[int, str], attempts: dict[int | None, Any]
) -> list[Row]:
    """Those with a score, and then the others who have begun."""
    stays = {stay.player_id: stay for stay in members}
    begun = [attempt for attempt in attempts.values() if attempt.player_id in stays]
    own = attempts.get(reader.player.pk)
    may_see_games = own is not None and own.is_finished

    def row(attempt: Attempt, place: int | None) -> Row:
        stay = stays[attempt.player_id]
        if place is None:
            return replace(row_of(stay, names[stay.pk], reader, None, "–"), note=_note(attempt))
        plain = row_of(stay, names[stay.pk], reader, place, attempt.total or 0)
        return with_game_and_medal(plain, attempt, stay.player, may_see_games=may_see_games)

    placed = ranked(filter(_counts, begun), lambda attempt: attempt.total)
    others = [row(attempt, None) for attempt in begun if not _counts(attempt)]
    return [row(attempt, place) for place, attempt in placed] + others


def _note(attempt: Attempt) -> str:
    """A ruling is the player's own business, so it reads like any other score that is left out."""
    if attempt.is_finished or attempt.is_void:
        return _("Unranked")
    return _("Given up") if attempt.ended_at else _("Still playing")


@dataclass(frozen=True, slots=True)
class Fixture:
    event: Event
    has_begun: bool
    is_due: bool
    """The reader has a round to play."""
    may_join: bool


def _events(reader: Insider) -> list[Fixture]:
    own = Entrant.objects.filter(event=OuterRef("pk"), player=reader.player)
    events: Any = reader.club.events.running().annotate(
        is_due=Exists(OPEN_ROUNDS.rows(reader.player.pk).filter(pk=OuterRef("pk"))),
        is_decided=Exists(own.exclude(presence=Presence.LEFT)),
    )
    now = timezone.now()
    return [
        Fixture(
            event,
            event.starts_at <= now,
            event.is_due,
            event.is_joinable and not event.is_decided,
        )
        for event in events.order_by("-is_due", "starts_at", "pk")
    ]


def _rules(rules: Rules) -> dict[str, Any]:
    return {
        "summary": in_brief(rules) if house_of(rules) else rules_title(rules),
        "url": f"{reverse('house-rules')}?{rules_query(rules)}",
    }
