"""Draws a constructed figure with names, marks and measures, as a small scan of a printed page."""

import cmath
import math
import string
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from common.pgdp import Diagram, Shape
from reader.labels import number, root
from rendering.figure import Arc, Figure, bounds, construct, distance_to
from rendering.sheet import Sheet

SIDE = 360
"""The square root of the area that a figure is drawn in, before the scan reduces it."""
ALL_WAYS = [cmath.rect(reach, math.tau * step / 16) for step in range(16) for reach in (1, 2.2)]


def on_paper(figure: Figure, em: float, random: Random) -> tuple[Figure, complex]:
    """The figure turned and scaled to pixels, and the paper's size."""
    turn = random.choices([-1, 1, 1j, cmath.rect(1, random.uniform(0, math.tau))], [10, 1, 1, 3])[0]

    def moved(factor: complex, shift: complex) -> Figure:
        return Figure(
            [point * factor + shift for point in figure.points],
            [(start * factor + shift, end * factor + shift) for start, end in figure.segments],
            [
                Arc(arc.centre * factor + shift, arc.radius * abs(factor), arc.start + cmath.phase(factor), arc.sweep)
                for arc in figure.arcs
            ],
        )

    low, high = bounds(moved(turn, 0))
    size, margin = high - low, 1.15 * em * (1 + 1j)
    scale = SIDE / math.sqrt(max(size.real * size.imag, abs(size) ** 2 / 4))
    return moved(turn * scale, margin - low * scale), size * scale + 2 * margin


def bearings_at(figure: Figure, point: complex) -> list[float]:
    ends = [end for segment in figure.segments if distance_to(segment, point) < 0.01 for end in segment]
    return sorted({round(cmath.phase(end - point), 4) for end in ends if abs(end - point) > 1})


def mark_angles(sheet: Sheet, figure: Figure, random: Random) -> None:
    wedges = [
        (point, start, (end - start) % math.tau)
        for point in figure.points
        for bearings in [bearings_at(figure, point)]
        for start, end in pairwise(bearings + bearings[:1])
    ]
    numbered = iter(range(1, 1 + random.choices([0, 1, 2, 3, 4], [12, 1, 4, 2, 1])[0]))
    share_right, share_measured = random.choice([0, 0, 0.5]), random.choice([0, 0, 0, 0.2])
    for point, start, sweep in random.sample(wedges, len(wedges)):
        size = sheet.em * random.uniform(0.4, 0.7)
        if abs(sweep - math.pi / 2) < 0.01 and random.random() < share_right:
            side = cmath.rect(size, start)
            sheet.mark("perpendicular", [[point + side, point + side * (1 + 1j), point + side * 1j]], [point])
        elif 0.4 < sweep < 2.7:
            measure = random.choices([f"{random.randrange(10, 170)}°", "α", "β", "θ"], [12, 3, 1, 1])[0]
            kind, text = "text-angle", str(next(numbered, ""))
            if not text and random.random() < share_measured:
                kind, text = "text-degree", measure
            arc = Arc(point, size / min(sweep, 1) * random.uniform(1, 1.3), start, sweep)
            ways = [cmath.rect(reach, start + sweep * share) for share in (0.3, 0.5, 0.7) for reach in (0.5, 2, 4)]
            if text and sheet.write(kind, text, arc.at(0.5), ways) and random.random() < 0.85:
                sheet.mark("angle", [[arc.at(step / 8) for step in range(9)]], [])


def mark_segments(sheet: Sheet, figure: Figure, random: Random) -> None:
    line_names = random.choice([list("abc"), list("mnl"), ["l_1", "l_2", "l_3"], ["l"]])
    is_measured, is_slanted, is_named = (random.random() < chance for chance in (0.12, 0.5, 0.5))
    for start, end in figure.segments:
        way = (end - start) / abs(end - start)
        if is_named and line_names and len(bearings_at(figure, end)) == 1:
            sheet.write("text-line", line_names.pop(0), end, [way, way * 1j, way * -1j])
        elif is_measured and random.random() < 0.5:
            text = random.choice([number(random)] * 5 + [root(random), "x", "a"]) + random.choice(["", "", "§"])
            turn = math.atan(way.imag / (way.real or 1e-9)) if is_slanted else 0
            sheet.write("text-len", text, (start + end) / 2, [way * 1j, way * -1j], turn if abs(turn) < 1 else 0)


def name_points(sheet: Sheet, points: list[complex], centres: list[complex], random: Random) -> None:
    usual = [*"ABCDEFGH"[: max(len(points) - 2, 3)], *random.sample("EFGHMMNNPPQIKOO", 4)]
    letters = list(dict.fromkeys(usual + random.sample(string.ascii_uppercase, 26)))[: len(points)]
    share_suffixed = random.choice([0] * 5 + [0.4])
    for point, letter in zip(points, random.sample(letters, len(letters)), strict=True):
        suffix = random.choice(["'", "'", "'", "_1", "_1", "_2"]) if random.random() < share_suffixed else ""
        sheet.write("text-point", ("O" if point in centres else letter) + suffix, point, ALL_WAYS)


def scanned(sheet: Sheet, random: Random) -> Diagram:
    ink = np.maximum(sheet.ink, sheet.tint)
    x, y, width, height = cv2.boundingRect(ink)
    margin = random.randrange(1, 10)
    left, top = max(x - margin, 0), max(y - margin, 0)
    ink = ink[top : y + height + margin, left : x + width + margin]
    source = np.array(ink.shape[::-1])
    size = np.maximum((source * random.choice([random.uniform(0.22, 0.36)] * 3 + [0.5])).round().astype(int), 8)
    way = random.choices([cv2.INTER_AREA, cv2.INTER_LINEAR], [5, 1])[0]
    small = cv2.resize(cv2.GaussianBlur(ink, (0, 0), random.uniform(0.5, 1.3)), size.tolist(), interpolation=way)
    strength = random.choice([random.uniform(0.8, 1.3)] * 7 + [random.uniform(0.35, 0.8)])
    grey = (255 - 255 * np.minimum((small / 255) ** random.uniform(0.7, 1.2) * strength, 1)).astype(np.uint8)
    _, packed = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, random.choice([50, 75, 90, 100, 100])])
    pixels = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
    outlines = [((shape.outline - [left, top]) * size / source).astype(np.float32) for shape in sheet.shapes]
    return Diagram("", pixels, [Shape(a.kind, b, a.label) for a, b in zip(sheet.shapes, outlines, strict=True)])


def render(random: Random) -> Diagram:
    em = random.uniform(30, 62)
    constructed, deliberate = construct(random)
    figure, size = on_paper(constructed, em, random)
    sheet = Sheet(size, em, random)
    if random.random() < 0.08:
        start, end = random.choice(figure.segments)
        apexes = [b for pair in figure.segments for a, b in (pair, pair[::-1]) if abs(a - end) < 1]
        joined = [b for b in apexes if any(distance_to(s, b) + distance_to(s, start) < 1 for s in figure.segments)]
        sheet.fill([start, end, max(joined, key=lambda apex: distance_to((start, end), apex))])
    share_dashed, is_dotted = random.choice([0] * 6 + [0.35]), random.random() < 0.04
    for segment in figure.segments:
        sheet.line(segment, random.random() < share_dashed)
    for arc in figure.arcs:
        sheet.arc(arc)
    centres = [point for point in figure.points if any(abs(point - arc.centre) < 1 for arc in figure.arcs)]
    named = []
    for index, point in enumerate(figure.points):
        bearings = bearings_at(figure, point)
        is_on_rim = any(arc.holds(point) for arc in figure.arcs)
        is_straight = len(bearings) == 2 and abs(bearings[1] - bearings[0] - math.pi) < 0.01
        is_plain = not bearings or (is_straight and not is_on_rim)
        sheet.point(point, is_dotted or is_plain or (point in centres and random.random() < 0.7))
        if random.random() < (0.5 if index >= deliberate else 0.65 if len(bearings) == 1 else 0.98):
            named.append(point)
    mark_angles(sheet, figure, random)
    if random.random() < 0.92:
        name_points(sheet, named, centres, random)
    mark_segments(sheet, figure, random)
    return scanned(sheet, random)
