"""Cuts text out as `src/core/vision/lettering.ts` does, with the slips of a detector's box."""

from random import Random

import cv2
import numpy as np

from common.colour import darkness_of
from common.pgdp import Floats, Pixels
from reader.fonts import TYPEFACES
from reader.typeset import turned, typeset

HEIGHT = 32
WIDEST = 240
BORDER = 16
Box = tuple[float, float, float, float]

INKS = [(25, 25, 25)] * 7 + [(0, 140, 210), (0, 140, 210), (240, 90, 40), (235, 20, 50), (215, 0, 140)]
GREYS = [(level, level, level) for level in (140, 180, 215)]
PAPERS = (
    [(255, 255, 255)] * 14
    + GREYS
    + [(255, 250, 220), (255, 225, 160), (160, 200, 225), (180, 215, 150), (195, 175, 200)]
)


def cut(pixels: Pixels, box: Box, random: Random | None = None) -> Floats:
    """The box's darkness, `HEIGHT` high. With `random`, it is shifted, stretched and tilted a little."""
    left, top, right, bottom = box
    stretch, tilt = 1.0, 0.0
    if random:
        slip = min(bottom - top, 40) * 0.055
        left, top, right, bottom = (edge + random.gauss(0, slip) for edge in box)
        stretch, tilt = random.uniform(0.85, 1.15), random.gauss(0, 1.5)
    scale = HEIGHT / max(bottom - top, 4)
    width = min(max(round((right - left) * scale * stretch), 8), WIDEST)
    across = width / max(right - left, 2)
    matrix = cv2.getRotationMatrix2D(((left + right) / 2, (top + bottom) / 2), tilt, 1)
    matrix = (matrix + [[0, 0, 0.5 - left], [0, 0, 0.5 - top]]) * [[2 * across], [2 * scale]] - [
        [0, 0, 0.5],
        [0, 0, 0.5],
    ]
    doubled = cv2.warpAffine(pixels, matrix, (2 * width, 2 * HEIGHT), borderMode=cv2.BORDER_REPLICATE)
    return darkness_of(cv2.resize(doubled, (width, HEIGHT), interpolation=cv2.INTER_AREA))


def draw_stray_line(pixels: Pixels, box: Box, random: Random) -> None:
    """A side of the figure often cuts a corner of the box."""
    left, top, right, bottom = box
    x, y = random.choice([left, right, random.uniform(left, right)]), random.choice([top, bottom])
    dx, dy = (1.0, random.gauss(0, 0.05))
    if x in (left, right):
        dx, dy = random.random(), random.random() * (-1 if (x == left) == (y == top) else 1)
    ends = [(round(x + way * dx), round(y + way * dy)) for way in (-200, 200)]
    cv2.line(pixels, ends[0], ends[1], random.choice(INKS), random.randrange(1, 4), cv2.LINE_AA)


def rendered(label: str, turn: float, random: Random) -> Floats:
    face = random.choices(TYPEFACES, [face.weight for face in TYPEFACES])[0]
    ink = typeset(label, random, face, slants=random.random() < 0.8)
    if turn:
        ink = turned(ink, turn)
    x, y, width, height = cv2.boundingRect(ink)
    margins = [random.uniform(1.5, 8) for _ in range(4)]
    ink = np.pad(ink[y : y + height, x : x + width], BORDER)
    box = (BORDER - margins[0], BORDER - margins[1], BORDER + width + margins[2], BORDER + height + margins[3])
    paper, colour = (np.array(random.choice(choices), np.float32) for choices in (PAPERS, INKS))
    shades = np.linspace(0, 1, 256)[:, None] ** random.uniform(0.5, 1.8)
    pixels = (paper + shades * (colour - paper)).astype(np.uint8)[ink]
    if random.random() < 0.3:
        draw_stray_line(pixels, box, random)
    darkness = cut(pixels, box, random)
    if random.random() < 0.3:
        coarseness = random.uniform(0.35, 0.8)
        coarse = cv2.resize(darkness, None, fx=coarseness, fy=coarseness, interpolation=cv2.INTER_AREA)
        darkness = cv2.resize(coarse, darkness.shape[1::-1]).astype(np.float32)
    return darkness
