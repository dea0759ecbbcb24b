"""The players of a pad."""

from dataclasses import dataclass

from accounts.labels import Label, labels_for
from yatzy.pad import Pad


@dataclass(frozen=True, slots=True)
class PlayerView:
    index: str
    name: str
    """Told apart from any namesake."""
    label: Label
    initial: str
    total: str
    place: str
    """Empty until the game is over."""
    to_move: bool
    has_left: bool


def present_players(pad: Pad, names: list[str]) -> list[PlayerView]:
    is_finished, mover = pad.is_finished, pad.next_player
    return [
        PlayerView(
            index=str(index),
            name=str(label),
            label=label,
            initial=str(label)[0].upper(),
            total=str(sheet.total),
            place=str(place) if is_finished else "",
            to_move=index == mover and not is_finished,
            has_left=pad.left_early(index),
        )
        for index, (label, sheet, place) in enumerate(
            zip(labels_for(names), pad.sheets, pad.places, strict=True)
        )
    ]
