"""Clips, and turns with no throws left.

The videos in clips/ are FFmpeg's test pattern, made with
`ffmpeg -f lavfi -i testsrc=size=96x54:rate=5:duration=2 NAME` and a `-pix_fmt`.
fragmented.mp4 is 15 seconds of one colour, made with `-g 2 -movflags frag_keyframe`.
"""

from pathlib import Path

from django.core.files.base import ContentFile

from rewards.models import Clip

CLIPS = Path(__file__).parent / "clips"
MP4, WEBM = CLIPS / "two-seconds.mp4", CLIPS / "two-seconds.webm"


def add_clip(**fields):
    file = ContentFile(WEBM.read_bytes(), WEBM.name)
    return Clip.objects.create(**{"title": "Lily pads", "seconds": 2, "file": file} | fields)


def padded_mp4(size):
    """A real video of exactly this many bytes: players skip a `free` box."""
    content = MP4.read_bytes()
    spare = size - len(content)
    return content + spare.to_bytes(4) + b"free" + bytes(spare - 8)


def use_up_throws(person, game):
    for _ in range(person.record(game)["rolls_left"]):
        assert person.post(game, "roll").status_code == 302
    return game
