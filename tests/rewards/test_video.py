from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rewards.video import NotPlayable, examine
from tests.rewards.support import CLIPS, MP4, WEBM


@pytest.mark.parametrize(
    ("name", "extension", "seconds"),
    [
        ("two-seconds.mp4", "mp4", 2),
        ("two-seconds.webm", "webm", 2),
        ("no-length.webm", "webm", 2),
        ("fragmented.mp4", "mp4", 15),
    ],
)
def test_kind_and_length_are_read_from_the_content(name, extension, seconds):
    video = examine((CLIPS / name).read_bytes())
    assert (video.extension, video.seconds) == (extension, seconds)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"<html><script>alert(1)</script>", "not an MP4 or WebM"),
        ((CLIPS / "quicktime.mov").read_bytes(), "iPhone.*Convert it to MP4 with H.264"),
        (MP4.read_bytes()[:32] + b"<html>" * 9, "damaged"),
        ((CLIPS / "sound-only.mp4").read_bytes(), "no picture"),
        ((CLIPS / "old-codec.mp4").read_bytes(), "can’t play.*MPEG-4 Visual.*Convert it"),
        ((CLIPS / "colour-444.mp4").read_bytes(), "8-bit 4:2:0"),
        ((CLIPS / "ten-bit.mp4").read_bytes(), "8-bit 4:2:0"),
        ((CLIPS / "no-length.webm").read_bytes()[:300], "damaged"),
    ],
    ids=["page", "quicktime", "first bytes", "sound", "codec", "4:4:4", "10-bit", "no frames"],
)
def test_what_would_not_play_is_refused(content, reason):
    with pytest.raises(NotPlayable, match=reason):
        examine(content)


@pytest.mark.parametrize("path", [MP4, WEBM], ids=["mp4", "webm"])
def test_a_video_cut_short_anywhere_is_refused(path):
    content = path.read_bytes()
    for length in [*range(0, len(content), 17), len(content) - 1]:
        with pytest.raises(NotPlayable):
            examine(content[:length])


@given(st.sampled_from([MP4, WEBM]), st.dictionaries(st.integers(0, 600), st.integers(0, 255)))
def test_damage_is_refused_or_harmless(path, changes):
    content = bytearray(path.read_bytes())
    for index, value in changes.items():
        content[index] = value
    with suppress(NotPlayable):
        assert examine(bytes(content)).seconds > 0
