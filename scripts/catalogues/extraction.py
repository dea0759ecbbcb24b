"""The messages that the source holds. Only this needs gettext's tools."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from django.utils.translation.template import templatize

_NOT_SHIPPED = {"benchmarks", "scripts", "tests"}
_KEYWORDS = (
    "gettext_noop",
    "gettext_lazy",
    "ngettext_lazy:1,2",
    "pgettext:1c,2",
    "pgettext_noop:1c,2",
    "pgettext_lazy:1c,2",
    "npgettext:1c,2,3",
    "npgettext_lazy:1c,2,3",
)


def extract(root: Path) -> polib.POFile:
    """In the order of the source."""
    with TemporaryDirectory() as folder:
        names = []
        for path, python in _as_python(root):
            names.append(path.relative_to(root).as_posix())
            copy = Path(folder, names[-1])
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(python, encoding="utf-8")
        command = [
            "xgettext",
            "--language=Python",
            "--from-code=UTF-8",
            "--add-comments=Translators",
            "--add-location=file",
            "--output=-",
            *(f"--keyword={keyword}" for keyword in _KEYWORDS),
            *names,
        ]
        found = subprocess.check_output(command, cwd=folder, encoding="utf-8")
    return polib.pofile(found)


def _as_python(root: Path) -> Iterator[tuple[Path, str]]:
    for marker in sorted(root.glob("*/__init__.py")):
        if marker.parent.name not in _NOT_SHIPPED:
            for path in sorted(marker.parent.rglob("*.py")):
                yield path, path.read_text(encoding="utf-8")
    for path in sorted(root.glob("templates/**/*.*")):
        yield path, templatize(path.read_text(encoding="utf-8"), origin=str(path))
