"""Paper to draw a diagram on, which keeps a label for everything drawn."""

import cmath
import math
from random import Random

import cv2
import numpy as np

from common.pgdp import Pixels, Shape
from reader.fonts import TYPEFACES
from reader.typeset import SIZE, read_as, turned, typeset
from rendering.figure import Arc, Segment, along
from rendering.style import Style

SUBPIXEL_BITS = 4
ALL_WAYS = [cmath.rect(reach, math.tau * step / 16) for step in range(16) for reach in (1, 2.2)]


def corners(places: list[complex]) -> np.ndarray[tuple[int, int], np.dtype[np.float32]]:
    return np.array([[place.real, place.imag] for place in places], np.float32)


def subpixels(places: list[complex]) -> np.ndarray[tuple[int, int], np.dtype[np.int32]]:
    return np.array(((corners(places) - 0.5) * 2**SUBPIXEL_BITS).round(), np.int32)


class Sheet:
    def __init__(self, size: complex, style: Style, random: Random) -> None:
        self.ink: Pixels = np.zeros((round(size.imag), round(size.real)), np.uint8)
        self.taken: Pixels = np.zeros_like(self.ink)
        """Strokes and dark fills, which text keeps clear of."""
        self.paper: Pixels = np.full((*self.ink.shape, 3), 255, np.uint8)
        self.shapes: list[Shape] = []
        self.texts: list[Segment] = []
        self.style, self.em, self.random = style, style.em, random
        self.head_size, self.head_width = random.uniform(9, 20), random.uniform(0.22, 0.45)
        self.has_solid_heads = random.random() < 0.7

    def happens(self, chance: float) -> bool:
        """For what few diagrams have, and fewer still in school books."""
        return self.random.random() < chance * self.style.clutter

    def label(self, kind: str, places: list[complex], text: str = "") -> None:
        self.shapes.append(Shape(kind, corners(places), text))

    def label_around(self, kind: str, places: list[complex]) -> None:
        self.label(kind, [place + way * (3 + 3j) for place in places for way in (-1, 1)])

    def stroke(self, places: list[complex], thickness: int) -> None:
        path, width = [subpixels(places)], max(thickness - 1, 1)
        cv2.polylines(self.ink, path, False, self.style.strength, width, cv2.LINE_AA, SUBPIXEL_BITS)
        cv2.polylines(self.taken, path, False, 255, width + 1, cv2.LINE_8, SUBPIXEL_BITS)

    def thin_stroke(self, places: list[complex]) -> None:
        self.stroke(places, min(self.style.thickness, 4) - self.random.randrange(2))

    def line(self, segment: Segment, is_dashed: bool) -> None:
        thickness = self.style.thickness * (2 if self.random.random() < 0.02 else 1)
        dashes = max(round(abs(segment[1] - segment[0]) / self.random.uniform(8, 24)), 1) if is_dashed else 1
        duty = self.random.uniform(0.2, 0.6) if is_dashed else 1
        for dash in range(dashes):
            self.stroke([along(segment, dash / dashes), along(segment, (dash + duty) / dashes)], thickness)
        self.label("lines", [segment[0], segment[0], segment[1], segment[1]])

    def arc(self, arc: Arc, is_dashed: bool) -> None:
        path = arc.path(max(round(arc.radius * arc.sweep / 5), 12))
        for piece in [path[start : start + 2] for start in range(0, len(path), 3)] if is_dashed else [path]:
            self.stroke(piece, self.style.thickness)
        self.label("arcs", arc.path(max(round(math.sqrt(arc.radius) * arc.sweep / 2.2), 4)))

    def dot(self, place: complex, radius: float) -> None:
        centre, size = subpixels([place])[0].tolist(), round(radius * 2**SUBPIXEL_BITS)
        for layer in (self.ink, self.taken):
            cv2.circle(layer, centre, size, 255, -1, cv2.LINE_AA, SUBPIXEL_BITS)

    def point(self, place: complex, dot_radius: float) -> None:
        if dot_radius:
            self.dot(place, dot_radius)
        self.label("points", [place] * 4)

    def mark(self, kind: str, strokes: list[list[complex]], also: list[complex]) -> None:
        for places in strokes:
            self.thin_stroke(places)
        self.label_around(kind, [place for each in strokes for place in each] + also)

    def head(self, tip: complex, heading: complex) -> list[complex]:
        """Draws an arrowhead, and gives its corners."""
        back = -heading / abs(heading) * self.head_size
        barbs = [tip + back * (1 + 1j * self.head_width), tip, tip + back * (1 - 1j * self.head_width)]
        self.thin_stroke(barbs)
        if self.has_solid_heads:
            cv2.fillPoly(self.ink, [subpixels(barbs)], 255, cv2.LINE_AA, SUBPIXEL_BITS)
        return barbs

    def lettering(self, kind: str, text: str, turn: float) -> Pixels:
        # Names are often added to a scan later, in another typeface.
        is_added = kind == "text-point" and self.style.is_scan and self.random.random() < 0.06
        face = self.random.choice(TYPEFACES) if is_added else self.style.face
        ink = typeset(text, self.random, face, self.style.slants and not is_added)
        ink = turned(ink, turn) if turn else ink
        x, y, width, height = cv2.boundingRect(ink)
        scale = self.em / SIZE * (self.random.uniform(0.65, 1.1) if is_added else 1)
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        return cv2.resize(ink[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA).astype(np.uint8)

    def is_on_text(self, corner: complex, size: complex) -> bool:
        end = corner + size
        return any(
            corner.real < high.real and corner.imag < high.imag and low.real < end.real and low.imag < end.imag
            for low, high in self.texts
        )

    def write(self, kind: str, text: str, anchor: complex, ways: list[complex], turn: float = 0) -> Segment | None:
        """Sets the text beside `anchor`, in whichever of the `ways` has the most room, and gives its box's diagonal.

        A way's length multiplies the gap, and the way 0 puts the text on the anchor. None if there is no room.
        """
        ink = self.lettering(kind, text, turn)
        height, width = ink.shape
        gap = self.random.uniform(0.08, 0.35) * self.em
        places = []
        for way in ways:
            heading = way / (abs(way) or 1)
            reach = 0.38 * self.em if turn else (abs(heading.real) * width + abs(heading.imag) * height) / 2
            corner = anchor + heading * reach + gap * way - complex(width, height) / 2
            left, top = round(corner.real), round(corner.imag)
            around = self.taken[max(top - 2, 0) : top + height + 2, max(left - 2, 0) : left + width + 2]
            if around.shape == (height + 4, width + 4) and not self.is_on_text(corner, complex(width, height)):
                places.append((cv2.mean(around)[0] + self.random.uniform(0, 6) + abs(way), left, top))
        if not places or min(places)[0] > 30:
            return None
        _, left, top = min(places)
        area = np.s_[top : top + height, left : left + width]
        np.maximum(self.ink[area], ink, out=self.ink[area])
        self.texts.append((complex(left, top), complex(left + width, top + height)))
        margin = 0.11 * self.em * (1 + 1j)
        box = complex(left, top) - margin, complex(left + width, top + height) + margin
        self.label(kind, [*box], read_as(text, turn))
        return box
