"""Tells from a file's content whether browsers can play it. The pictures are not decoded."""

import struct

from django.utils.translation import gettext as _

from rewards.video import mp4, webm
from rewards.video.findings import Damaged, NotPlayable, Video

__all__ = ["NotPlayable", "Video", "examine"]


def examine(content: bytes) -> Video:
    reader = next((kind for kind in (mp4, webm) if kind.recognises(content)), None)
    if reader is None:
        raise NotPlayable(_("That file is not an MP4 or WebM video, whatever its name says."))
    try:
        video: Video = reader.read(memoryview(content))
    except (Damaged, IndexError, struct.error) as error:
        raise NotPlayable(_("That video is damaged or cut short. Export it again.")) from error
    if not video.codecs:
        raise NotPlayable(_("That file has no picture."))
    if not video.codecs & reader.PLAYABLE_CODECS:
        raise NotPlayable(_("Many browsers can’t play that video. Export it as MP4 with H.264."))
    return video
