"""The home page's "Who's playing?" form."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import NameField
from games.forms.fields import choice, level_field, rules_field
from games.models import Level, Mode, Pace
from yatzy.game import MAX_SEATS
from yatzy.rules import CLASSIC

NAME_FIELDS = tuple(f"name_{number}" for number in range(1, MAX_SEATS + 1))
FIELDS_BY_MODE: dict[str, tuple[str, ...]] = {
    Mode.SOLO: (),
    Mode.BOTS: ("players", "level"),
    Mode.LOCAL: ("players", *NAME_FIELDS),
    Mode.ONLINE: ("players", "pace", "name"),
    Mode.QUICK: ("name",),
}
FIRST_CHOICES = {
    "mode": Mode.BOTS,
    "rules": CLASSIC.key,
    "players": 2,
    "level": Level.EASY,
    "pace": Pace.STEADY,
}


class StartForm(forms.Form):
    mode = choice([(mode, mode) for mode in FIELDS_BY_MODE], _("Choose who is playing."))
    rules = rules_field()
    players = choice(
        [(count, count) for count in range(2, MAX_SEATS + 1)],
        _("A table has 2 to 4 players."),
        coerce=int,
    )
    level = level_field()
    pace = choice(Pace.choices, _("Choose one of the paces."), required=False)
    name = NameField(widget=forms.TextInput({"placeholder": _("Your name")}))

    def __init__(self, data: Any = None, *, player: Player) -> None:
        super().__init__(data, initial=FIRST_CHOICES | player.last_start | {"name": player.name})
        for number, key in enumerate(NAME_FIELDS, start=1):
            label = gettext("Player %(number)d") % {"number": number}
            self.fields[key] = NameField(label=label)
            self.fields[key].widget.attrs["placeholder"] = label

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in NAME_FIELDS]

    @property
    def names(self) -> list[str]:
        return [self.cleaned_data.get(key, "") for key in NAME_FIELDS]

    def clean(self) -> dict[str, Any]:
        """The page sends every field, but only those that the mode needs count."""
        data = self.cleaned_data
        unused_names = NAME_FIELDS[data.get("players", MAX_SEATS) :]
        used = {"mode", "rules", *FIELDS_BY_MODE.get(data.get("mode", ""), ())} - {*unused_names}
        for key in self.fields.keys() - used:
            self.errors.pop(key, None)
            data.pop(key, None)
        given = [name.casefold() for name in self.names if name]
        if len(set(given)) < len(given):
            raise forms.ValidationError(_("Give each player a different name."))
        return data
