"""Tells from a file's content whether phones and browsers can play it. Nothing is decoded."""

from dataclasses import dataclass
from io import BytesIO

from django.utils.translation import gettext as _
from pymediainfo import MediaInfo, Track

_EXTENSIONS = {"MPEG-4": "mp4", "WebM": "webm"}
_PLAYABLE_CODECS = {"mp4": {"AVC", "VP9", "AV1"}, "webm": {"VP8", "VP9", "AV1"}}
# A WebM that is written while it is recorded opens its segment with "size unknown".
_OPEN_ENDED_SEGMENT = bytes.fromhex("18538067 01ffffffffffffff")
_LONGEST_WEBM_HEADER = 128


@dataclass(frozen=True, slots=True)
class Video:
    extension: str
    seconds: float


class NotPlayable(Exception):
    """The message is for the admin: the cause, and what to do."""


def examine(content: bytes) -> Video:
    info = _read(content)
    whole = info.general_tracks[0]
    if whole.format_profile == "QuickTime":
        raise _to_convert(_("That is a QuickTime (.mov) video, such as an iPhone records."))
    if whole.format not in _EXTENSIONS:
        raise _to_convert(_("That file is not an MP4 or WebM video, whatever its name says."))
    seconds = _seconds(whole)
    if not seconds or _is_cut_short(whole, content):
        raise NotPlayable(_("That video is damaged or cut short. Export it again."))
    if not info.video_tracks:
        raise NotPlayable(_("That file has no picture."))
    extension, picture = _EXTENSIONS[whole.format], info.video_tracks[0]
    if picture.format not in _PLAYABLE_CODECS[extension]:
        codec = {"codec": picture.format or "?"}
        raise _to_convert(_("Many browsers can’t play that video’s codec, %(codec)s.") % codec)
    if not _has_usual_colour(picture):
        raise NotPlayable(
            _(
                "Many phones can’t play that video’s colour format. "
                "Export it again with 8-bit 4:2:0 colour (yuv420p)."
            )
        )
    return Video(extension, seconds)


def length_of(content: bytes) -> float | None:
    """For a clip that is stored already, and stays even if it would be refused today."""
    return _seconds(_read(content).general_tracks[0])


def _read(content: bytes) -> MediaInfo:
    # At this speed every frame is counted, so a file that states no length gets one.
    return MediaInfo.parse(BytesIO(content), parse_speed=1)


def _to_convert(cause: str) -> NotPlayable:
    advice = _("Convert it to MP4 with H.264, for example with the free program HandBrake.")
    return NotPlayable(f"{cause} {advice}")


def _is_cut_short(whole: Track, content: bytes) -> bool:
    if whole.format == "MPEG-4":
        # Its index and its frames lie apart, and either may be the one that is missing.
        return bool(whole.istruncated or not whole.datasize)
    # MediaInfo takes an unknown size for a vast one.
    return bool(whole.istruncated) and _OPEN_ENDED_SEGMENT not in content[:_LONGEST_WEBM_HEADER]


def _has_usual_colour(picture: Track) -> bool:
    if picture.format == "VP8":  # It has no other.
        return True
    is_too_deep = picture.format == "AVC" and picture.bit_depth != 8
    return str(picture.chroma_subsampling).startswith("4:2:0") and not is_too_deep


def _seconds(whole: Track) -> float | None:
    seconds = float(whole.duration or 0) / 1000
    return seconds if seconds > 0 else None
