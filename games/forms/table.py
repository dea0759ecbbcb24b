"""The forms that are sent from a table. They check shape; the engine checks the rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import NameField
from games.forms.fields import choice, level_field
from games.live import REACTIONS
from yatzy.dice import SALT_PATTERN
from yatzy.rules import Rules


class TableForm(forms.Form):
    def __init__(self, data: Any, rules: Rules) -> None:
        super().__init__(data)
        self.rules = rules


class MoveForm(TableForm):
    version = forms.IntegerField(
        min_value=0,
        error_messages=dict.fromkeys(
            ["required", "invalid", "min_value"],
            _("A move must carry the game’s version, as a whole number."),
        ),
    )


class RollForm(MoveForm):
    keep = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
    salt = forms.RegexField(
        rf"\A{SALT_PATTERN}\Z",
        required=False,
        strip=True,
        error_messages={"invalid": _("A salt is at most 64 letters and digits.")},
    )

    def clean_keep(self) -> tuple[int, ...]:
        sent = [text.strip() for text in self.cleaned_data["keep"] or ()]
        positions = tuple(index for index in range(self.rules.dice) if str(index) in sent)
        if len(positions) != len(sent):
            problem = _("Name each kept die once, by its position from 0 to %(last)d.")
            raise forms.ValidationError(problem % {"last": self.rules.dice - 1})
        return positions


class ScoreForm(MoveForm):
    box = forms.CharField(error_messages={"required": _("Choose a box.")})
    confirm = forms.BooleanField(required=False, widget=forms.TextInput)

    def clean_box(self) -> str:
        key: str = self.cleaned_data["box"].lower()
        if key not in self.rules.box_index:
            raise forms.ValidationError(_("This sheet has no such box."))
        return key


class JoinForm(TableForm):
    name = NameField()


class StartWithBotsForm(TableForm):
    level = level_field(required=False)


class ReactionForm(TableForm):
    reaction = choice(REACTIONS, _("Choose one of the reactions."))
