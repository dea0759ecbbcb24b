"""The site's settings, as if `yatzy/rules.py` had two more entries."""

from tests.sixth_sheet.pond import BROOK, POND
from yatzy.rules import RULES
from yatzy_site.settings import *  # noqa: F403

RULES |= {BROOK.key: BROOK, POND.key: POND}
