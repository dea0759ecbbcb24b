"""Our own djLint rules, which scripts/lint runs, fail on what is hard to read."""

import subprocess
import sys

import pytest

from tests.support.site import ROOT

WORDS = "word " * 25
READABLE = f"""\
<form class="card"
      method="post">
  <input name="a">
  {{% if a > 1 %}}
    <p class="hint">{{% translate "{WORDS}" %}}</p>
  {{% else %}}
    {{% blocktranslate %}}{WORDS}{{% endblocktranslate %}}

    <p>{{{{ _("{WORDS}") }}}}</p>
  {{% endif %}}
</form>
"""


@pytest.mark.parametrize(
    ("template", "faults"),
    [
        (READABLE, []),
        (f"<p>{WORDS}</p>\n", ["Y001"]),
        ("{% if a %}<b>{{ a }}</b>{% endif %}" * 4 + "\n", ["Y001"]),
        (f'{{% translate "{WORDS}" %}} {{% translate "Two" %}}\n', ["Y001"]),
        ("<p>{% blocktranslate %}a{% endblocktranslate %}</p>" * 3 + "\n", ["Y001"]),
        ("<div>\n<p>a</p>\n</div>\n", ["Y002"]),
        ("{% if a %}\n    <p>a</p>\n{% endif %}\n", ["Y002"]),
        ("<div>\n  <p>a</p>\n  </div>\n", ["Y002"]),
        ("<p>a</p>\n  <p>b</p>\n", ["Y003"]),
    ],
)
def test_a_long_line_or_bad_indentation_is_a_fault(template, faults):
    command = [sys.executable, "-m", "djlint", "-", "--linter-output-format", "{code}"]
    run = subprocess.run(command, input=template, cwd=ROOT, capture_output=True, text=True)
    assert [word for word in run.stdout.split() if word.startswith("Y0")] == faults
    assert run.returncode == bool(faults)
