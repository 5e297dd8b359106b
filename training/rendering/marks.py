"""Marks a figure's angles and segments, and writes their measures."""

import cmath
import math
from itertools import pairwise

from detector.vocabulary import COUNTS
from reader.labels import length
from rendering.figure import Arc, Figure, Segment, along, bearings_at, distance_to
from rendering.notes import dimension, point_at, turn_along
from rendering.sheet import Sheet


def counted(family: str, count: int) -> str:
    return f"{COUNTS[count - 1]} {family}".strip()


def mark_right_angle(sheet: Sheet, point: complex, start: float, is_round: bool) -> None:
    size = max(sheet.em * sheet.random.uniform(0.35, 0.7), 9 + sheet.style.thickness)
    side = cmath.rect(size, start)
    if is_round:
        # German books draw an arc with a dot in it.
        sheet.mark("perpendicular", [Arc(point, 1.6 * size, start, math.pi / 2).path(8)], [point])
        sheet.dot(point + side * (0.62 + 0.62j), 2.2)
    else:
        sheet.mark("perpendicular", [[point + side, point + side * (1 + 1j), point + side * 1j]], [point])


def mark_angles(sheet: Sheet, figure: Figure) -> None:
    random = sheet.random
    wedges = [
        (point, start, (end - start) % math.tau)
        for point in figure.points
        for bearings in [bearings_at(figure, point)]
        for start, end in pairwise(bearings + bearings[:1])
    ]
    numbered = iter(range(1, 1 + random.choices([0, 1, 2, 3, 4], [12 if sheet.style.is_scan else 60, 1, 4, 2, 1])[0]))
    share_right, is_round = random.choice([0, 0, 0.4]), sheet.happens(0.12)
    share_measured, share_plain = random.choice([0, 0, 0, 0.25]), 0.2 * sheet.happens(0.15)
    share_with_arc = random.choice([0, 0.9, 1, 1])
    for point, start, sweep in random.sample(wedges, min(len(wedges), 14)):
        arc = Arc(point, max(sheet.em, 28) * random.uniform(0.45, 1) / min(sweep or 1, 1), start, sweep)
        if abs(sweep - math.pi / 2) < 0.01:
            if random.random() < share_right:
                mark_right_angle(sheet, point, start, is_round)
        elif 0.3 < sweep < 2.7 and random.random() < share_plain:
            count = random.choices([1, 2, 3], [8, 3, 1])[0]
            radii = [arc.radius + step * (4 + sheet.style.thickness) for step in range(count)]
            sheet.mark(counted("angle", count), [Arc(point, radius, start, sweep).path(8) for radius in radii], [])
        elif 0.3 < sweep < 2.7:
            measures = [f"{random.randrange(10, 170)}°", "x°", "x", *"αβθγφ?"]
            kind, text = "text-angle", str(next(numbered, ""))
            if not text and random.random() < share_measured:
                text = random.choices(measures, [20, 2, 1, 3, 2, 2, 1, 0.5, 2])[0]
                kind = {"?": "text-", "x": "text-angle"}.get(text, "text-degree")
            if text and write_in_angle(sheet, kind, text, arc) and random.random() < share_with_arc:
                sheet.mark("angle", [arc.path(8)], [])


def write_in_angle(sheet: Sheet, kind: str, text: str, arc: Arc) -> bool:
    if sheet.happens(0.06):
        return point_at(sheet, kind, text, along((arc.centre, arc.at(0.5)), 0.8))
    ways = [cmath.rect(reach, arc.start + arc.sweep * share) for share in (0.3, 0.5, 0.7) for reach in (0.5, 2, 4)]
    return sheet.write(kind, text, arc.at(0.5), ways) is not None


def pieces_of(figure: Figure, segment: Segment) -> list[Segment]:
    on_it = [point for point in figure.points if distance_to(segment, point) < 0.01]
    return list(pairwise(sorted(on_it, key=lambda point: abs(point - segment[0]))))


def mark_alike(sheet: Sheet, piece: Segment, family: str, count: int) -> None:
    way = (piece[1] - piece[0]) / abs(piece[1] - piece[0])
    gap = sheet.head_size * 0.8 if family == "parallel" else sheet.style.thickness + sheet.random.uniform(3, 6)
    places = [along(piece, 0.5) + way * gap * (step - (count - 1) / 2) for step in range(count)]
    if family == "parallel":
        sheet.label_around(counted(family, count), [corner for place in places for corner in sheet.head(place, way)])
    else:
        half = way * cmath.rect(sheet.random.uniform(6, 11) + sheet.style.thickness / 2, sheet.random.gauss(1.57, 0.15))
        sheet.mark(counted(family, count), [[place - half, place + half] for place in places], [])


def mark_segments(sheet: Sheet, figure: Figure) -> None:
    random = sheet.random
    line_names = random.choice([list("abc"), list("mnl"), ["l_1", "l_2", "l_3"], ["l"]])
    is_measured = random.random() < (0.14 if sheet.style.is_scan else 0.45)
    is_turned, is_named = random.random() < 0.3, random.random() < 0.4
    family = "bar" if sheet.happens(0.12) else "parallel" if sheet.happens(0.04) else ""
    has_dimensions = sheet.happens(0.25)
    for segment in random.sample(figure.segments, min(len(figure.segments), 9)):
        piece = random.choice([segment, *pieces_of(figure, segment)] if len(figure.segments) > 2 else [segment])
        way = (piece[1] - piece[0]) / abs(piece[1] - piece[0])
        is_long = abs(piece[1] - piece[0]) > 60
        if is_named and line_names and len(bearings_at(figure, segment[1])) == 1:
            sheet.write("text-line", line_names.pop(0), segment[1], [way, way * 1j, way * -1j])
        elif family and is_long and len(pieces_of(figure, piece)) == 1 and random.random() < 0.6:
            mark_alike(sheet, piece, family, random.choices([1, 2, 3], [6, 3, 1])[0])
        elif is_measured and random.random() < 0.55:
            turn = turn_along(way, random) if is_turned else 0
            if not (has_dimensions and is_long and dimension(sheet, figure, piece, length(random), turn)):
                sheet.write(
                    "text-len", length(random), along(piece, random.gauss(0.5, 0.04)), [way * 1j, way * -1j], turn
                )
