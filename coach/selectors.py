"""Who is being taught, and what they last chose."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext_noop

from coach.models import TaughtSeat
from core.solving import Outlook, outlook
from games.models import Game, Mode, Status
from yatzy.boxes import Dice
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.record import Entry
from yatzy.rules import THROWS_PER_TURN
from yatzy.setup import Allowed
from yatzy.sheet import Sheet
from yatzy.winning import Rival


@dataclass(frozen=True, slots=True)
class LastMove:
    position: Position
    choice: Choice
    version: int
    """What the game's version became by it."""
    saved: int
    """The throws that its turn inherited."""


def why_not_taught(game: Game) -> str | None:
    """Untranslated, since most who ask show no reason."""
    if game.mode == Mode.EVENT:
        return gettext_noop("An event is played without help.")
    if not game.setup.allows(Allowed.COACH):
        return gettext_noop("Hops doesn’t teach in online games or in the Daily.")
    if game.status != Status.PLAYING:
        return gettext_noop("This game is over.")
    if outlook(game.rules) is Outlook.TOO_LARGE:
        return gettext_noop(
            "These rules are too large for Hops to work out, "
            "so there is no coach, review, Hard bot or Champion."
        )
    return None


def switch_seat(game: Game, seats: tuple[int, ...]) -> int:
    """Around one device each player has a switch, and the table shows that of the one to move."""
    mover = game.state.turn.seat
    return mover if mover in seats else seats[0]


def taught_seats(game: Game, seats: tuple[int, ...]) -> set[int]:
    assisted = {game.seating[index].pk: index for index in seats if game.seating[index].assisted}
    if not assisted:
        return set()
    return {assisted[taught.pk] for taught in TaughtSeat.objects.filter(pk__in=assisted)}


def last_decision(game: Game, seat: int) -> LastMove | None:
    """None unless the seat's latest move kept dice or filled a box."""
    # A render may read a game that has moved on since, so later moves are left out.
    moves = game.moves.filter(entry__seat=seat, number__lte=game.version).order_by("-number")
    rows = list(moves.values_list("number", "entry"))
    if not rows:
        return None
    (version, last), earlier = rows[0], list(_same_turn(entry for _, entry in rows[1:]))
    dice = next((tuple(entry["dice"]) for entry in earlier if entry["type"] == "roll"), None)
    if dice is None:
        return None
    if last["type"] == "roll":
        now = game.state.position
        kept = Keep(tuple(sorted(dice[index] for index in last["keep"])))
        return LastMove(
            replace(now, dice=dice, rolls_left=now.rolls_left + 1),
            kept,
            version,
            game.state.mover.saved_throws,
        )
    if last["type"] == "score":
        position = _before_score(game, seat, last["box"], dice, earlier)
        kinds = [entry["type"] for entry in earlier]
        throws = kinds.count("roll") + position.rolls_left - position.extra_roll
        return LastMove(position, Fill(last["box"]), version, max(throws - THROWS_PER_TURN, 0))
    return None


def rivals_then(game: Game, seat: int, move: LastMove) -> list[Rival]:
    """As they stood at the seat's latest move. Each has filled at most one box since."""
    rivals = []
    for index, rival in enumerate(game.state.seats):
        if index == seat or rival.forfeit:
            continue
        is_same_turn = isinstance(move.choice, Keep) or move.version == game.version
        since = None if is_same_turn else last_decision(game, index)
        if since and since.version > move.version and isinstance(since.choice, Fill):
            rivals.append(Rival(since.position.sheet, since.saved))
        else:
            rivals.append(Rival(rival.sheet, rival.saved_throws))
    return rivals


def _same_turn(newest_first: Iterator[Entry]) -> Iterator[Entry]:
    for entry in newest_first:
        if entry["type"] == "take_back":
            next(newest_first)  # The box that it undid.
        elif entry["type"] == "score":
            return
        else:
            yield entry


def _before_score(game: Game, seat: int, box: str, dice: Dice, turn: list[Entry]) -> Position:
    played, kinds = game.state.seats[seat], [entry["type"] for entry in turn]
    filled = {key: points for key, points in played.sheet.filled.items() if key != box}
    sheet = Sheet.of(game.rules, filled)
    sheet = replace(sheet, extra_yatzys=played.sheet.extra_yatzys - sheet.earns_extra_yatzy(dice))
    if "extra_roll" in kinds:
        return Position(sheet, dice, int(kinds[0] == "extra_roll"), extra_roll=True)
    if game.rules.saves_throws:
        return Position(sheet, dice, played.saved_throws)
    return Position(sheet, dice, THROWS_PER_TURN - kinds.count("roll"))
