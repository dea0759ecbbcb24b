"""The site's settings, as if `yatzy/rules.py` had one more entry."""

from tests.sixth_sheet.pond import POND
from yatzy.rules import RULES
from yatzy_site.settings import *  # noqa: F403

RULES[POND.key] = POND
