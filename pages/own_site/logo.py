"""Checks an uploaded logo, and draws it anew. Nothing of the file but its pixels is kept."""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps, ImageStat

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_MEGABYTES = 5
MOST_MEGAPIXELS = 25
LEAST_SIDE = 32
BAR_HEIGHT = 36
"""In the top bar, in CSS pixels."""
SIZES = ("bar", "192", "512")

_STORED_SIDE = 512
_WIDEST = 3
"""Times its height."""
_BAR_SHARPNESS = 3
_IVORY, _WATER = "#fffaeb", "#11574a"
_TOO_PALE_FOR_IVORY = 200


def checked(upload: IO[bytes], size: int) -> Image.Image:
    """Upright, opaque, and no larger than it is ever shown."""
    if size > MOST_MEGABYTES * 1024 * 1024:
        raise ValidationError(_("A logo can be at most %(limit)d MB.") % {"limit": MOST_MEGABYTES})
    too_many_pixels = ValidationError(
        _("A logo can have at most %(limit)d million pixels.") % {"limit": MOST_MEGAPIXELS}
    )
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_many_pixels
            if min(image.size) < LEAST_SIDE:
                too_small = _("A logo must be at least %(limit)d pixels each way.")
                raise ValidationError(too_small % {"limit": LEAST_SIDE})
            picture = _in_colour(image)
    except Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow's word for a broken PNG.
        raise ValidationError(
            _("That isn’t a whole PNG, JPEG, WebP or GIF picture. Save it as one of those.")
        ) from error
    return _framed(_opaque(picture))


def as_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def width_in_bar(picture: Image.Image) -> int:
    return round(BAR_HEIGHT * picture.width / picture.height)


def at_size(png: bytes, size: str) -> bytes:
    picture = Image.open(BytesIO(png))
    if size == "bar":
        box = (width_in_bar(picture) * _BAR_SHARPNESS, BAR_HEIGHT * _BAR_SHARPNESS)
    else:
        box = (int(size), int(size))
    return as_png(_padded(picture, box))


def _in_colour(image: Image.Image) -> Image.Image:
    image.draft(None, (_STORED_SIDE, _STORED_SIDE))
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white.
        upright = upright.point(lambda level: level / 257)
    picture = upright.convert("RGBA")
    picture.thumbnail((_STORED_SIDE, _STORED_SIDE))
    return picture


def _opaque(picture: Image.Image) -> Image.Image:
    """What is see-through gets a plate that it shows on, be it drawn in black or in white."""
    alpha = picture.getchannel("A")
    if alpha.getbbox() is None:
        raise ValidationError(_("That picture is empty."))
    plate, margin = _IVORY, 0
    if ImageStat.Stat(alpha).extrema[0][0] < 255:
        if ImageStat.Stat(picture.convert("L"), alpha).mean[0] > _TOO_PALE_FOR_IVORY:
            plate = _WATER
        picture = picture.crop(alpha.getbbox())
        margin = min(picture.size) // 8 + 1
    opaque = Image.new("RGB", (picture.width + 2 * margin, picture.height + 2 * margin), plate)
    opaque.paste(picture, (margin, margin), picture)
    return opaque


def _framed(picture: Image.Image) -> Image.Image:
    """From square to three times as wide as it is high."""
    width = max(picture.size)
    return _padded(picture, (width, max(picture.height, -(-width // _WIDEST))))


def _padded(picture: Image.Image, box: tuple[int, int]) -> Image.Image:
    corner = picture.getpixel((0, 0))
    assert isinstance(corner, tuple)
    return ImageOps.pad(picture, box, Image.Resampling.LANCZOS, color=corner)
