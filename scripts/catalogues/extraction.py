"""The messages that the source holds. Only this needs gettext's tools."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from django.utils.translation.template import templatize
from jinja2 import Environment
from jinja2.ext import extract_from_ast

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
        source = path.read_text(encoding="utf-8")
        yield path, _calls_in(source) if path.suffix == ".jinja" else templatize(source, str(path))


def _calls_in(jinja: str) -> str:
    calls = extract_from_ast(Environment().parse(jinja), babel_style=False)
    return "".join(f"{function}{strings!r}\n" for _line, function, strings in calls)
