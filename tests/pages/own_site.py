"""Being the operator."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

FORM = "/admin/core/ownsite/"
RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def two_halves(size=(120, 120)):
    """Red above blue."""
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0], size[1] // 2))
    return picture


def choose(admin, logo=None, **fields):
    files = {} if logo is None else {"new_logo": SimpleUploadedFile("logo.png", logo)}
    return admin.client.post(FORM, fields | files)
