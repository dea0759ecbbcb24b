"""From a game that has ended to its rows, unsaved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.models import Game, Level
from leaderboards.achievements import feats_in
from leaderboards.figures import Figures
from leaderboards.models import Encounter, Outcome, RatedSeat, Result, Unranked
from leaderboards.played import PlayedSeat, yatzys_on
from yatzy.record import Entry
from yatzy.setup import Setup

OPENING = "opening"


def variant_of(setup: Setup) -> str:
    """Games on changed rules are counted with each other, and those from an opening apart."""
    if setup.opening:
        return OPENING
    return "" if setup.is_standard else setup.rules.fingerprint


@dataclass
class Rows:
    results: list[Result] = field(default_factory=list)
    encounters: list[Encounter] = field(default_factory=list)
    rated_seats: list[RatedSeat] = field(default_factory=list)

    def add(self, game: Game, entries: Sequence[Entry], *, is_void: bool) -> None:
        """A void game stays in its players' histories, and counts for nothing."""
        seats = [PlayedSeat(game, entries, seat.index) for seat in game.seating]
        variant = variant_of(game.setup)
        counted_under = {"rules_key": game.rules_key, "variant": variant, "mode": game.mode}
        for player_id in sorted({seat.player_id for seat in game.seating if seat.player_id}):
            own = [seats[seat.index] for seat in game.seating if seat.player_id == player_id]
            shared = {"game": game, "player_id": player_id, **counted_under}
            self.results.append(_result(own, shared, is_void=is_void))
            if not is_void:
                self.encounters += _encounters(own[0], shared)
        if game.rated and not is_void:
            self.rated_seats += (_rated_seat(played) for played in seats)


def _result(own: Sequence[PlayedSeat], shared: dict[str, Any], *, is_void: bool) -> Result:
    """`own` has several seats only around one device."""
    first = own[0]
    assert first.game.finished_at
    return Result(
        **shared,
        finished_at=first.game.finished_at,
        total=max(played.sheet.total for played in own) if first.has_score else None,
        outcome=first.against(first.rivals),
        unranked=Unranked.VOID if is_void else first.unranked,
        figures={} if is_void else _figures(own).to_json(),
    )


def _figures(own: Sequence[PlayedSeat]) -> Figures:
    figures, first = Figures(), own[0]
    outcome = first.against(first.rivals)
    figures.counts.update(
        games=1,
        given_up=int(first.gave_up),
        contests=int(bool(outcome)),
        wins=int(outcome == Outcome.WON),
    )
    figures.feats.update(feats_in(first))
    for played in own:
        sheet = played.sheet
        if played.has_score:
            figures.scores[sheet.total] += 1
        # Beyond its total, a sheet would also give away an open Daily's dice.
        if played.game.setup.has_shared_dice:
            continue
        figures.faces.update(played.faces_thrown)
        if played.has_score:
            figures.counts.update(sheets=1, bonuses=int(sheet.bonus > 0), yatzys=yatzys_on(sheet))
            figures.boxes.update(sheet.filled)
    return figures


def _encounters(played: PlayedSeat, shared: dict[str, Any]) -> Iterator[Encounter]:
    rivals = [played.game.seating[index] for index in played.rivals]
    for rival in rivals:
        if not rival.bot:
            outcome = played.against([rival.index])
            yield Encounter(**shared, opponent_id=rival.player_id, outcome=outcome)
    for level in Level:
        if bots := played.bots_at(level):
            yield Encounter(**shared, level=level, outcome=played.against(bots))


def _rated_seat(played: PlayedSeat) -> RatedSeat:
    game, seat = played.game, played.game.seating[played.seat]
    assert game.finished_at
    return RatedSeat(
        seat=seat,
        game=game,
        player_id=seat.player_id,
        finished_at=game.finished_at,
        place=played.place,
    )
