"""Static files: hashed names, minified as they are compressed, and cached for good."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

HASHED_NAME = r"^.+\.[0-9a-f]{12}\..+$"
_MODULE_IMPORT = (
    r'(?m)^(?P<matched>import (?P<names>.*)"(?P<url>\.[^"]+)";)',
    'import %(names)s"%(url)s";',
)


class HashedStorage(CompressedManifestStaticFilesStorage):
    # Django's own patterns for modules also match comments in other packages' scripts.
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_MODULE_IMPORT,)))
    # One pass for each link in the longest chain of imports.
    max_post_process_passes = 20


def collect_if_changed() -> None:
    """Compressing takes seconds, so a start with the same files skips it."""
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    fingerprint = _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    found = (item for finder in finders.get_finders() for item in finder.list([]))
    for name, storage in sorted(found, key=lambda item: item[0]):
        digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
