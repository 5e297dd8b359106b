"""Fills and hatches the regions between a figure's strokes, and writes in them."""

import cmath
import string

import cv2
import numpy as np

from common.pgdp import Pixels
from reader.alphabet import SQUARE_UNIT
from reader.labels import circled, whole
from rendering.figure import Figure
from rendering.sheet import SUBPIXEL_BITS, Sheet, subpixels
from rendering.style import Colour

COLOURS: list[Colour] = [(255, 165, 0), (0, 190, 190), (170, 210, 60), (150, 190, 240), (240, 110, 110), (255, 235, 90)]
LEAST_PIXELS = 150
DARK = 100
"""No stroke or text can be seen on a fill that is darker than this."""


def regions_of(figure: Figure, sheet: Sheet) -> list[Pixels]:
    """A mask for each region, in random order."""
    paths = [[*segment] for segment in figure.segments] + [arc.path(64) for arc in figure.arcs]
    blank = cv2.polylines(np.ones_like(sheet.ink), [*map(subpixels, paths)], False, 0, 1, cv2.LINE_8, SUBPIXEL_BITS)
    count, index, stats, _ = cv2.connectedComponentsWithStats(blank, connectivity=4)
    inner = [each for each in range(1, count) if each != index[0, 0] and stats[each, cv2.CC_STAT_AREA] > LEAST_PIXELS]
    return [(index == each).astype(np.uint8) for each in sheet.random.sample(inner, min(len(inner), 8))]


def hatching(sheet: Sheet) -> Pixels:
    random, pattern = sheet.random, np.full_like(sheet.paper, 255)
    way, gap = cmath.rect(1, random.choice([0.8, 2.35, 0.8, 2.35, 0.5, 1.1, 0, 1.57])), random.uniform(6, 18)
    middle, reach = complex(*sheet.ink.shape[::-1]) / 2, max(sheet.ink.shape)
    width = random.choice([1, 1, 2]) if gap > 9 and sheet.style.thickness > 2 else 1
    colour = (max(255 - sheet.style.strength, random.choice([0, 0, 110])),) * 3
    for heading in [way, way * 1j][: random.choice([1, 1, 1, 1, 2])]:
        offsets = np.arange(-reach, reach, gap).tolist()
        paths = [subpixels([middle + heading * complex(end, offset) for end in (-reach, reach)]) for offset in offsets]
        cv2.polylines(pattern, paths, False, colour, width, cv2.LINE_AA, SUBPIXEL_BITS)
    return pattern


def fill(sheet: Sheet, regions: list[Pixels]) -> None:
    random = sheet.random
    grey = random.choice([random.randrange(110, 235)] * 4 + [random.randrange(110)])
    kind = random.choices(["grey", "colour", "mixed", "hatched"], [6, 1.5, 1.5, 5 if sheet.style.is_scan else 2])[0]
    pattern = hatching(sheet) if kind == "hatched" else np.empty_like(sheet.paper)
    colour = random.choice(COLOURS) if kind == "colour" else (grey, grey, grey)
    filled = np.zeros_like(sheet.ink)
    for region in regions[: random.randint(1, max(len(regions) * 2 // 3, 1))]:
        if kind == "mixed":
            colour = random.choice([random.choice(COLOURS), (level := random.randrange(DARK, 235), level, level)])
        is_dark = kind != "hatched" and max(colour) < DARK
        mask = np.asarray(cv2.dilate(region, np.ones((3, 3), np.uint8)), np.uint8)
        # Nothing would show the stroke between two such regions.
        if (is_dark or sheet.style.strength < 255) and cv2.countNonZero(filled & mask) > 12:
            continue
        filled |= mask
        if kind != "hatched":
            cv2.rectangle(pattern, (0, 0), pattern.shape[1::-1], colour, -1)
        cv2.copyTo(pattern, mask, sheet.paper)
        if is_dark:
            sheet.taken |= region * 255


def write_in(sheet: Sheet, regions: list[Pixels]) -> None:
    """Areas and regions' names stand in the middle, clear of every side."""
    random = sheet.random
    unit, kind = random.choice(["", SQUARE_UNIT]), random.choice(["area", "area", "name", "circled"])
    for number, region in enumerate(regions[: random.randint(1, 4)], 1):
        _, room, _, middle = cv2.minMaxLoc(cv2.distanceTransform(region, cv2.DIST_L2, 3))
        name = random.choice([f"S_{number}", random.choice(string.ascii_uppercase), "?"])
        text = {"area": whole(random) + unit, "name": name, "circled": circled(random)}[kind]
        if room > (1.5 if kind == "area" or len(text) == 1 else 0.8) * sheet.em:
            sheet.write("text-area" if kind == "area" else "text-", text, complex(*middle), [0])
