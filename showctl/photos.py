"""Pictures of the kinds that Qt or browsers cannot show, such as a phone's HEIC."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pi_heif
from PIL import Image, ImageCms, ImageOps

JPEG_QUALITY = 92
UNREADABLE = (OSError, ValueError, EOFError, SyntaxError, RuntimeError, Image.DecompressionBombError)

pi_heif.register_heif_opener()


def as_common_picture(path: Path) -> tuple[bytes, str]:
    """The picture upright and in sRGB, as a JPEG or a PNG, and that file's ending. Raises one of `UNREADABLE`."""
    with Image.open(path) as opened:
        is_photo = opened.format in ("HEIF", "AVIF", "JPEG") and not opened.has_transparency_data
        image = upright_in_srgb(opened)
    image.save(data := BytesIO(), "JPEG" if is_photo else "PNG", quality=JPEG_QUALITY)
    return data.getvalue(), ".jpg" if is_photo else ".png"


def upright_in_srgb(opened: Image.Image) -> Image.Image:
    image = ImageOps.exif_transpose(opened).convert("RGBA" if opened.has_transparency_data else "RGB")
    if profile := image.info.pop("icc_profile", None):
        # A profile for another colour model, such as CMYK, no longer applies.
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return image
