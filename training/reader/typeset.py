"""Sets a label as a book would, with stacked fractions, roots and powers."""

import math
import re
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from common.pgdp import Pixels
from reader.alphabet import CIRCLED, FOREIGN, SQUARE_UNIT, TURNED, UNIT
from reader.fonts import SCRIPT, Typeface, glyph

SIZE = 40
BASELINE = 70
UNITS = ["cm", "cm", "cm", "m", "m", "mm", "dm", "ft", "ft", "in.", "in.", "in", "yd", "km", "mi", "units"]
FOREIGN_SIGNS = "图图图第题甲乙北东南西米地面水平线墙∥⊥△%≈≅<>&#"
LINE_NAMES = "abcdefgjklmnpqrstuvw"
PIECES = re.compile(r"\{[^/]*/[^}]*\}|√[^}]*\}|○\d+|[\^_].|.")
SAME_UPSIDE_DOWN = re.compile(r"[01689xszo]+")


class Typesetter:
    def __init__(self, random: Random, face: Typeface, slants: bool) -> None:
        self.random = random
        self.face = face
        self.ink = np.zeros((130, 900), np.uint8)
        self.x = 40.0
        self.tracking = random.uniform(-0.5, 2.5)
        self.space = random.uniform(2, 12)
        self.slants = slants

    def write(self, text: str, size: int = SIZE, rise: float = 0, is_unit: bool = False) -> None:
        is_italic = text.isalpha() and self.slants and not is_unit
        shape = glyph(self.face.italic if is_italic else self.face.upright, size, text)
        top, left = round(BASELINE - rise) + shape.top, round(self.x) + shape.left
        place = self.ink[top : top + shape.ink.shape[0], left : left + shape.ink.shape[1]]
        np.maximum(place, shape.ink, out=place)
        self.x += shape.advance + self.tracking

    def stroke(self, *corners: tuple[float, float]) -> None:
        width = self.random.choice([1, 2, 2])
        for start, end in pairwise((round(x), round(BASELINE - rise)) for x, rise in corners):
            cv2.line(self.ink, start, end, 255, width, cv2.LINE_AA)

    def fraction(self, above: str, below: str) -> None:
        size, gap = self.random.choice([26, 30, 34, 40]), self.random.uniform(4, 8)
        widths = [glyph(self.face.upright, size, part).advance for part in (above, below)]
        left, width = self.x + 2, max(widths) + self.random.uniform(1, 9)
        for part, own, rise in zip((above, below), widths, (12 + gap, 12 - gap - size * 0.72), strict=True):
            self.x = left + (width - own) / 2
            self.write(part, size, rise)
        self.stroke((left, 12), (left + width, 12))
        self.x = left + width + self.random.uniform(2, 6)

    def root(self, radicand: str) -> None:
        left, hook, top = self.x + 1, self.random.uniform(16, 32), self.random.uniform(32, 39)
        knee, foot = self.random.uniform(12, 20), self.random.uniform(-5, 1)
        self.x = left + hook + 1
        self.write(radicand)
        corners = [(0, knee - 3), (0.17, knee), (0.48, foot), (1, top)]
        self.stroke(*((left + share * hook, rise) for share, rise in corners), (self.x + 1, top))

    def circled(self, numeral: str) -> None:
        radius, size = self.random.randrange(17, 25), self.random.choice([26, 30, 34][: 4 - len(numeral)])
        centre = self.x + radius
        cv2.circle(self.ink, (round(centre), BASELINE - 14), radius, 255, self.random.choice([1, 2]), cv2.LINE_AA)
        self.x = centre - glyph(self.face.upright, size, numeral).advance / 2
        self.write(numeral, size, 14 - 0.35 * size)
        self.x = centre + radius

    def piece(self, piece: str) -> None:
        if piece[0] == "{":
            self.fraction(*piece[1:-1].split("/"))
        elif piece[0] == "√":
            self.root(piece[1:-1])
        elif piece[0] in "^_":
            self.write(piece[1], self.random.choice([26, 30]), self.random.uniform(12, 18) if piece[0] == "^" else -7)
        elif piece[0] == CIRCLED:
            self.circled(piece[1:])
        elif piece == FOREIGN:
            self.write(self.random.choice(FOREIGN_SIGNS), is_unit=True)
        elif piece == " ":
            self.x += SIZE / 3
        elif piece in (UNIT, SQUARE_UNIT):
            self.x += self.space
            self.write(self.random.choice(UNITS), is_unit=self.random.random() < 0.9)
            if piece == SQUARE_UNIT:
                self.piece("^2")
        elif piece in "+-=":
            self.x += self.space
            self.write(self.random.choice("−−−–-") if piece == "-" else piece, self.random.choice([SIZE, SIZE, 48]))
            self.x += self.space
        elif piece == "'":
            self.x += self.random.uniform(1, 6)
            self.write(self.random.choice("'′"))
        else:
            self.write("ℓ" if piece == "l" and self.slants and self.random.random() < 0.6 else piece)


def typeset(label: str, random: Random, face: Typeface, slants: bool) -> Pixels:
    """Ink is 255 and paper 0, with wide margins."""
    setter = Typesetter(random, face, slants)
    if len(label) == 1 and label in LINE_NAMES and random.random() < 0.45:
        setter.face, setter.slants = SCRIPT, True
    for piece in PIECES.findall(label):
        setter.piece(piece)
    return setter.ink[:, : round(setter.x) + 40]


def turned(ink: Pixels, turn: float) -> Pixels:
    """The ink turned clockwise by `turn` radians, with wide margins."""
    side = max(ink.shape) + 20
    matrix = cv2.getRotationMatrix2D((ink.shape[1] / 2, ink.shape[0] / 2), -math.degrees(turn), 1)
    matrix[:, 2] += (side - np.array(ink.shape[::-1])) / 2
    return cv2.warpAffine(ink, matrix, (side, side)).astype(np.uint8)


def read_as(label: str, turn: float) -> str:
    """What the reader should write for a turned label. Empty where the label may be taken for an upright one."""
    if abs(turn) < (0.5 if len(label) == 1 else 0.25):
        return label.replace(" ", "")
    is_ambiguous = label == "x" or (abs(turn) > 2.3 and SAME_UPSIDE_DOWN.fullmatch(label))
    return "" if is_ambiguous else TURNED
