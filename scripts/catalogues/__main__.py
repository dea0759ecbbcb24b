import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path

from scripts.catalogues import checks, files
from scripts.catalogues.extraction import extract
from yatzy_site import settings

ROOT = Path(__file__).resolve().parents[2]


def main() -> int:
    translated = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    parser = ArgumentParser("scripts/translate", description="Update and compile the catalogues.")
    parser.add_argument("languages", nargs="*", help=f"any of {', '.join(translated)}, or all")
    languages = parser.parse_args().languages or translated
    if unknown := set(languages) - set(translated):
        parser.error(f"not a translated language in LANGUAGES: {', '.join(sorted(unknown))}")
    if not shutil.which("xgettext"):
        parser.error("this needs xgettext: install gettext")

    messages, status = extract(ROOT), 0
    for language in languages:
        catalogue = files.read(ROOT, language)
        files.merge(catalogue, messages)
        files.write(ROOT, language, catalogue)
        print(f"{language}: {len(checks.untranslated(catalogue))} of {len(catalogue)} to translate")
        for fault in checks.broken(catalogue):
            print(f"{language}: {fault}", file=sys.stderr)
            status = 1
    return status


sys.exit(main())
