"""A sheet that the site has never heard of, with a bonus and a box of its own."""

from dataclasses import replace

from yatzy.boxes import Box, Straight
from yatzy.rules import SCANDINAVIAN

POND = replace(
    SCANDINAVIAN,
    key="pond",
    name="Lily Pond",
    boxes=(*SCANDINAVIAN.boxes[:6], Box("leap", "Leap", Straight(3), 12), *SCANDINAVIAN.boxes[-2:]),
    bonus=75,
    bonus_threshold=70,
)
