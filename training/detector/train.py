"""Trains the detector on PGDP5K's train split, rendered diagrams and weakly labelled ones."""

from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from common.loop import Schedule, train
from common.muon import Optimizer
from common.pgdp import Diagram, read_split
from common.restore import restore
from common.sources import Sources
from common.weak_labels import read_weak_labels
from detector.augment import place
from detector.loss import losses
from detector.network import Detector
from rendering.diagram import render

BATCH = 6
BATCHES_PER_ROUND = 100
PGDP_SHARE = 0.6
WEAK_SHARE = 0.18
SIDE = 224
"""The square root of a canvas's area. `src/core/vision/observe.ts` scales diagrams to match."""


def aspect(diagram: Diagram) -> float:
    return float(diagram.pixels.shape[1] / diagram.pixels.shape[0])


def train_detector(sources: Sources, checkpoint: Path, steps: int, seed: int) -> Detector:
    pgdp = read_split(sources.data / "pgdp5k", "train")
    weak = read_weak_labels(sources.weak_labels, only_whole=True)

    @lru_cache(1)
    def batches(round_number: int) -> list[list[Diagram]]:
        random, size = Random(f"{seed} {round_number}"), BATCH * BATCHES_PER_ROUND
        diagrams = random.sample(pgdp, round(PGDP_SHARE * size))
        diagrams += random.sample(weak, min(round(WEAK_SHARE * size), len(weak)))
        diagrams += [render(random) for _ in range(size - len(diagrams))]
        # Diagrams of like proportions share a batch, so that little of the canvas is padding.
        diagrams.sort(key=lambda diagram: aspect(diagram) * random.uniform(0.9, 1.1))
        return [diagrams[start : start + BATCH] for start in random.sample(range(0, size, BATCH), BATCHES_PER_ROUND)]

    def losses_at(step: int, random: np.random.Generator) -> dict[str, Tensor]:
        batch = batches(step // BATCHES_PER_ROUND)[step % BATCHES_PER_ROUND]
        stretch = float(np.median([aspect(diagram) for diagram in batch])) ** 0.5
        width, height = (max(round(SIDE * factor / 16), 4) * 16 for factor in (stretch, 1 / stretch))
        return losses(model, [place(diagram, width, height, random) for diagram in batch])

    torch.manual_seed(seed)
    model = Detector()
    if sources.models:
        usual = [place(batch[0], SIDE, SIDE, np.random.default_rng(seed))[0] for batch in batches(0)[:32]]
        restore(model, sources.models / "detector.onnx", torch.from_numpy(np.stack(usual)).permute(0, 3, 1, 2))
    for weight in model.parameters():
        if weight.ndim == 4:
            weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    rate = 0.5 if sources.models else 1
    schedule = Schedule(steps, seed, muon_rate=0.012 * rate, adam_rate=0.004 * rate, decay=0.02)
    train(model, Optimizer(model, ("stem", "head")), schedule, checkpoint, losses_at)
    return model
