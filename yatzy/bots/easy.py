"""Keeps the number that it has most of, and takes the box worth most."""

from yatzy.position import Choice, Fill, Keep, Position


def choose(position: Position) -> Choice:
    dice = position.dice
    face = max(dice, key=lambda face: (dice.count(face), face))
    if position.rolls_left and dice.count(face) < len(dice):
        return Keep((face,) * dice.count(face))
    options = position.sheet.options(dice)
    return Fill(max(options, key=options.__getitem__))
