"""Trains the detector on PGDP5K's train split."""

from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from common.loop import Schedule, train
from common.muon import Optimizer
from common.pgdp import Diagram, read_split
from detector.augment import place
from detector.loss import losses
from detector.network import Detector

BATCH = 6
SIDE = 224
"""The square root of a canvas's area. `src/core/vision/observe.ts` scales diagrams to match."""


def aspect(diagram: Diagram) -> float:
    return float(diagram.pixels.shape[1] / diagram.pixels.shape[0])


def train_detector(data: Path, checkpoint: Path, steps: int, seed: int) -> Detector:
    diagrams = read_split(data / "pgdp5k", "train")
    per_epoch = len(diagrams) // BATCH

    @cache
    def batches(epoch: int) -> list[list[Diagram]]:
        # Diagrams of like proportions share a batch, so that little of the canvas is padding.
        random = np.random.default_rng([seed, epoch, 1])
        ordered = sorted(diagrams, key=lambda diagram: aspect(diagram) * random.uniform(0.93, 1.07))
        return [ordered[index * BATCH : (index + 1) * BATCH] for index in random.permutation(per_epoch)]

    def losses_at(step: int, random: np.random.Generator) -> dict[str, Tensor]:
        batch = batches(step // per_epoch)[step % per_epoch]
        stretch = float(np.median([aspect(diagram) for diagram in batch])) ** 0.5
        width, height = (max(round(SIDE * factor / 16), 4) * 16 for factor in (stretch, 1 / stretch))
        return losses(model, [place(diagram, width, height, random) for diagram in batch])

    torch.manual_seed(seed)
    model = Detector()
    schedule = Schedule(steps, seed, muon_rate=0.012, adam_rate=0.004, decay=0.02)
    train(model, Optimizer(model, ("stem", "head")), schedule, checkpoint, losses_at)
    return model
