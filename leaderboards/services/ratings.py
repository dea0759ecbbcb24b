"""Ratings follow from the rated matches in the order they ended. Writers hold the lock."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Game, Seat
from leaderboards import boards, rating
from leaderboards.models import FrozenRating, Pending, RatedSeat, Standing
from leaderboards.rating import NEWCOMER, Skill
from leaderboards.selectors import is_listed, latest_matches
from leaderboards.services import standings

_REPLAYED_FIELDS = ["matches", "mu_before", "sigma_before", "mu", "sigma"]


def replay_from(moment: datetime) -> None:
    """Rate every match that ended then or later. As a rule that is only the newest."""
    later = RatedSeat.objects.filter(finished_at__gte=moment)
    seats = list(later.order_by("finished_at", "game", "seat"))
    frozen = {
        row.seat_id: Skill(row.mu, row.sigma)
        for row in FrozenRating.objects.filter(seat__in=later.values("seat"))
    }
    latest = {
        player_id: latest_matches(player_id).filter(finished_at__lt=moment).first()
        for player_id in {seat.player_id for seat in seats if seat.player_id}
    }
    stored = attrgetter(*_REPLAYED_FIELDS)
    before = [stored(seat) for seat in seats]
    for _, match in groupby(seats, attrgetter("game_id")):
        _rate(list(match), latest, frozen)

    changed = [seat for seat, old in zip(seats, before, strict=True) if stored(seat) != old]
    RatedSeat.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["seat"], update_fields=_REPLAYED_FIELDS
    )
    for player_id in {seat.player_id for seat in changed if seat.player_id}:
        update_standing(player_id)


def changes_in(game: Game, places: Sequence[int]) -> list[tuple[Skill, Skill]] | None:
    """Each seat's rating before and after a match, whether or not it has been counted.

    None while one of its players has an earlier match that has not been.
    """
    if _uncounted_matches(game).filter(game__finished_at__lt=game.finished_at).exists():
        return None
    before = [_skill_before(game, seat) for seat in game.seating]
    return list(zip(before, rating.after_match(before, places), strict=True))


def matches_waiting_for(game: Game) -> set[str]:
    """The later matches of its players, whose tables can show no change until it is counted."""
    uncounted = _uncounted_matches(game).filter(game__finished_at__gt=game.finished_at)
    counted = RatedSeat.objects.filter(player__in=_players(game), finished_at__gt=game.finished_at)
    return {*uncounted.values_list("game", flat=True), *counted.values_list("game", flat=True)}


def update_standing(player_id: int) -> None:
    standings.remove(Standing.objects.filter(player=player_id, board__in=boards.RATING_BOARDS))
    if last := latest_matches(player_id).first():
        provisional = rating.is_provisional(last.matches)
        standings.add(
            Standing(
                board=boards.PROVISIONAL_RATINGS if provisional else boards.RATINGS,
                player_id=player_id,
                value=round(last.mu),
                game_id=last.game_id,
                reached_at=last.finished_at,
                listed=is_listed(player_id),
            )
        )


def freeze(player: Player) -> None:
    """Leave on each of a departing member's rated seats the rating that it was played at."""
    rated = {
        seat.seat_id: Skill(seat.mu_before, seat.sigma_before) for seat in player.rated_seats.all()
    }
    # For matches that are running, void or not yet counted.
    current = _skill_after(latest_matches(player.pk).first())
    FrozenRating.objects.bulk_create(
        FrozenRating(seat_id=seat_id, **rated.get(seat_id, current)._asdict())
        for seat_id in player.seats.filter(game__rated=True).values_list("pk", flat=True)
    )


def _players(game: Game) -> list[int]:
    return [seat.player_id for seat in game.seating if seat.player_id]


def _uncounted_matches(game: Game) -> QuerySet[Seat]:
    """Its players' seats in rated matches that wait for their first count."""
    pending = Seat.objects.filter(game__in=Pending.objects.values("game"), game__rated=True)
    return pending.filter(player__in=_players(game), game__results__isnull=True)


def _skill_before(game: Game, seat: Seat) -> Skill:
    if seat.player_id:
        earlier = latest_matches(seat.player_id).filter(finished_at__lt=game.finished_at)
        return _skill_after(earlier.first())
    frozen = FrozenRating.objects.filter(seat=seat).first()
    return Skill(frozen.mu, frozen.sigma) if frozen else NEWCOMER


def _rate(
    match: Sequence[RatedSeat], latest: dict[int, RatedSeat | None], frozen: dict[int, Skill]
) -> None:
    previous = [latest[seat.player_id] if seat.player_id else None for seat in match]
    skills = [
        frozen.get(seat.seat_id) or _skill_after(last)
        for seat, last in zip(match, previous, strict=True)
    ]
    results = rating.after_match(skills, [seat.place for seat in match])
    for seat, last, skill, result in zip(match, previous, skills, results, strict=True):
        seat.mu_before, seat.sigma_before = skill
        seat.mu, seat.sigma = result
        if seat.player_id:
            seat.matches = last.matches + 1 if last else 1
            latest[seat.player_id] = seat


def _skill_after(seat: RatedSeat | None) -> Skill:
    return Skill(seat.mu, seat.sigma) if seat else NEWCOMER
