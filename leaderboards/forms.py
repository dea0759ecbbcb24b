"""The admin's forms for voiding a game and barring a player."""

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from accounts.services import player_of
from games.models import Game
from leaderboards.models import Bar, Void


class VoidForm(forms.ModelForm[Void]):
    game = forms.CharField(label=_("Game"), max_length=300, help_text=_("Its link or its id."))

    class Meta:
        model = Void
        fields = ["game", "reason"]
        help_texts = {"reason": _("The game’s players can read this.")}

    def clean_game(self) -> Game:
        game_id = self.cleaned_data["game"].split("/games/")[-1].split("/")[0]
        game = Game.objects.filter(pk=game_id).first()
        if game is None:
            raise forms.ValidationError(_("There is no game with that id."))
        if not (game.is_over and game.started_at):
            raise forms.ValidationError(
                _("Only a game that was played and has ended can be voided.")
            )
        return game


class BarForm(forms.ModelForm[Bar]):
    player = forms.CharField(label=_("Member"), max_length=100, help_text=_("Their name."))

    class Meta:
        model = Bar
        fields = ["player", "reason"]
        help_texts = {"reason": _("The member can read this.")}

    def clean_player(self) -> Player:
        user = User.objects.named(self.cleaned_data["player"]).first()
        if user is None:
            raise forms.ValidationError(_("No member has that name."))
        return player_of(user)
