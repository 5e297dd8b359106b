"""Paper to draw a diagram on, which keeps a label for everything drawn."""

import cmath
import math
from random import Random

import cv2
import numpy as np

from common.pgdp import Pixels, Shape
from reader.fonts import SERIF_TYPEFACES, TYPEFACES
from reader.typeset import SIZE, typeset
from rendering.figure import Arc, Segment, along

SUBPIXEL_BITS = 4


def corners(places: list[complex]) -> np.ndarray[tuple[int, int], np.dtype[np.float32]]:
    return np.array([[place.real, place.imag] for place in places], np.float32)


class Sheet:
    def __init__(self, size: complex, em: float, random: Random) -> None:
        self.ink: Pixels = np.zeros((round(size.imag), round(size.real)), np.uint8)
        self.tint: Pixels = np.zeros_like(self.ink)
        self.shapes: list[Shape] = []
        self.em, self.random = em, random
        self.thickness = random.choices([2, 3, 4, 5], [2, 5, 4, 1])[0]
        self.face = random.choice(SERIF_TYPEFACES if random.random() < 0.85 else TYPEFACES)
        self.slants = random.random() < 0.88

    def label(self, kind: str, places: list[complex], text: str = "") -> None:
        self.shapes.append(Shape(kind, corners(places), text))

    def stroke(self, places: list[complex], thickness: int) -> None:
        path = ((corners(places) - 0.5) * 2**SUBPIXEL_BITS).round().astype(np.int32)
        cv2.polylines(self.ink, [path], False, 255, max(thickness - 1, 1), cv2.LINE_AA, SUBPIXEL_BITS)

    def line(self, segment: Segment, is_dashed: bool) -> None:
        thickness = self.thickness * (2 if self.random.random() < 0.02 else 1)
        dashes = max(round(abs(segment[1] - segment[0]) / self.random.uniform(9, 22)), 1) if is_dashed else 1
        duty = self.random.uniform(0.3, 0.55) if is_dashed else 1
        for dash in range(dashes):
            self.stroke([along(segment, dash / dashes), along(segment, (dash + duty) / dashes)], thickness)
        self.label("lines", [segment[0], segment[0], segment[1], segment[1]])

    def arc(self, arc: Arc) -> None:
        self.stroke([arc.at(step / 96) for step in range(97)], self.thickness)
        self.label("circles", [Arc(arc.centre, arc.radius).at(step / 24) for step in range(25)])

    def point(self, place: complex, is_dotted: bool) -> None:
        if is_dotted:
            self.stroke([place, place], round(self.thickness + self.random.uniform(5, 10)))
        self.label("points", [place] * 4)

    def mark(self, kind: str, strokes: list[list[complex]], also: list[complex]) -> None:
        for places in strokes:
            self.stroke(places, self.thickness - self.random.randrange(2))
        places = [place for each in strokes for place in each] + also
        self.label(kind, [place + way * (3 + 3j) for place in places for way in (-1, 1)])

    def fill(self, places: list[complex]) -> None:
        inside = cv2.fillPoly(np.zeros_like(self.ink), [corners(places).round().astype(np.int32)], 1)
        shade: Pixels = np.full_like(self.ink, self.random.randrange(30, 150))
        if self.random.random() < 0.5:
            ys, xs = np.indices(self.ink.shape)
            across = cmath.rect(1 / self.random.uniform(9, 18), self.random.choice([0.8, 2.35, 0.5, 0, 1.57]))
            shade = np.where((xs * across.real + ys * across.imag) % 1 < 0.2, 220, 0).astype(np.uint8)
        self.tint = np.maximum(self.tint, shade * inside)

    def write(self, kind: str, text: str, anchor: complex, ways: list[complex], turn: float = 0) -> bool:
        """Sets the text beside `anchor`, in whichever of the `ways` has the most room. False if none has enough."""
        # Names are often added to a scan later, in another typeface.
        is_added = kind == "text-point" and self.random.random() < 0.06
        face = self.random.choice(TYPEFACES) if is_added else self.face
        ink = np.pad(typeset(text, self.random, face, self.slants and not is_added), ((60, 60), (0, 0)))
        if turn:
            centre = (ink.shape[1] / 2, ink.shape[0] / 2)
            ink = cv2.warpAffine(ink, cv2.getRotationMatrix2D(centre, -math.degrees(turn), 1), ink.shape[::-1]).astype(
                np.uint8
            )
        x, y, width, height = cv2.boundingRect(ink)
        scale = self.em / SIZE * (self.random.uniform(0.65, 1.1) if is_added else 1)
        width, height, ink = max(round(width * scale), 1), max(round(height * scale), 1), ink[y:, x:][:height, :width]
        ink = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA).astype(np.uint8)
        gap = self.random.uniform(0.08, 0.35) * self.em
        places = []
        for way in ways:
            reach = (abs(way.real) * width + abs(way.imag) * height) / 2 / abs(way)
            corner = anchor + way / abs(way) * (reach + gap * abs(way)) - complex(width, height) / 2
            left, top = round(corner.real), round(corner.imag)
            around = self.ink[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]
            if around.shape == (height + 4, width + 4):
                places.append((float(around.mean()) + self.random.uniform(0, 6) + abs(way), left, top))
        if not places or min(places)[0] > 28:
            return False
        _, left, top = min(places)
        area = self.ink[top : top + height, left : left + width]
        np.maximum(area, ink, out=area)
        margin = 0.11 * self.em * (1 + 1j)
        self.label(kind, [complex(left, top) - margin, complex(left + width, top + height) + margin], text)
        return True
