"""What can be wrong with a catalogue. Each check gives its findings in words."""

import re
from pathlib import Path

import polib

from scripts.catalogues.files import key_of, plural_count, po_path, read

_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[.\d]*[sdf]|\{\w*\}")
_TAG = re.compile(r"</?\w[^<>]*>")
# A template trusts its translations, also inside an attribute, and formats them with %.
_SPECIAL = '%{}<>"\n'


def missing(catalogue: polib.POFile, messages: polib.POFile) -> list[str]:
    held = {key_of(entry) for entry in catalogue if not entry.obsolete}
    return [f"{entry.msgid!r} is missing" for entry in messages if key_of(entry) not in held]


def untranslated(catalogue: polib.POFile) -> list[str]:
    return [f"{entry.msgid!r} is not translated" for entry in catalogue if not is_done(entry)]


def is_done(entry: polib.POEntry) -> bool:
    return entry.translated() and all(form.strip() for form in _forms(entry))


def broken(catalogue: polib.POFile) -> list[str]:
    count = plural_count(catalogue)
    return [f"{entry.msgid!r} {fault}" for entry in catalogue for fault in faults(entry, count)]


def stale(root: Path, language: str) -> list[str]:
    compiled = po_path(root, language).with_suffix(".mo")
    is_fresh = compiled.exists() and compiled.read_bytes() == read(root, language).to_binary()
    return [] if is_fresh else [f"{compiled.name} is out of date: run scripts/translate"]


def faults(entry: polib.POEntry, plurals: int) -> list[str]:
    forms = _forms(entry)
    expected = plurals if entry.msgid_plural else 1
    if len(forms) != expected:
        return [f"has {len(forms)} forms, not {expected}"]
    originals = [entry.msgid, *[entry.msgid_plural] * (expected - 1)]
    # A singular may show the count although the English one doesn't.
    known = _placeholders(f"{entry.msgid} {entry.msgid_plural}")
    return [
        fault
        for original, form in zip(originals, forms, strict=True)
        if form
        for fault in _faults_of_form(original, form, known)
    ]


def _faults_of_form(original: str, form: str, known: set[str]) -> list[str]:
    used = _placeholders(form)
    found = [f"lacks {name}" for name in sorted(_placeholders(original) - used)]
    found += [f"has an unknown {name}" for name in sorted(used - known)]
    if _TAG.findall(form) != _TAG.findall(original):
        found.append(f"must have the tags {_TAG.findall(original)}, in that order")
    strays = set(_prose(form)) - set(_prose(original))
    return found + [f"has a stray {sign!r}" for sign in _SPECIAL if sign in strays]


def _forms(entry: polib.POEntry) -> list[str]:
    return [form for _index, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def _placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text)) - {"%%"}


def _prose(text: str) -> str:
    return _PLACEHOLDER.sub("", _TAG.sub("", text))
