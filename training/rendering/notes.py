"""Draws what stands beside a figure and is no part of it: dimension lines, pointing arrows and captions."""

import cmath
import math
from random import Random

from reader.labels import caption, circled, remark
from rendering.figure import Figure, Segment, along, bounds
from rendering.sheet import ALL_WAYS, Sheet


def turn_along(way: complex, random: Random) -> float:
    """The turn of a text that runs along a line. Beside an upright line it mostly reads upwards."""
    if abs(way.real) < 0.01:
        return random.choice([-1, -1, -1, 1]) * math.pi / 2
    turn = math.atan(way.imag / way.real)
    return turn if abs(turn) > 0.01 else 0


def edge_of(box: Segment, towards: complex) -> complex:
    middle, half = along(box, 0.5), (box[1] - box[0]) / 2
    way = towards - middle
    return middle + way / max(abs(way.real) / half.real, abs(way.imag) / half.imag, 1)


def dimension(sheet: Sheet, figure: Figure, piece: Segment, text: str, turn: float) -> bool:
    """False unless the piece is on the figure's outline, with room beside it."""
    random = sheet.random
    way = (piece[1] - piece[0]) / abs(piece[1] - piece[0])
    sides = [out for out in (way * 1j, way * -1j) if all(((each - piece[0]) / out).real < 1 for each in figure.points)]
    if not sides:
        return False
    kind = random.choices(["broken", "whole", "brace"], [3, 5, 1.5])[0]
    out, gap = sides[0], random.uniform(0.7, 1.1) * sheet.em if kind == "broken" else random.uniform(12, 26)
    start, end = (each + out * gap for each in piece)
    middle = (start + end) / 2
    anchor = middle + out * 6 if kind == "brace" else middle
    box = sheet.write("text-len", text, anchor, [0 if kind == "broken" else out], turn)
    if not box:
        return False
    has_heads, reach = random.random() < 0.8, random.choice([0, 7, gap - 4, gap])
    for tip in (start, end):
        inwards = (middle - tip) / abs(middle - tip)
        if kind == "brace":
            curl = [tip - out * 8, tip - out * 2 + inwards * 3, tip + inwards * 9]
            sheet.thin_stroke([*curl, middle - inwards * 9, middle - inwards * 3 + out * 2, middle + out * 8])
            sheet.label_around("head_len", curl)
            continue
        tail = edge_of(box, tip) if kind == "broken" else middle
        sheet.thin_stroke([tail, tip])
        if reach or not has_heads:
            sheet.thin_stroke([tip - out * max(reach, 7), tip + out * 7])
        stop = [tip - out * 5, tip + out * 5, *(sheet.head(tip, -inwards) if has_heads else [])]
        sheet.label_around("head_len", stop)
        if kind == "broken":
            sheet.label_around("arrow", [*stop, tail])
    return True


def point_at(sheet: Sheet, kind: str, text: str, target: complex) -> bool:
    """Writes the text some way off, with an arrow from it to the target."""
    random = sheet.random
    reach = random.uniform(1, 2.6) * max(sheet.em, 30)
    for _ in range(6):
        way = cmath.rect(1, random.uniform(0, math.tau))
        if box := sheet.write(kind, text, target + way * reach, [way * 0.1]):
            tail, tip = edge_of(box, target), target + way * random.uniform(2, 8)
            bulge = (tail - tip) * 1j * random.choice([0, 0, random.uniform(-0.8, 0.8)])
            shaft = [along((tail, tip), step / 8) + bulge * step / 8 * (1 - step / 8) for step in range(9)]
            barbs = sheet.head(tip, tip - shaft[-3])
            sheet.mark("arrow", [shaft], barbs)
            sheet.label_around("head", barbs)
            return True
    return False


def add_notes(sheet: Sheet, figure: Figure) -> None:
    random = sheet.random
    low, high = bounds(figure)
    beside = [(along(each, 0.5), (each[1] - each[0]) / abs(each[1] - each[0]) * 1j) for each in figure.segments]
    beside += [(at := arc.at(random.random()), (at - arc.centre) / arc.radius) for arc in figure.arcs]
    for maker, chance in ((caption, 0.13), (circled, 0.06)):
        for _ in range(random.randint(1, 3) if sheet.happens(chance) else 0):
            anchor, out = random.choice(beside)
            if random.random() < 0.6:
                sheet.write("text-", maker(random), anchor, [out, -out, 3 * out, -3 * out])
            else:
                corner = complex(random.uniform(low.real, high.real), random.choice([low.imag, high.imag]))
                sheet.write("text-", maker(random), corner, [5 * way for way in ALL_WAYS[::2]])
    if random.random() < 0.07:
        sheet.write("text-", remark(random), complex((low + high).real / 2, high.imag), [5j, 3j, 2j])
