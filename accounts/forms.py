from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class PreferencesForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = [
            "sound",
            "ask_before_every_box",
            "fast_bots",
            "reactions",
            "keyboard_shortcuts",
            "email_reminders",
        ]
        help_texts = {
            "ask_before_every_box": _("Every score takes a second tap, not just a 0."),
            "fast_bots": _("A bot’s turn takes a second or two."),
            "reactions": _("What others say in online games."),
            "keyboard_shortcuts": _("1 to 6 keep a die, R rolls, U takes a box back."),
            "email_reminders": _("When your turn has waited for an hour."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.instance.user and self.instance.user.email):
            del self.fields["email_reminders"]
