"""The catalogues in locale/, and that each check on them can fail."""

import gettext
import os
import shutil

import polib
import pytest
from django.conf import settings

from scripts.catalogues import checks, files
from scripts.catalogues.extraction import extract
from tests.support.site import ROOT

each_language = pytest.mark.parametrize(
    "language", [code for code, _name in settings.LANGUAGES if code != "en"]
)
needs_gettext = pytest.mark.skipif(
    not shutil.which("xgettext") and not os.environ.get("CI"), reason="gettext is not installed"
)


@pytest.fixture(scope="module")
def messages():
    return extract(ROOT)


@needs_gettext
@each_language
def test_every_message_of_the_source_is_in_the_catalogue(language, messages):
    assert checks.missing(files.read(ROOT, language), messages) == [], "Run scripts/translate"


@each_language
def test_every_message_is_translated(language):
    assert checks.untranslated(files.read(ROOT, language)) == []


@each_language
def test_no_placeholder_or_markup_is_broken(language):
    assert checks.broken(files.read(ROOT, language)) == []


@each_language
def test_the_compiled_catalogue_is_fresh(language):
    assert checks.stale(ROOT, language) == []


def catalogue_of(*entries):
    catalogue = files.read(ROOT, "new")
    catalogue.extend(polib.POEntry(**fields) for fields in entries)
    return catalogue


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("%(name)s wins", "vinner", "lacks %(name)s"),
        ("Wins", "%(namn)s vinner", "unknown %(namn)s"),
        ("%(name)s wins", "%(name)d vinner", "unknown %(name)d"),
        ("%(name)s wins", "%(name)s %(name) vinner", "stray '%'"),
        ("%(number)d%%", "%(number)d %", "stray '%'"),
        ("At most {size} MB", "Högst {storlek} MB", "lacks {size}"),
        ("At most {size} MB", "Högst {size} MB}", "stray '}'"),
        ("<b>Bonus</b>", "<b>Bonus", "tags"),
        ("<b>Bonus</b>", "</b>Bonus<b>", "tags"),
        ('<a href="/a/">Go</a>', '<a href="/b/">Gå</a>', "tags"),
        ("Press Roll", 'Tryck på "Slå"', "stray '\"'"),
        ("A subject", "Ett\nämne", "stray '\\n'"),
    ],
)
def test_a_broken_translation_is_found(english, translation, fault):
    assert fault in " ".join(checks.broken(catalogue_of({"msgid": english, "msgstr": translation})))
    assert checks.broken(catalogue_of({"msgid": english, "msgstr": english})) == []


@pytest.mark.parametrize(
    ("forms", "is_sound"),
    [
        (["En gång", "%(n)d gånger"], True),
        (["%(n)d gång", "%(n)d gånger"], True),
        (["En gång", "Flera gånger"], False),
        (["En gång"], False),
        (["En gång", "%(n)d gånger", "%(n)d gånger"], False),
    ],
)
def test_plurals_need_every_form_and_their_count(forms, is_sound):
    entry = {
        "msgid": "Once",
        "msgid_plural": "%(n)d times",
        "msgstr_plural": dict(enumerate(forms)),
    }
    assert (checks.broken(catalogue_of(entry)) == []) == is_sound


def test_empty_and_fuzzy_messages_are_untranslated():
    catalogue = catalogue_of(
        {"msgid": "Done", "msgstr": "Klar"},
        {"msgid": "Empty"},
        {"msgid": "Blank", "msgstr": " "},
        {"msgid": "Fuzzy", "msgstr": "Luddig", "flags": ["fuzzy"]},
        {"msgid": "Half", "msgid_plural": "Halves", "msgstr_plural": {0: "Halva", 1: ""}},
    )
    found = [finding.split("'")[1] for finding in checks.untranslated(catalogue)]
    assert found == ["Empty", "Blank", "Fuzzy", "Half"]


def test_an_edit_makes_the_compiled_catalogue_stale(tmp_path):
    files.write(tmp_path, "sv", catalogue_of({"msgid": "Roll", "msgctxt": "die", "msgstr": "Slå"}))
    assert checks.stale(tmp_path, "sv") == []
    assert (
        gettext.translation("django", tmp_path / "locale", ["sv"]).pgettext("die", "Roll") == "Slå"
    )
    path = files.po_path(tmp_path, "sv")
    path.write_text(path.read_text().replace("Slå", "Kasta"))
    assert checks.stale(tmp_path, "sv") != []


@needs_gettext
def test_new_messages_are_missed_and_then_merged_without_guesses(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/__init__.py").write_text('_("Roll")\npgettext_noop("Maxi", "Roll")\n')
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/page.html").write_text('{% translate "Rolls" %}')
    (tmp_path / "templates/table.jinja").write_text('{{ _("Rolls") }}{{ pgettext("die", "It’s") }}')
    messages = extract(tmp_path)
    catalogue = catalogue_of({"msgid": "Roll", "msgstr": "Slå"}, {"msgid": "Gone", "msgstr": "Ute"})
    assert checks.missing(catalogue, messages) == [
        f"{text!r} is missing" for text in ("Roll", "Rolls", "It’s")
    ]
    files.merge(catalogue, messages)
    assert checks.missing(catalogue, messages) == []
    assert [(entry.msgctxt, entry.msgid, entry.msgstr) for entry in catalogue] == [
        ("die", "It’s", ""),
        (None, "Roll", "Slå"),
        ("Maxi", "Roll", ""),
        (None, "Rolls", ""),
    ]
