"""A move as a puzzle's page sends it, and what its address asks for."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.refusals import in_words, require_valid
from core.sheets import rules_field
from yatzy.errors import IllegalMove
from yatzy.game import Game, Seat, Turn
from yatzy.moves import Roll, Score, play
from yatzy.position import Choice, Fill, Position
from yatzy.puzzles import is_right
from yatzy.replay import Step
from yatzy.review.habits import Habit
from yatzy.review.results import choice_in


@dataclass(frozen=True, slots=True)
class Answer:
    """With nothing set, none was given yet."""

    choice: Choice | None = None
    kept: tuple[int, ...] = ()
    gives_up: bool = False
    problem: str = ""

    @property
    def is_given(self) -> bool:
        return self.gives_up or self.choice is not None

    def solves(self, position: Position) -> bool:
        return self.choice is not None and is_right(position, self.choice)

    @property
    def written(self) -> str:
        if isinstance(self.choice, Fill):
            return self.choice.box
        return f"keep {''.join(map(str, self.choice.faces))}".strip() if self.choice else ""

    @property
    def query(self) -> str:
        """What `read_answer` reads as this answer."""
        if isinstance(self.choice, Fill):
            return urlencode({"box": self.choice.box})
        return urlencode({"roll": 1, "keep": self.kept}, doseq=True) if self.choice else "show=1"


def game_at(position: Position, kept: tuple[int, ...] = ()) -> Game:
    """With the mover alone at the table."""
    turn = Turn(0, position.rolls_left, position.dice, kept, extra_roll=position.extra_roll)
    return Game(position.sheet.rules, (Seat(position.sheet),), turn)


def read_answer(position: Position, fields: QueryDict) -> Answer:
    if "show" in fields:
        return Answer(gives_up=True)
    if "box" not in fields and "roll" not in fields:
        return Answer()
    game, places = game_at(position), {str(index): index for index in range(len(position.dice))}
    kept = tuple(places.get(text, -1) for text in fields.getlist("keep"))
    move = Score(0, fields.get("box", "")) if "box" in fields else Roll(0, kept)
    try:
        # The engine only says whether the move is legal, so any dice will do.
        after = play(game, move, lambda throw, count: (1,) * count)
    except IllegalMove as error:
        return Answer(kept=kept, problem=in_words(error))
    return Answer(choice_in(Step(game, move, after)), kept if isinstance(move, Roll) else ())


@dataclass(frozen=True, slots=True)
class Wish:
    """Each part is empty where any will do."""

    rules: str = ""
    theme: str = ""
    after: str = ""
    """The puzzle that was just shown."""


class _WishForm(forms.Form):
    rules = rules_field()
    rules.required = False
    theme = forms.ChoiceField(
        choices={habit.value: habit.value for habit in Habit},
        required=False,
        error_messages={"invalid_choice": _("There is no such kind of mistake.")},
    )
    after = forms.CharField(required=False)


def read_wish(query: QueryDict) -> Wish:
    form = _WishForm(query)
    require_valid(form)
    return Wish(**form.cleaned_data)
