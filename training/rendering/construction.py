"""Constructs a random figure as a geometry book might."""

import cmath
import math
from collections.abc import Callable
from itertools import combinations
from random import Random

from rendering.figure import NEAR, Arc, Figure, along, bounds, distance_to, share_along

Start = Callable[[Figure, Random], None]
MOST_POINTS = 26


def triangle(figure: Figure, random: Random) -> None:
    apex = complex(
        random.choice([-1, 0, 1, random.uniform(-1.6, 1.6), random.uniform(-1, 1)]), random.uniform(0.7, 2.3)
    )
    figure.join(-1, 1, apex, -1)


def quadrilateral(figure: Figure, random: Random) -> None:
    left = complex(random.choice([0, random.uniform(-0.8, 0.8)]) - 1, random.choice([2, random.uniform(0.8, 1.6), 1.2]))
    right = left + random.choices([2, random.uniform(0.8, 1.5), complex(1.5, random.uniform(-0.5, 0.6))], [5, 2, 1])[0]
    figure.join(-1, 1, right, left, -1)
    if random.random() < 0.4:
        figure.join(-1, right)
        figure.join(1, left)


def regular_polygon(figure: Figure, random: Random) -> None:
    sides = random.choice([5, 6, 6, 8])
    figure.join(*(cmath.rect(1, math.tau * corner / sides) for corner in range(sides + 1)))


def circle(figure: Figure, random: Random) -> None:
    arc = Arc(0, 1, 0, random.choices([math.tau, math.pi, random.uniform(1.3, 2.4)], [14, 2, 1])[0])
    figure.arcs.append(arc)
    if arc.sweep < math.tau:
        figure.join(arc.at(0), 0, arc.at(1))
    elif random.random() < 0.45:
        figure.join(-1, 0, 1)
    elif random.random() < 0.9:
        figure.add(0)
    rim = [point for point in figure.points if arc.holds(point)] + [arc.at(random.random()) for _ in range(3)]
    rim = random.sample(rim, random.randint(2, min(len(rim), 4)))
    endings: list[list[complex]] = [[rim[0]], [0, rim[0]], [0], []]
    figure.join(*rim, *random.choice(endings))
    if random.random() < 0.3:
        figure.join(0, rim[0])
        ends = [rim[0] * (1 + 1j * random.uniform(*span)) for span in ((0.7, 2.2), (-0.9, -0.5))]
        figure.join(random.choice([rim[0], ends[1]]), ends[0], random.choice([0, ends[0] / -abs(ends[0]), rim[1]]))
        if random.random() < 0.4:
            figure.join(ends[0], (rim[0] / ends[0]).conjugate() * ends[0])


def parallels(figure: Figure, random: Random) -> None:
    heights = [0, random.uniform(0.5, 1.1), 1.5][: random.choice([2, 2, 2, 3])]
    for height in heights:
        figure.join(*(complex(side * random.uniform(0.8, 1.2), height) for side in (-1, 1)))
    for _ in range(random.choice([1, 1, 2])):
        beyond = random.choice([0, 0.4, 0.5])
        figure.join(*(complex(random.uniform(-0.8, 0.8), y) for y in (-beyond, heights[-1] + beyond)))


def rays(figure: Figure, random: Random) -> None:
    figure.join(1, 0, random.choice([-1, -1, -1, 0, cmath.rect(1, 2)]))
    for _ in range(random.choice([0, 1, 2, 2, 3])):
        tip = cmath.rect(random.uniform(0.7, 1.1), random.choice([random.uniform(0.3, 2.8)] * 3 + [math.pi / 2]))
        figure.join(tip, 0, random.choice([0, -tip]))
    if len(figure.segments) < 3:
        figure.add(random.uniform(0.2, 0.8))


def add_construction(figure: Figure, random: Random) -> None:
    point, (side, other) = random.choice(figure.points), random.choices(figure.segments, k=2)
    inner = along(side, random.choice([0.5, random.uniform(0.2, 0.8)]))
    kind = random.choices(["join", "cevian", "foot", "across", "extend", "dot", "apex"], [5, 4, 3, 3, 2, 0.5, 1])[0]
    if kind == "join":
        figure.join(point, random.choice(figure.points))
    elif kind == "cevian":
        figure.join(point, inner)
    elif kind == "foot":
        foot = along(side, share_along(side, point))
        figure.join(point, foot, side[0])
    elif kind == "across":
        figure.join(inner, along(other, random.choice([share_along(side, inner), 1 - share_along(side, inner)])))
    elif kind == "extend":
        end = along(side, random.uniform(1.3, 1.8))
        figure.join(side[1], end, random.choice([end, point]))
    elif kind == "dot":
        figure.add(inner)
    else:
        figure.join(side[0], inner + (side[1] - side[0]) * 1j * random.uniform(-0.8, 0.8), side[1])


def solid(figure: Figure, random: Random) -> None:
    """A cone or a cylinder, whose ellipses must not be taken for circles or lines."""
    height, depth = random.uniform(1.2, 2.8) * 1j, random.uniform(0.2, 0.45)
    rim = [complex(place.real, place.imag * depth) for place in Arc(0, 1).path(48)]
    hidden = random.choice([[rim[:25]], [rim[start : start + 2] for start in range(0, 24, 2)]])
    figure.curves += [rim[24:], *hidden]
    if random.random() < 0.75:
        figure.join(-1, height, 1)
        guides: list[list[complex]] = [[height, 0, 1], [height, 0, 1, -1], [-1, 1], []]
        figure.join(*random.choice(guides))
    else:
        figure.join(-1, height - 1)
        figure.join(1, height + 1)
        figure.curves.append([place + height for place in rim])


BOOK_STARTS: dict[Start, float] = {
    triangle: 10,
    quadrilateral: 9,
    regular_polygon: 1,
    circle: 12,
    parallels: 3,
    rays: 2,
    solid: 0.7,
}


def is_legible(figure: Figure) -> bool:
    low, high = bounds(figure)
    size = abs(high - low)
    return (
        len(figure.points) <= MOST_POINTS
        and all(abs(a - b) > 0.04 * size for a, b in combinations(figure.points, 2))
        and not any(
            NEAR < distance_to(each, point) < 0.02 * size for each in figure.segments for point in figure.points
        )
    )


def construct(starts: dict[Start, float], additions: int, random: Random) -> tuple[Figure, int]:
    """A figure with every crossing as a point, and how many of its points were constructed on purpose."""
    start = random.choices(list(starts), list(starts.values()))[0]
    figure = Figure()
    while not (figure.points or figure.arcs) or not is_legible(figure.with_crossings()):
        figure = Figure()
        start(figure, random)
    wanted = len(figure.segments) + additions
    for _ in range(3 * additions):
        if not 0 < len(figure.segments) < wanted or figure.curves:
            break
        grown = figure.copy()
        add_construction(grown, random)
        adds_stroke = len(grown.segments) > len(figure.segments) or random.random() < 0.08
        if adds_stroke and is_legible(grown.with_crossings()):
            figure = grown
    return figure.with_crossings(), len(figure.points)
