"""Varies the colours of a picture."""

import numpy as np
from numpy.typing import NDArray

from common.pgdp import Floats


def darkness_of(pixels: NDArray[np.generic]) -> Floats:
    """What the networks take: white is 0, so that padding is blank paper."""
    darkness: Floats = np.subtract(1, pixels.astype(np.float32) / 255, dtype=np.float32)
    return darkness


def recolour(darkness: Floats, random: np.random.Generator) -> Floats:
    draw = random.random()
    if draw < 0.15:
        # Many books print in black alone.
        darkness = np.dstack([np.maximum(np.maximum(darkness[..., 0], darkness[..., 1]), darkness[..., 2])] * 3)
    elif draw < 0.35:
        darkness = darkness[:, :, random.permutation(3)]
    darkness = darkness * np.float32(random.uniform(0.75, 1.15))
    if random.random() < 0.1:
        darkness = darkness + random.standard_normal(darkness.shape, np.float32) * np.float32(0.03)
    return np.clip(darkness, 0, 1)
