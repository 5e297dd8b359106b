"""How a publisher prints its diagrams."""

from dataclasses import dataclass
from random import Random

from reader.fonts import SERIF_TYPEFACES, TEX_TYPEFACES, TYPEFACES, Typeface

Colour = tuple[int, int, int]
BLACK = (0, 0, 0)
INKS: list[Colour] = [(0, 0, 200), (0, 110, 190), (200, 20, 30), (0, 120, 60)]


@dataclass(frozen=True)
class Style:
    is_scan: bool
    """A small scan of a school book's page, and not a picture made by a drawing program."""
    em: float
    thickness: int
    strength: int
    """How dark the strokes are, of 255. Weak ones stand for hairlines, which fade when a picture is reduced."""
    colour: Colour
    face: Typeface
    slants: bool
    clutter: float
    """Multiplies the chance of fills, marks and notes."""


def random_style(random: Random) -> Style:
    if random.random() < 0.33:
        face = random.choice(SERIF_TYPEFACES if random.random() < 0.85 else TYPEFACES)
        thickness = random.choices([2, 3, 4, 5], [2, 5, 4, 1])[0]
        return Style(True, random.uniform(30, 62), thickness, 255, BLACK, face, random.random() < 0.88, 0.3)
    thickness = random.choices([1, 2, 3, 4, 5, 7], [4, 4, 5, 3, 1.5, 0.5])[0]
    return Style(
        is_scan=False,
        em=random.choice([random.uniform(15, 28), random.uniform(26, 44), random.uniform(30, 58)]),
        thickness=thickness,
        strength=random.randrange(50, 230) if thickness == 1 else 255,
        colour=random.choice(INKS) if random.random() < 0.08 else BLACK,
        face=random.choice(random.choice([TEX_TYPEFACES, SERIF_TYPEFACES, TYPEFACES])),
        slants=random.random() < 0.7,
        clutter=1,
    )
