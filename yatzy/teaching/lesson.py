"""One position, with its advice and the facts about any of its moves."""

from dataclasses import dataclass
from functools import cached_property

from yatzy.position import Fill, Keep, Position
from yatzy.solver import Advice, advise
from yatzy.teaching.endings import PerfectTurn
from yatzy.teaching.fills import FillReason, explain_fill
from yatzy.teaching.keeps import KeepReason, explain_keep


@dataclass(frozen=True)
class Lesson:
    """The dice must be thrown. Work that several moves share is done once."""

    position: Position

    @cached_property
    def advice(self) -> Advice:
        return advise(self.position)

    def about_keep(self, keep: Keep) -> KeepReason:
        return explain_keep(self.position, keep, self._turn.endings(keep))

    def about_fill(self, fill: Fill) -> FillReason:
        return explain_fill(self.position, fill, self.advice)

    @cached_property
    def _turn(self) -> PerfectTurn:
        return PerfectTurn(self.position)
