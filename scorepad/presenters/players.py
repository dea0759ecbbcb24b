"""The players of a pad."""

from dataclasses import dataclass

from yatzy.pad import Pad


@dataclass(frozen=True, slots=True)
class PlayerView:
    index: str
    name: str
    initial: str
    total: str
    place: str
    """Empty until the pad is full."""
    to_move: bool


def present_players(pad: Pad, names: list[str]) -> list[PlayerView]:
    is_finished, mover = pad.is_finished, pad.next_player
    return [
        PlayerView(
            index=str(index),
            name=name,
            initial=name[0].upper(),
            total=str(sheet.total),
            place=str(place) if is_finished else "",
            to_move=index == mover and not is_finished,
        )
        for index, (name, sheet, place) in enumerate(
            zip(names, pad.sheets, pad.places, strict=True)
        )
    ]
