"""Ratings follow from the rated matches in the order they ended. Writers hold the lock."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from accounts.models import Player
from leaderboards import rating
from leaderboards.models import FrozenRating, RatedSeat
from leaderboards.rating import Skill
from leaderboards.selectors import latest_matches, skill_after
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
        standings.update_rating(player_id)


def freeze(player: Player) -> None:
    """Leave on each of a departing member's rated seats the rating that it was played at."""
    rated = {
        seat.seat_id: Skill(seat.mu_before, seat.sigma_before) for seat in player.rated_seats.all()
    }
    # For matches that are running, void or not yet counted.
    current = skill_after(latest_matches(player.pk).first())
    FrozenRating.objects.bulk_create(
        FrozenRating(seat_id=seat_id, **rated.get(seat_id, current)._asdict())
        for seat_id in player.seats.filter(game__rated=True).values_list("pk", flat=True)
    )


def _rate(
    match: Sequence[RatedSeat], latest: dict[int, RatedSeat | None], frozen: dict[int, Skill]
) -> None:
    previous = [latest[seat.player_id] if seat.player_id else None for seat in match]
    skills = [
        frozen.get(seat.seat_id) or skill_after(last)
        for seat, last in zip(match, previous, strict=True)
    ]
    results = rating.after_match(skills, [seat.place for seat in match])
    for seat, last, skill, result in zip(match, previous, skills, results, strict=True):
        seat.mu_before, seat.sigma_before = skill
        seat.mu, seat.sigma = result
        if seat.player_id:
            seat.matches = last.matches + 1 if last else 1
            latest[seat.player_id] = seat
