"""A figure of points, segments and arcs. Points are complex numbers."""

import cmath
import math
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product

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

    def path(self, pieces: int) -> list[complex]:
        return [self.at(step / pieces) for step in range(pieces + 1)]

    def holds(self, point: complex) -> bool:
        turn = (cmath.phase(point - self.centre) - self.start + NEAR) % math.tau
        return abs(abs(point - self.centre) - self.radius) < NEAR and turn < self.sweep + 2 * NEAR


@dataclass
class Figure:
    points: list[complex] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    arcs: list[Arc] = field(default_factory=list)
    curves: list[list[complex]] = field(default_factory=list)
    """Strokes that are neither lines nor circles, such as the base of a cone."""

    def copy(self) -> "Figure":
        return Figure([*self.points], [*self.segments], [*self.arcs], [*self.curves])

    def moved(self, factor: complex, shift: complex) -> "Figure":
        return Figure(
            [point * factor + shift for point in self.points],
            [(start * factor + shift, end * factor + shift) for start, end in self.segments],
            [
                Arc(arc.centre * factor + shift, arc.radius * abs(factor), arc.start + cmath.phase(factor), arc.sweep)
                for arc in self.arcs
            ],
            [[place * factor + shift for place in curve] for curve in self.curves],
        )

    def add(self, point: complex) -> complex:
        if all(abs(point - other) > NEAR for other in self.points):
            self.points.append(point)
        return point

    def join(self, *corners: complex) -> None:
        for segment in pairwise(map(self.add, corners)):
            is_drawn = any(all(distance_to(other, end) < NEAR for end in segment) for other in self.segments)
            if abs(segment[0] - segment[1]) > NEAR and not is_drawn:
                self.segments.append(segment)

    def outline(self, *corners: complex) -> None:
        self.join(*corners, corners[0])

    def bend(self, arc: Arc) -> None:
        self.arcs.append(arc)
        if arc.sweep < math.tau:
            self.add(arc.at(0))
            self.add(arc.at(1))

    def with_crossings(self) -> "Figure":
        whole = self.copy()
        for a, b in combinations(self.segments, 2):
            if max(distance_to(a, point := meeting(a, b)), distance_to(b, point)) < NEAR:
                whole.add(point)
        for arc, segment in product(self.arcs, self.segments):
            for point in cuts(segment, arc):
                if arc.holds(point) and distance_to(segment, point) < NEAR:
                    whole.add(point)
        for arc, other in combinations(self.arcs, 2):
            for point in common_points(arc, other):
                whole.add(point)
        return whole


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


def common_points(a: Arc, b: Arc) -> list[complex]:
    apart = b.centre - a.centre
    if abs(apart) < NEAR:
        return []
    foot = a.centre + apart * (1 + (a.radius**2 - b.radius**2) / abs(apart) ** 2) / 2
    return [point for point in cuts((foot, foot + apart * 1j), a) if a.holds(point) and b.holds(point)]


def bounds(figure: Figure) -> tuple[complex, complex]:
    places = figure.points + [place for path in [arc.path(24) for arc in figure.arcs] + figure.curves for place in path]
    xs, ys = [place.real for place in places], [place.imag for place in places]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def bearings_at(figure: Figure, point: complex) -> list[float]:
    ends = [end for segment in figure.segments if distance_to(segment, point) < 0.01 for end in segment]
    return sorted({round(cmath.phase(end - point), 4) for end in ends if abs(end - point) > 1})
