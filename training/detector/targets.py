"""Turns a diagram's shapes into the maps that the detector should draw."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from common.pgdp import Floats, Shape
from detector.vocabulary import FAMILIES, FINE_STRIDE, STRIDE, family_and_variant

POINT_SPREAD = 2.6
STROKE_SPREAD = 1.6
CENTRE_SPREAD = 3.4
EXTENT_UNIT = 8
REACH = 4.5
"""In spreads. Further away there is no heat to speak of."""


@dataclass(frozen=True)
class Cell:
    """A cell near a symbol's centre, which must know the symbol's box and variant."""

    family: int
    row: int
    column: int
    variant: int
    weight: float
    extent: Floats


def cell_centres(darkness: Floats, stride: int) -> tuple[Floats, Floats]:
    height, width = darkness.shape[:2]
    xs, ys = (np.arange(stride / 2, side, stride, dtype=np.float32) for side in (width, height))
    return xs[None, :], ys[:, None]


def bell(squared_distance: Floats, spread: float) -> Floats:
    heat: Floats = np.exp(np.maximum(squared_distance * np.float32(-0.5 / spread**2), -30))
    return heat


def squared_distance_to_segment(xs: Floats, ys: Floats, start: Floats, end: Floats) -> Floats:
    dx, dy = end - start
    along = np.clip(((xs - start[0]) * dx + (ys - start[1]) * dy) / max(dx * dx + dy * dy, 1e-6), 0, 1)
    squared: Floats = (xs - start[0] - along * dx) ** 2 + (ys - start[1] - along * dy) ** 2
    return squared


def squared_distance_to_ellipse(xs: Floats, ys: Floats, outline: Floats) -> Floats:
    # The outline's last corner repeats its first; stretching has made the circle an ellipse.
    corners = np.array([corner for corner, _ in pairwise(outline)])
    centre, radii = corners.mean(axis=0), corners.std(axis=0) * np.float32(2**0.5) + np.float32(1e-3)
    ratio = np.hypot((xs - centre[0]) / radii[0], (ys - centre[1]) / radii[1])
    squared: Floats = ((ratio - 1) * radii.mean()) ** 2
    return squared


def near_an_edge(darkness: Floats) -> Floats:
    """PGDP5K labels an arc as its whole circle, so only the part with ink is a target."""
    contrast = cv2.morphologyEx(darkness, cv2.MORPH_GRADIENT, np.ones((7, 7), np.uint8))[::FINE_STRIDE, ::FINE_STRIDE]
    near: Floats = (np.maximum.reduce(cv2.split(np.ascontiguousarray(contrast))) > 0.12).astype(np.float32)
    return near


def draw_bell(plane: Floats, start: Floats, end: Floats, spread: float) -> None:
    """Heats the cells near a segment. Those far from it are not visited, which saves most of the time."""
    (left, right), (top, bottom) = (
        (
            max(int((min(ends) - REACH * spread) / FINE_STRIDE), 0),
            max(int((max(ends) + REACH * spread) / FINE_STRIDE), 0),
        )
        for ends in zip(start.tolist(), end.tolist(), strict=True)
    )
    near = plane[top:bottom, left:right]
    xs, ys = (
        np.arange((first + 0.5) * FINE_STRIDE, (first + count) * FINE_STRIDE, FINE_STRIDE, dtype=np.float32)
        for first, count in ((left, near.shape[1]), (top, near.shape[0]))
    )
    np.maximum(near, bell(squared_distance_to_segment(xs[None, :], ys[:, None], start, end), spread), out=near)


def fine_maps(darkness: Floats, shapes: list[Shape]) -> Floats:
    xs, ys = cell_centres(darkness, FINE_STRIDE)
    maps = np.zeros((3, ys.size, xs.size), np.float32)
    points, lines, circles = maps
    for shape in shapes:
        if shape.kind == "circles":
            np.maximum(circles, bell(squared_distance_to_ellipse(xs, ys, shape.outline), STROKE_SPREAD), out=circles)
    if circles.any():
        circles *= near_an_edge(darkness)
    for shape in shapes:
        corners = shape.outline
        if shape.kind == "points":
            middle = corners[:4].mean(axis=0)
            draw_bell(points, middle, middle, POINT_SPREAD)
        elif shape.kind == "lines":
            draw_bell(lines, corners[:2].mean(axis=0), corners[2:].mean(axis=0), STROKE_SPREAD)
        elif shape.kind == "arcs":
            for start, end in pairwise(corners):
                draw_bell(circles, start, end, STROKE_SPREAD)
    return maps


def symbol_maps(darkness: Floats, shapes: list[Shape]) -> tuple[Floats, list[Cell]]:
    xs, ys = cell_centres(darkness, STRIDE)
    maps = np.zeros((len(FAMILIES), ys.size, xs.size), np.float32)
    cells = []
    for shape in shapes:
        if shape.kind in ("points", "lines", "circles", "arcs"):
            continue
        name, variant = family_and_variant(shape.kind)
        family = FAMILIES.index(name)
        low, high = shape.outline.min(axis=0), shape.outline.max(axis=0)
        x, y = (low + high) / 2
        # The middle of a long text or arrow is less certain along its length.
        slack = np.maximum((high - low) / 32, 1)
        heat = bell(((xs - x) / slack[0]) ** 2 + ((ys - y) / slack[1]) ** 2, CENTRE_SPREAD)
        np.maximum(maps[family], heat, out=maps[family])
        near = np.argwhere(heat > 0.35)
        total = heat[heat > 0.35].sum()
        for row, column in near:
            at = np.array([xs[0, column], ys[row, 0]])
            extent = (np.concatenate([at - low, high - at]) / EXTENT_UNIT).astype(np.float32)
            cells.append(Cell(family, row, column, variant, heat[row, column] / total, extent))
    return maps, cells
