"""The champions of the seasons that have ended. They follow the rulings, however late."""

import hashlib
from collections import defaultdict
from datetime import date

from django.db.models import Min
from django.utils import timezone

from accounts.models import Player
from core.pending import Work
from daily.models import Attempt
from daily.selectors import opened_days
from leaderboards import league
from leaderboards.models import FinalSeason, FormerAttempt, Title
from leaderboards.seasons import Season, Span, seasons_over_since
from leaderboards.services.standings import sole_writer
from rounds.models import PlaysAs
from rulings.models import Ruling


def order_what_is_due() -> None:
    """Seasons that have no record yet, and those that a ruling has touched since theirs.

    It looks instead of being told: a ruling on a game or a member that is gone calls no hook.
    """
    version = league.rulings_version()
    stored = {final.season: final for final in FinalSeason.objects.all()}
    due = [season for season in _past_seasons() if season not in stored]
    if unchecked := [final for final in stored.values() if final.rulings_version != version]:
        left_out = _left_out()
        same = {
            final.pk for final in unchecked if final.left_out == _digest(left_out[final.season])
        }
        FinalSeason.objects.filter(pk__in=same, rulings_version__lt=version).update(
            rulings_version=version
        )
        due += [final.season for final in unchecked if final.pk not in same]
    waiting = set(CROWNING.waiting())
    for season in sorted(due, key=lambda season: season.last, reverse=True):
        if season.key not in waiting:
            CROWNING.order(season.key)


def crown(season: Season) -> None:
    """The table is read before the lock is taken, as a large one takes a while."""
    if not league.is_settled(season):
        return
    version = league.rulings_version()
    left_out, table = _left_out(season)[season], league.table_among(season)
    # After a ruling that fell between those reads, no digest may match.
    digest = _digest(left_out) if version == league.rulings_version() else ""
    champions = league.champions_in(table)
    with sole_writer():
        final, _ = FinalSeason.objects.update_or_create(
            span=season.span,
            first=season.first,
            defaults={"players": len(table), "rulings_version": version, "left_out": digest},
        )
        final.titles.all().delete()
        still_here = Player.objects.in_bulk([line.entrant for line in champions])
        Title.objects.bulk_create(
            Title(final=final, player=still_here.get(line.entrant), points=line.points)
            for line in champions
        )


CROWNING = Work("crown", lambda key: crown(Season.from_key(key)))


def crown_all() -> None:
    for season in _past_seasons():
        crown(season)


def keep_places(player: Player) -> None:
    """For a member who is leaving, so that nobody inherits their titles."""
    attempts = Attempt.objects.of(player).filter(plays_as=PlaysAs.RANKED)
    ids, now = list(attempts.values_list("pk", flat=True)), timezone.now()
    entrant = min(ids, default=0)
    FormerAttempt.objects.bulk_create(
        FormerAttempt(attempt_id=pk, entrant=entrant, left_at=now) for pk in ids
    )


def _past_seasons() -> list[Season]:
    first: date | None = opened_days().aggregate(first=Min("date"))["first"]
    return list(seasons_over_since(first)) if first else []


def _left_out(within: Season | None = None) -> dict[Season, list[int]]:
    """The attempts that rulings take out of each season."""
    # Found from the rulings, which are few, and not by asking about every attempt.
    rulings, ids = Ruling.objects.in_force(), Attempt.objects.values("pk")
    concerned = ids.filter(game_key__in=rulings.values("game_key")).union(
        ids.filter(player__in=rulings.values("player")), ids.filter(last_bar__in=rulings), all=True
    )
    attempts = Attempt.objects.at_days().filter(pk__in=concerned).order_by("pk")
    if within:
        attempts = attempts.filter(round__challenge__date__range=(within.first, within.last))
    by_season: dict[Season, list[int]] = defaultdict(list)
    for pk, day in attempts.values_list("pk", "round__challenge__date"):
        for span in Span:
            by_season[Season.of(span, day)].append(pk)
    return by_season


def _digest(attempt_ids: list[int]) -> str:
    return hashlib.sha256(repr(attempt_ids).encode()).hexdigest()
