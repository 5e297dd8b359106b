"""Typefaces like those of geometry books, from Debian's free fonts."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from common.pgdp import Pixels

FONT_FOLDER = Path("/usr/share/fonts")
PACKAGES = (
    "fonts-urw-base35 fonts-liberation fonts-open-sans fonts-roboto-unhinted fonts-dejavu-core fonts-stix "
    "fonts-cmu fonts-crosextra-carlito fonts-wqy-microhei"
)
FALLBACKS = ("DejaVuSans", "wqy-microhei")


@dataclass(frozen=True)
class Typeface:
    upright: str
    italic: str
    weight: float


SCRIPT = Typeface("Z003-MediumItalic", "Z003-MediumItalic", 0)
"""For the names of lines."""

TYPEFACES = [
    Typeface("NimbusSans-Regular", "NimbusSans-Italic", 4),
    Typeface("NimbusSansNarrow-Regular", "NimbusSansNarrow-Oblique", 4),
    Typeface("NimbusSans-Bold", "NimbusSans-BoldItalic", 1),
    Typeface("NimbusSansNarrow-Bold", "NimbusSansNarrow-BoldOblique", 2),
    Typeface("RobotoCondensed-Regular", "RobotoCondensed-Italic", 2),
    Typeface("RobotoCondensed-Bold", "RobotoCondensed-BoldItalic", 1),
    Typeface("OpenSans-Regular", "OpenSans-Italic", 2),
    Typeface("OpenSans-Semibold", "OpenSans-SemiboldItalic", 1),
    Typeface("LiberationSans-Regular", "LiberationSans-Italic", 1),
    Typeface("LiberationSerif-Regular", "LiberationSerif-Italic", 4),
    Typeface("LiberationSerif-Bold", "LiberationSerif-BoldItalic", 1),
    Typeface("P052-Roman", "P052-Italic", 1),
    Typeface("cmunrm", "cmunti", 4),
    Typeface("Carlito-Regular", "Carlito-Italic", 1),
    Typeface("DejaVuSans", "DejaVuSans", 1),
    Typeface("DejaVuSerif", "DejaVuSerif", 0.5),
]

SERIF_TYPEFACES = [
    *[Typeface("LiberationSerif-Regular", "LiberationSerif-Italic", 1)] * 3,
    *[Typeface("NimbusRoman-Regular", "NimbusRoman-Italic", 1)] * 3,
    *[Typeface("STIXGeneral-Regular", "STIXGeneral-Italic", 1)] * 2,
    Typeface("NimbusRoman-Bold", "NimbusRoman-BoldItalic", 1),
    Typeface("C059-Roman", "C059-Italic", 1),
]
"""Like Times, in which Chinese school books set their letters."""

TEX_TYPEFACES = [
    *[Typeface("cmunrm", "cmunti", 1)] * 5,
    Typeface("cmunbx", "cmunbi", 1),
    Typeface("cmunss", "cmunsi", 1),
]
"""Computer Modern, in which most contests are set."""


@dataclass(frozen=True)
class Glyph:
    ink: Pixels
    left: int
    top: int
    """From the baseline, so mostly negative."""
    advance: float


@cache
def font(name: str, size: int) -> ImageFont.FreeTypeFont:
    path = next(FONT_FOLDER.rglob(f"{name}.[ot]t[fc]"), None)
    if path is None:
        raise SystemExit(f"The font {name} is not under {FONT_FOLDER}. Install {PACKAGES}.")
    return ImageFont.truetype(path, size)


@cache
def glyph(name: str, size: int, text: str) -> Glyph:
    face = font(name, size)
    if name != FALLBACKS[-1] and face.getbbox(text) == face.getbbox("\U0010ffff"):
        return glyph(FALLBACKS[name == FALLBACKS[0]], size, text)
    left, top, right, bottom = (int(edge) for edge in face.getbbox(text, anchor="ls"))
    image = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, face, anchor="ls")
    return Glyph(np.asarray(image), left, top, face.getlength(text))
