"""Constructs a random figure as a geometry book might. Points are complex numbers."""

import cmath
import math
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from random import Random

Segment = tuple[complex, complex]
NEAR = 1e-6


@dataclass(frozen=True)
class Arc:
    centre: complex
    radius: float
    start: float = 0
    sweep: float = math.tau

    def at(self, share: float) -> complex:
        return self.centre + cmath.rect(self.radius, self.start + share * self.sweep)

    def holds(self, point: complex) -> bool:
        turn = (cmath.phase(point - self.centre) - self.start + NEAR) % math.tau
        return abs(abs(point - self.centre) - self.radius) < NEAR and turn < self.sweep + 2 * NEAR


@dataclass
class Figure:
    points: list[complex] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    arcs: list[Arc] = field(default_factory=list)

    def add(self, point: complex) -> complex:
        if all(abs(point - other) > NEAR for other in self.points):
            self.points.append(point)
        return point

    def join(self, *corners: complex) -> None:
        for segment in pairwise(map(self.add, corners)):
            is_drawn = any(all(distance_to(other, end) < NEAR for end in segment) for other in self.segments)
            if abs(segment[0] - segment[1]) > NEAR and not is_drawn:
                self.segments.append(segment)

    def crossings(self) -> list[complex]:
        found = [meeting(a, b) for a, b in combinations(self.segments, 2)]
        found += [cut for arc in self.arcs for each in self.segments for cut in cuts(each, arc) if arc.holds(cut)]
        strokes = {point: sum(distance_to(each, point) < NEAR for each in self.segments) for point in found}
        return [point for point, count in strokes.items() if count + any(arc.holds(point) for arc in self.arcs) > 1]


def along(segment: Segment, share: float) -> complex:
    return segment[0] + share * (segment[1] - segment[0])


def share_along(segment: Segment, point: complex) -> float:
    return ((point - segment[0]) / (segment[1] - segment[0])).real


def distance_to(segment: Segment, point: complex) -> float:
    return abs(point - along(segment, min(max(share_along(segment, point), 0), 1)))


def meeting(a: Segment, b: Segment) -> complex:
    """Parallels meet far away."""
    first, second = (((end - b[0]) / (b[1] - b[0])).imag for end in a)
    return along(a, first / (first - second) if abs(first - second) > NEAR else 1e6)


def cuts(segment: Segment, arc: Arc) -> list[complex]:
    foot = along(segment, share_along(segment, arc.centre))
    half = math.sqrt(max(arc.radius**2 - abs(foot - arc.centre) ** 2, 0))
    step = (segment[1] - segment[0]) / abs(segment[1] - segment[0]) * half
    return [foot + step, foot - step] if half > 1e-3 else [foot]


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


def bounds(figure: Figure) -> tuple[complex, complex]:
    places = figure.points + [arc.at(step / 24) for arc in figure.arcs for step in range(25)]
    xs, ys = [place.real for place in places], [place.imag for place in places]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def is_legible(figure: Figure) -> bool:
    low, high = bounds(figure)
    gaps = [abs(a - b) for a, b in combinations(figure.points, 2)]
    misses = [distance_to(segment, point) for segment in figure.segments for point in figure.points]
    size = abs(high - low)
    return len(figure.points) < 14 and min(gaps) > 0.045 * size and not any(NEAR < gap < 0.02 * size for gap in misses)


def with_crossings(figure: Figure) -> Figure:
    whole = deepcopy(figure)
    for point in figure.crossings():
        whole.add(point)
    return whole


def construct(random: Random) -> tuple[Figure, int]:
    """A figure with every crossing as a point, and how many of its points were constructed on purpose."""
    start = random.choices([triangle, quadrilateral, regular_polygon, circle, parallels, rays], [9, 8, 0.5, 12, 3, 2])[
        0
    ]
    figure = Figure()
    while not figure.points or not is_legible(with_crossings(figure)):
        figure = Figure()
        start(figure, random)
    wanted = len(figure.segments) + random.choice([0, 1, 1, 2, 2, 3, 3, 4])
    for _ in range(12):
        grown = deepcopy(figure)
        add_construction(grown, random)
        adds_stroke = len(grown.segments) > len(figure.segments) or random.random() < 0.08
        if len(figure.segments) < wanted and adds_stroke and is_legible(with_crossings(grown)):
            figure = grown
    return with_crossings(figure), len(figure.points)
