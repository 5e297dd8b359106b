"""The figures that contests start from: composite shapes, and circles that touch."""

import cmath
import math
from itertools import pairwise
from random import Random

from rendering.construction import Start, regular_polygon
from rendering.figure import Arc, Figure, along, distance_to


def box(low: complex, high: complex) -> list[complex]:
    return [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]


def polygon(sides: int) -> list[complex]:
    return [cmath.rect(1, math.tau * (corner + 0.5) / sides - math.pi / 2) for corner in range(sides)]


def semicircle_on(start: complex, end: complex) -> Arc:
    return Arc((start + end) / 2, abs(end - start) / 2, cmath.phase(end - start), math.pi)


def divided_rectangle(figure: Figure, random: Random) -> None:
    pieces = [(0j, complex(random.choice([1, random.uniform(1, 2.2)]), 1))]
    figure.outline(*box(*pieces[0]))
    for _ in range(random.randint(1, 5)):
        low, high = pieces.pop(0)
        middle = along((low, high), random.choice([0.5, random.uniform(0.25, 0.75)]))
        if (high - low).real * random.uniform(0.5, 2) > (high - low).imag:
            start, end = complex(middle.real, low.imag), complex(middle.real, high.imag)
        else:
            start, end = complex(low.real, middle.imag), complex(high.real, middle.imag)
        figure.join(start, end)
        pieces += [(low, end), (start, high)]


def grid(figure: Figure, random: Random) -> None:
    columns, rows = random.randint(2, 4), random.randint(1, 3)
    for column in range(columns + 1):
        figure.join(column, complex(column, rows))
    for row in range(rows + 1):
        figure.join(row * 1j, complex(columns, row))
    if random.random() < 0.3:
        figure.bend(Arc(complex(random.randrange(columns) + 0.5, random.randrange(rows) + 0.5), 0.5))


def steps(figure: Figure, random: Random) -> None:
    corners, x = [0j], 0.0
    for height in random.sample(range(1, 7), random.randint(2, 4)):
        corners += [complex(x, height), complex(x := x + random.uniform(1, 3.5), height)]
    figure.outline(*corners, x)


def overlapping_shapes(figure: Figure, random: Random) -> None:
    for _ in range(random.choice([2, 2, 3])):
        turn = random.choice([1, 1, cmath.rect(1, random.uniform(0, math.tau))]) * random.uniform(0.6, 1.2)
        shift = complex(random.uniform(-1.2, 1.2), random.uniform(-0.6, 0.6))
        if random.random() < 0.25:
            figure.bend(Arc(shift, abs(turn)))
        else:
            figure.outline(*(corner * turn + shift for corner in polygon(random.choice([3, 4, 4, 4]))))


def squares_in_a_row(figure: Figure, random: Random) -> None:
    x = 0.0
    for side in random.sample(range(2, 8), random.choice([2, 2, 3])):
        figure.outline(*box(x, complex(x := x + side, side)))


def nested_polygons(figure: Figure, random: Random) -> None:
    corners = polygon(random.choice([3, 3, 4, 4, 4, 5, 6, 8]))
    sides = list(pairwise(corners + corners[:1]))
    figure.outline(*corners)
    share = random.choice([0.5, random.uniform(0.15, 0.4)])
    kind = random.choice(["inscribed", "inscribed", "within", "spokes", "whirl", "incircle", "circumcircle"])
    if kind == "inscribed":
        figure.outline(*(along(side, share) for side in sides))
    elif kind == "within":
        figure.outline(*(corner * (1 - share) for corner in corners))
    elif kind == "incircle":
        figure.bend(Arc(0, abs(along(sides[0], 0.5))))
    elif kind == "circumcircle":
        figure.bend(Arc(0, 1))
    else:
        for index, corner in enumerate(corners):
            figure.join(corner, 0 if kind == "spokes" else along(sides[index - 2], share))


def star(figure: Figure, random: Random) -> None:
    tips = [corner * random.uniform(0.85, 1.15) for corner in polygon(random.choice([5, 5, 6]))]
    for index, tip in enumerate(tips):
        figure.join(tip, tips[index - 2])


def uneven_polygon(figure: Figure, random: Random) -> None:
    shifts = (complex(random.uniform(-0.4, 0.4), random.uniform(-0.4, 0.4)) for _ in range(7))
    figure.outline(*(corner + shift for corner, shift in zip(polygon(random.randint(4, 7)), shifts, strict=False)))


def shapes_on_sides(figure: Figure, random: Random) -> None:
    corners = random.choice([[-1, 1, cmath.rect(1, random.uniform(0.8, 2.3))], polygon(4), polygon(5)])
    figure.outline(*corners)
    kind = random.choice(["square", "triangle", "semicircle"])
    for start, end in random.sample(list(pairwise(corners + corners[:1])), random.randint(1, 3)):
        out = (start - end) * 1j
        if kind == "semicircle":
            figure.bend(semicircle_on(end, start))
        elif kind == "square":
            figure.join(start, start + out, end + out, end)
        else:
            figure.join(start, (start + end) / 2 + out * 0.75**0.5 * random.choice([1, 1, -1]), end)


def arcs_in_a_square(figure: Figure, random: Random) -> None:
    corners = box(0, complex(random.choice([1, 1, 1, 2, random.uniform(1.2, 1.8)]), 1))
    figure.outline(*corners)
    radius, share_of_quarters = random.choice([1, 1, 0.5, random.uniform(0.3, 0.9)]), random.choice([0, 0.5, 1, 1])
    for index in random.sample(range(4), random.choice([1, 1, 2, 2, 4])):
        if random.random() < share_of_quarters:
            figure.bend(Arc(corners[index], radius, index * math.pi / 2, math.pi / 2))
        else:
            figure.bend(semicircle_on(corners[index - 1], corners[index]))


def semicircles(figure: Figure, random: Random) -> None:
    divisions: list[list[float]] = [[0], [random.uniform(-0.5, 0.5)], [-1 / 3, 1 / 3], []]
    stops = [-1, *random.choice(divisions), 1]
    figure.bend(random.choice([semicircle_on(-1, 1), semicircle_on(-1, 1), Arc(0, 1)]))
    if len(stops) == 2 or random.random() < 0.7:
        figure.join(-1, 1)
    if len(stops) == 2:
        corner = cmath.rect(1, random.uniform(0.5, 1.2))
        if random.random() < 0.5:
            figure.outline(*box(-corner.real, corner))
        else:
            figure.bend(Arc(0.5j, 0.5))
        return
    for start, end in pairwise(stops):
        halves = [semicircle_on(start, end), semicircle_on(start, end), semicircle_on(end, start)]
        figure.bend(random.choice([*halves, Arc((start + end) / 2, (end - start) / 2)]))


def sector(figure: Figure, random: Random) -> None:
    arc = Arc(0, 1, 0, random.choice([math.pi / 2, math.pi / 2, random.uniform(0.7, 2.6), random.uniform(3.6, 5.3)]))
    figure.bend(arc)
    figure.join(1, 0, arc.at(1))
    if random.random() < 0.5:
        inner = [Arc(0, random.uniform(0.3, 0.7), 0, arc.sweep), semicircle_on(0, 1)]
        figure.bend(random.choice(inner))


def touching_circles(figure: Figure, random: Random) -> None:
    circles = [Arc(1j, 1)]
    kind = random.choice(["row", "row", "free", "inside", "crossing", "concentric"])
    are_equal = random.random() < 0.5
    for _ in range(random.choice([1, 1, 2, 3])):
        last, way = circles[-1], cmath.rect(1, random.uniform(-1.2, 1.2))
        radius = 1 if are_equal and kind in ("row", "free", "crossing") else last.radius * random.uniform(0.5, 0.8)
        centres = {
            "row": complex(last.centre.real + 2 * math.sqrt(radius * last.radius), radius),
            "free": last.centre + way * (last.radius + radius),
            "inside": last.centre + way * (last.radius - radius),
            "crossing": last.centre + last.radius * random.choice([1, random.uniform(0.8, 1.4)]),
            "concentric": last.centre,
        }
        circles.append(Arc(centres[kind], radius))
    figure.arcs += circles
    if kind in ("row", "crossing") and random.random() < 0.7:
        frame = box(-1, complex(circles[-1].centre.real + circles[-1].radius, 2))
        figure.join(*random.choice([frame[:2], [*frame, -1]]))
    if random.random() < 0.4:
        figure.join(*(circle.centre for circle in circles), circles[-1].at(random.random()))


def circle_in_a_triangle(figure: Figure, random: Random) -> None:
    apex = complex(random.choice([0, 1, random.uniform(-1, 1)]), random.uniform(1, 2.2))
    figure.outline(-1, 1, apex)
    left, right = abs(apex + 1), abs(apex - 1)
    centre = (left - right + 2 * apex) / (left + right + 2)
    middle = (left - right) / (left + right)
    radius = distance_to((-1, apex), middle)
    figure.bend(random.choice([Arc(centre, centre.imag), Arc(centre, centre.imag), Arc(middle, radius, 0, math.pi)]))


PUZZLE_STARTS: dict[Start, float] = {
    divided_rectangle: 3,
    grid: 1,
    steps: 1.5,
    overlapping_shapes: 2,
    squares_in_a_row: 1.5,
    nested_polygons: 4,
    regular_polygon: 1.5,
    star: 0.5,
    uneven_polygon: 2,
    shapes_on_sides: 2,
    arcs_in_a_square: 3,
    semicircles: 3,
    sector: 2,
    touching_circles: 4,
    circle_in_a_triangle: 1.5,
}
