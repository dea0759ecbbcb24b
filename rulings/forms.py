"""The admin's forms. Each makes sure of a reason."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.selectors import member_known_as
from accounts.services import player_of
from core.forms import LineField
from core.pasted_links import without_punctuation
from games.models import Game
from rulings.models import MAX_REASON_LENGTH, Ruling


class ReasonForm(forms.Form):
    reason = LineField(
        label=_("Reason"),
        max_length=MAX_REASON_LENGTH,
        error_messages={"required": _("Please give a reason.")},
        help_text=_("It goes in the log with your name, and the players concerned can read it."),
    )

    def __init__(self, data: Any, initial: Any = None) -> None:
        super().__init__(data, initial=initial, label_suffix="")


class VoidForm(ReasonForm):
    game = forms.CharField(label=_("Game"), max_length=300, help_text=_("Its link or its id."))
    field_order = ["game"]

    def clean_game(self) -> Game:
        link = without_punctuation(self.cleaned_data["game"])
        game_id = link.split("/games/")[-1].split("/")[0]
        game = Game.objects.filter(pk=game_id).first()
        if game is None:
            raise forms.ValidationError(_("There is no game with that id."))
        if not (game.is_over and game.started_at):
            raise forms.ValidationError(
                _("Only a game that was played and has ended can be voided.")
            )
        return game

    def ruling(self) -> Ruling:
        return Ruling.on_game(self.cleaned_data["game"])


class BarForm(ReasonForm):
    player = forms.CharField(label=_("Member"), max_length=100, help_text=_("Their name."))
    field_order = ["player"]

    def clean_player(self) -> User:
        user = member_known_as(self.cleaned_data["player"])
        if user is None:
            raise forms.ValidationError(_("No member has that name."))
        return user

    def ruling(self) -> Ruling:
        return Ruling.on_member(player_of(self.cleaned_data["player"]))
