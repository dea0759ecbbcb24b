"""The game that one tap on the home page starts: last time's, or a newcomer's first."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.forms import FIELDS_BY_COMPANY, NAME_FIELDS, StartForm
from games.models import Level, Pace
from games.sheet_choices import keys_of
from yatzy.rules import RULES
from yatzy.setup import PRESETS, Company


@dataclass(frozen=True, slots=True)
class ReadyGame:
    line: str
    fields: list[tuple[str, object]]
    """What the start form would send, were it left as it is."""


def ready_game(form: StartForm) -> ReadyGame:
    """`form` is unbound, and has made its offer."""
    choices = {**form.initial, "stay": 1}
    company = PRESETS[choices["mode"]].company
    fields = [("mode", choices["mode"]), ("rules", form.chosen_value)]
    for key in FIELDS_BY_COMPANY[company]:
        value = choices.get(key)
        fields += [(key, each) for each in (value if isinstance(value, list) else [value]) if each]
    return ReadyGame(" · ".join([*_who(form, company), _sheets(form, company)]), fields)


def _who(form: StartForm, company: Company) -> list[str]:
    players = form.initial["players"]
    headcount = ngettext("%(count)s player", "%(count)s players", players) % {"count": players}
    match company:
        case Company.BOTS:
            bots = _("Against %(count)s bots") % {"count": players - 1}
            level = Level(form.initial["level"])
            return [_("Against Hops") if players == 2 else bots, str(level.label)]
        case Company.ONE_DEVICE:
            names = [form.initial.get(key, "") for key in NAME_FIELDS[:players]]
            return [_("On this device"), ", ".join(names) if all(names) else headcount]
        case Company.FRIENDS:
            return [
                _("Invite by link"),
                headcount,
                str(Pace(form.initial["pace"] or Pace.STEADY).label),
            ]
        case Company.STRANGERS:
            return [_("Quick match")]
    return [_("Alone")]


def _sheets(form: StartForm, company: Company) -> str:
    if own := [offer.title for offer in form.offers if offer.is_chosen]:
        return own[0]
    also = keys_of(form.initial.get("also", [])) if company is Company.STRANGERS else []
    keys = dict.fromkeys([form.chosen_value, *also])
    if len(keys) == len(RULES):
        return _("Any sheet")
    return ", ".join(_(RULES[key].name) for key in keys if key in RULES)
