"""A language's .po and .mo."""

from copy import deepcopy
from pathlib import Path

import polib

_TWO_FORMS = "nplurals=2; plural=(n != 1);"


def po_path(root: Path, language: str) -> Path:
    return root / "locale" / language / "LC_MESSAGES" / "django.po"


def read(root: Path, language: str) -> polib.POFile:
    """An empty catalogue for a language that is new."""
    path = po_path(root, language)
    if path.exists():
        return polib.pofile(str(path), wrapwidth=0)
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = "Model-written. docs/languages.md says how to correct it."
    catalogue.metadata = {
        "Project-Id-Version": "Yatzy",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": _TWO_FORMS,
    }
    return catalogue


def key_of(entry: polib.POEntry) -> tuple[str, str, str]:
    return entry.msgid, entry.msgctxt or "", entry.msgid_plural


def plural_count(catalogue: polib.POFile) -> int:
    return int(catalogue.metadata["Plural-Forms"].partition(";")[0].removeprefix("nplurals="))


def merge(catalogue: polib.POFile, messages: polib.POFile) -> None:
    """Nothing is guessed or left behind. The order is alphabetical, so moved code moves no line."""
    known = {key_of(entry): entry for entry in catalogue if not entry.obsolete}
    catalogue[:] = sorted(map(deepcopy, messages), key=key_of)
    for entry in catalogue:
        if old := known.get(key_of(entry)):
            entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
            entry.tcomment = old.tcomment
            entry.flags += ["fuzzy"] if old.fuzzy else []
        elif entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(plural_count(catalogue)), "")


def write(root: Path, language: str, catalogue: polib.POFile) -> None:
    path = po_path(root, language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(str(catalogue), encoding="utf-8")
    path.with_suffix(".mo").write_bytes(catalogue.to_binary())
