"""A photo as the journal keeps it: an upright JPEG of a sensible size, with no location data."""

import hashlib
import io
import struct
from contextlib import suppress
from dataclasses import dataclass, field

from journal.errors import InvalidInputError

LONGEST_SIDE = 2048
MAX_PIXELS = 120_000_000  # the largest phone sensors in common use give 108 million
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")


@dataclass(frozen=True, slots=True)
class Photo:
    """JPEG bytes, named by their content so that a repeat is stored once."""

    data: bytes = field(repr=False)

    @property
    def id(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def develop(picture: bytes, longest_side: int = LONGEST_SIDE) -> Photo:
    """Turn a picture from a camera or another app into a Photo."""
    import pi_heif
    from PIL import Image, ImageOps

    pi_heif.register_heif_opener()
    try:
        image: Image.Image = Image.open(io.BytesIO(picture), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        if image.mode == "I;16":  # converting would clip its greys to white
            image = image.point(lambda grey: grey / 256).convert("L")
        image.thumbnail((longest_side, longest_side))
        upright = image.convert("RGBA")
        with suppress(struct.error, TypeError):  # once it is turned, Pillow rewrites camera data that may be malformed
            ImageOps.exif_transpose(upright, in_place=True)
    except Image.DecompressionBombError:
        raise InvalidInputError(f"A photo can have up to {MAX_PIXELS // 10**6} megapixels.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InvalidInputError("That is not a readable JPEG, PNG, HEIC, WebP, AVIF or GIF picture.") from None
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    colours = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    jpeg = io.BytesIO()
    paper.save(jpeg, "JPEG", quality=85, icc_profile=colours)
    return Photo(jpeg.getvalue())
