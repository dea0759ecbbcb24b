"""Sheets that the site has never heard of, with a bonus and a box of their own."""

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

# Nothing in its key or name says that it is forced.
BROOK = replace(POND, key="brook", name="Little Brook", bonus_threshold=42, forced=True)
