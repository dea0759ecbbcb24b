from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.addresses import confirmed_email
from accounts.models import Player
from accounts.stale_forms import OnlyChanges


class PreferencesForm(OnlyChanges):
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
            "fast_bots": _("A bot hurries, but still leaves time to take a box back."),
            "reactions": _("What others say in online games."),
            "keyboard_shortcuts": _("1 to 6 keep a die, R rolls, U takes a box back."),
            "email_reminders": _("When your turn has waited for an hour."),
        }

    def __init__(self, *args: Any, only: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        user = self.instance.user
        if not (user and user.email):
            del self.fields["email_reminders"]
        elif not confirmed_email(user):
            unconfirmed = _("Your email is not confirmed, so none is sent yet.")
            self.fields["email_reminders"].help_text = unconfirmed
        if only in self.Meta.fields:
            self.fields = {name: field for name, field in self.fields.items() if name == only}
            for field in self.fields.values():
                # The page's idea of the old value is out of date after the first tap.
                field.show_hidden_initial = False
