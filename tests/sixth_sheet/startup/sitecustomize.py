"""As if `yatzy/rules.py` had two more entries, in the site and in its child processes alike."""

from tests.sixth_sheet.pond import BROOK, POND
from yatzy.rules import RULES

RULES |= {BROOK.key: BROOK, POND.key: POND}
