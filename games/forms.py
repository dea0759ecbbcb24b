"""Starting a game, and what is sent from a table. These check shape; the engine checks rules."""

from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import MAX_NAME_LENGTH, NameField, name_key, seat_name_input
from accounts.services import player_known_as
from core.text import tidy
from games.live import REACTIONS
from games.models import Level, Mode, Pace
from games.sheet_choices import other_sheets_field, with_one_first_choice
from houses.fields import ChoosesRules
from yatzy.dice import SALT_PATTERN
from yatzy.game import MAX_SEATS
from yatzy.house import house_of, rules_of
from yatzy.rules import RULES, Rules
from yatzy.setup import PRESETS, Company, DiceScheme


def choice(choices: Any, problem: Any, **options: Any) -> forms.TypedChoiceField:
    messages = {"required": problem, "invalid_choice": problem}
    return forms.TypedChoiceField(
        choices=choices, error_messages=messages, widget=forms.RadioSelect, **options
    )


def level_field(**options: Any) -> forms.TypedChoiceField:
    return choice(Level.choices, _("Choose a level: easy, medium, hard or champion."), **options)


def players_field(**options: Any) -> forms.TypedChoiceField:
    counts = [(count, count) for count in range(2, MAX_SEATS + 1)]
    return choice(counts, _TABLE_SIZE, coerce=int, **options)


_TABLE_SIZE = _("A table has 2 to 6 players.")
NAME_FIELDS = tuple(f"name_{number}" for number in range(1, MAX_SEATS + 1))
FIELDS_BY_COMPANY: dict[Company, tuple[str, ...]] = {
    Company.ALONE: (),
    Company.BOTS: ("players", "level"),
    Company.ONE_DEVICE: ("players", *NAME_FIELDS),
    Company.FRIENDS: ("players", "pace", "name", "open"),
    Company.STRANGERS: ("name", "also", "stay"),
}
# Shared dice are started from their round.
OFFERED_MODES = [mode for mode, preset in PRESETS.items() if preset.dice is DiceScheme.SALTED]
FIRST_CHOICES = {
    "mode": Mode.BOTS,
    "players": 2,
    "level": Level.EASY,
    "pace": Pace.STEADY,
}


class StartForm(ChoosesRules):
    mode = choice([(mode, mode) for mode in OFFERED_MODES], _("Choose who is playing."))
    players = players_field()
    level = level_field()
    pace = choice(Pace.choices, _("Choose one of the paces."), required=False)
    name = NameField(widget=forms.TextInput({"placeholder": _("Your name")}))
    also = other_sheets_field()
    stay = forms.BooleanField(required=False)
    open = forms.BooleanField(required=False)

    def __init__(self, data: Any = None, *, player: Player) -> None:
        data = with_one_first_choice(data)
        super().__init__(data, initial=FIRST_CHOICES | player.last_start | {"name": player.name})
        self._player = player
        for number, key in enumerate(NAME_FIELDS, start=1):
            label = gettext("Player %(number)d") % {"number": number}
            self.fields[key] = NameField(label=label, widget=seat_name_input(label))

    def make_offer(self, asked: Rules | None = None, mode: str = "") -> Self:
        """The rules and the mode that a link asked for come before last time's."""
        last = _last_rules(self._player)
        if last and mode == Mode.QUICK:
            last = RULES[last.key]
        self.offer(self._player, asked, last)
        if mode in OFFERED_MODES:
            self.initial["mode"] = mode
        # A challenge changes the last rules, and leaves the last mode as it was.
        if (rules := asked or last) and house_of(rules) and self.initial["mode"] == Mode.QUICK:
            self.initial["mode"] = FIRST_CHOICES["mode"]
        return self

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
        needed = FIELDS_BY_COMPANY[PRESETS[data["mode"]].company] if "mode" in data else ()
        used = {"mode", "rules", "house", *needed} - {*unused_names}
        for key in self.fields.keys() - used:
            self.errors.pop(key, None)
            data.pop(key, None)
        if data.get("house") and data.get("mode") == Mode.QUICK:
            self.add_error(None, _("Quick match takes no house rules. Choose one of the sheets."))
        if "also" in data:
            data["also"] = list(dict.fromkeys(data["also"]))
        given = [name.casefold() for name in self.names if name]
        if len(set(given)) < len(given):
            raise forms.ValidationError(_("Give each player a different name."))
        return data


class ChallengeForm(ChoosesRules):
    """An online table at which seats are held. Without `players` it has as many as it needs."""

    opponent = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    players = players_field(required=False)
    free_seats = choice(
        [(count, count) for count in range(MAX_SEATS - 1)], _TABLE_SIZE, coerce=int, required=False
    )
    pace = choice(Pace.choices, _("Choose one of the paces."), required=False)
    rated = forms.BooleanField(required=False, widget=forms.TextInput)

    @staticmethod
    def is_meant_by(data: QueryDict) -> bool:
        """Only the challenge page sends `free_seats`."""
        asks = any(map(tidy, data.getlist("opponent"))) or "free_seats" in data
        is_rated = forms.BooleanField().to_python(data.get("rated"))
        return data.get("mode") == Mode.ONLINE and (asks or is_rated)

    def make_offer(self, player: Player, asked: Rules | None) -> None:
        self.initial = {"free_seats": 0, "pace": player.last_start.get("pace", Pace.STEADY)}
        self.offer(player, asked, _last_rules(player))

    def clean_opponent(self) -> list[Player]:
        names = list(filter(None, map(tidy, self.cleaned_data["opponent"] or ())))
        if not names:
            raise forms.ValidationError(_("Name the member whom you want to challenge."))
        if len(set(map(name_key, names))) >= MAX_SEATS:
            raise forms.ValidationError(_TABLE_SIZE)
        spellings = {name_key(name): name for name in names}
        return list(dict.fromkeys(map(_opponent_named, spellings.values())))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        needed = 1 + len(data["opponent"])
        data["players"] = data["players"] or needed + (data["free_seats"] or 0)
        data["pace"] = data["pace"] or Pace.STEADY
        if data["players"] > MAX_SEATS:
            raise forms.ValidationError(_TABLE_SIZE)
        if data["players"] < needed:
            raise forms.ValidationError(_("The table has too few seats for so many opponents."))
        if data["rated"] and data["players"] > 2:
            raise forms.ValidationError(_("A rated game is between two members."))
        if data["rated"] and data["house"]:
            raise forms.ValidationError(
                _("A rated game takes no house rules. Choose one of the sheets.")
            )
        return data


def _last_rules(player: Player) -> Rules | None:
    key, house = player.last_start.get("rules"), player.last_start.get("house", "")
    return rules_of(key, house) if key in RULES else None


def _opponent_named(name: str) -> Player:
    player = player_known_as(name)
    if player is None:
        shown = Truncator(name).chars(MAX_NAME_LENGTH + 1)
        raise forms.ValidationError(gettext("No member is called %(name)s.") % {"name": shown})
    return player


class TableForm(forms.Form):
    def __init__(self, data: Any, rules: Rules) -> None:
        # No form here changes its fields, so they need not be copied for every move.
        self.base_fields = {}  # type: ignore[misc]
        super().__init__(data, label_suffix="")
        self.fields, self.rules = self.declared_fields, rules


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


class WithdrawForm(TableForm):
    hold = forms.IntegerField(
        required=False, error_messages={"invalid": _("No such seat is held at this table.")}
    )


class StartWithBotsForm(TableForm):
    level = level_field(required=False)


class ReactionForm(TableForm):
    reaction = choice(REACTIONS, _("Choose one of the reactions."))
