"""Draws a constructed figure with names, marks and measures, as a book or a contest might print it."""

import cmath
import math
import string
from random import Random

import cv2
import numpy as np

from common.pgdp import Diagram, Pixels, Shape
from rendering.construction import BOOK_STARTS, construct
from rendering.figure import Figure, bearings_at, bounds
from rendering.marks import mark_angles, mark_segments
from rendering.notes import add_notes, point_at
from rendering.puzzles import PUZZLE_STARTS
from rendering.regions import fill, regions_of, write_in
from rendering.sheet import ALL_WAYS, Sheet
from rendering.style import random_style

SIDE = 360
"""The square root of the area that a figure is drawn in, before a scan reduces it."""
MARGIN = 3.2
"""In heights of a line of text."""
GALLERY_SIZE = 400
USES = 2
"""How often a rendered diagram is used on average. Rendering takes longer than all else in making a batch."""


def on_paper(figure: Figure, em: float, random: Random) -> tuple[Figure, complex]:
    """The figure turned and scaled to pixels, and the paper's size."""
    turn = random.choices([-1, 1, 1j, cmath.rect(1, random.uniform(0, math.tau))], [10, 1, 1, 3])[0]
    low, high = bounds(figure.moved(turn, 0))
    size, margin = high - low, em * complex(MARGIN, MARGIN * 0.7)
    scale = SIDE / math.sqrt(max(size.real * size.imag, abs(size) ** 2 / 4))
    return figure.moved(turn * scale, margin - low * scale), size * scale + 2 * margin


def draw_strokes(sheet: Sheet, figure: Figure) -> None:
    random = sheet.random
    share_dashed, has_arrowheads = random.choice([0] * 6 + [0.35]), sheet.happens(0.2)
    for segment in figure.segments:
        sheet.line(segment, random.random() < share_dashed)
        for tip, tail in (segment, segment[::-1]) if has_arrowheads else ():
            if len(bearings_at(figure, tip)) == 1 and not any(arc.holds(tip) for arc in figure.arcs):
                sheet.head(tip, tip - tail)
    for arc in figure.arcs:
        sheet.arc(arc, random.random() < share_dashed)
    for curve in figure.curves:
        sheet.stroke(curve, sheet.style.thickness)


def draw_points(sheet: Sheet, figure: Figure, deliberate: int, centres: list[complex]) -> list[complex]:
    """Gives the points that should have a name."""
    random, named = sheet.random, []
    is_dotted = random.random() < (0.04 if sheet.style.is_scan else 0.2)
    radius = sheet.style.thickness / 2 + random.uniform(2, 5.5)
    for index, point in enumerate(figure.points):
        bearings = bearings_at(figure, point)
        is_on_rim = any(arc.holds(point) for arc in figure.arcs)
        is_straight = len(bearings) == 2 and abs(bearings[1] - bearings[0] - math.pi) < 0.01
        is_plain = not is_on_rim and (not bearings or is_straight)
        is_named = random.random() < (0.5 if index >= deliberate else 0.65 if len(bearings) == 1 else 0.98)
        has_dot = (is_dotted and is_named) or is_plain or (point in centres and random.random() < 0.7)
        sheet.point(point, radius if has_dot else 0)
        named += [point] if is_named else []
    return named


def name_points(sheet: Sheet, points: list[complex], centres: list[complex]) -> None:
    random = sheet.random
    usual = [*"ABCDEFGH"[: max(len(points) - 2, 3)], *random.sample("EFGHMMNNPPQIKOO", 4)]
    letters = list(dict.fromkeys(usual * (random.random() < 0.75) + random.sample(string.ascii_uppercase, 26)))
    share_suffixed, share_pointed = random.choice([0] * 5 + [0.4]), 0.3 * sheet.happens(0.1)
    for point, letter in zip(points, random.sample(letters[: len(points)], len(points)), strict=True):
        suffix = random.choice(["'", "'", "'", "_1", "_1", "_2"]) if random.random() < share_suffixed else ""
        name = ("O" if point in centres[:1] else letter) + suffix
        if random.random() < share_pointed:
            point_at(sheet, "text-point", name, point)
        else:
            sheet.write("text-point", name, point, ALL_WAYS)


def scanned(pixels: Pixels, random: Random) -> Pixels:
    size = np.array(pixels.shape[1::-1]) * random.choice([random.uniform(0.22, 0.36)] * 3 + [random.uniform(0.4, 0.8)])
    way = random.choices([cv2.INTER_AREA, cv2.INTER_LINEAR], [5, 1])[0]
    blurred = cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.5, 1.3))
    small = cv2.resize(blurred, np.maximum(size.round().astype(int), 8).tolist(), interpolation=way)
    strength = random.choice([random.uniform(0.8, 1.3)] * 7 + [random.uniform(0.35, 0.8)])
    darkness = np.minimum(np.linspace(1, 0, 256) ** random.uniform(0.7, 1.2) * strength, 1)
    return np.asarray(cv2.LUT(small, (255 - 255 * darkness).astype(np.uint8)), np.uint8)


def printed(sheet: Sheet) -> Diagram:
    random = sheet.random
    x, y, width, height = cv2.boundingRect(sheet.ink)
    margin = random.randrange(2, 14)
    left, top = max(x - margin, 0), max(y - margin, 0)
    area = np.s_[top : y + height + margin, left : x + width + margin]
    shades = (255 - np.linspace(0, 1, 256)[:, None] * (255 - np.array(sheet.style.colour))).astype(np.uint8)
    ink = cv2.LUT(cv2.cvtColor(sheet.ink[area], cv2.COLOR_GRAY2RGB), shades[None])
    pixels = np.asarray(cv2.multiply(sheet.paper[area], ink, scale=1 / 255), np.uint8)
    if sheet.style.is_scan:
        pixels = scanned(pixels, random)
    if random.random() < (0.8 if sheet.style.is_scan else 0.3):
        _, packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, random.choice([50, 75, 90, 100])])
        pixels = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    scale = np.array(pixels.shape[1::-1]) / ink.shape[1::-1]
    outlines = [((shape.outline - [left, top]) * scale).astype(np.float32) for shape in sheet.shapes]
    return Diagram("", pixels, [Shape(a.kind, b, a.label) for a, b in zip(sheet.shapes, outlines, strict=True)])


def render(random: Random) -> Diagram:
    style = random_style(random)
    is_puzzle = random.random() < (0.15 if style.is_scan else 0.5)
    additions = random.choice([0, 0, 0, 1, 2, 3] if is_puzzle else [0, 1, 1, 2, 2, 3, 3, 4, 5])
    constructed, deliberate = construct(PUZZLE_STARTS if is_puzzle else BOOK_STARTS, additions, random)
    figure, size = on_paper(constructed, style.em, random)
    sheet = Sheet(size, style, random)
    is_filled, has_words = sheet.happens(0.7 if is_puzzle else 0.25), sheet.happens(0.12)
    regions = regions_of(figure, sheet) if (is_filled or has_words) and not figure.curves else []
    if is_filled:
        fill(sheet, regions)
    draw_strokes(sheet, figure)
    centres = [point for point in figure.points if any(abs(point - arc.centre) < 1 for arc in figure.arcs)]
    named = draw_points(sheet, figure, deliberate, centres)
    mark_angles(sheet, figure)
    if random.random() < (0.5 if is_puzzle else 0.88):
        name_points(sheet, named, centres)
    mark_segments(sheet, figure)
    if has_words:
        write_in(sheet, regions)
    add_notes(sheet, figure)
    return printed(sheet)


class Gallery:
    """The diagrams that a process rendered last."""

    def __init__(self) -> None:
        self.diagrams: list[Diagram] = []

    def renewed(self, random: Random) -> list[Diagram]:
        if len(self.diagrams) < GALLERY_SIZE or random.randrange(USES) == 0:
            self.diagrams = [render(random), *self.diagrams[: GALLERY_SIZE - 1]]
        return self.diagrams
