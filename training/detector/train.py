"""Trains the detector on PGDP5K's train split, rendered diagrams and weakly labelled ones."""

from pathlib import Path
from random import Random

import numpy as np
import torch

from common.layers import DEVICE
from common.loop import Batches, Schedule, train
from common.muon import Optimizer
from common.pgdp import Diagram, read_split
from common.restore import restore
from common.sources import Effort, Sources
from common.weak_labels import read_weak_labels
from detector.augment import place
from detector.loss import Batch, batch_of, losses
from detector.network import Detector
from rendering.diagram import Gallery

BATCH = 6
PGDP_SHARE = 0.36
WEAK_SHARE = 0.12
CHOICES = 4
"""Of this many diagrams, a batch takes the one whose proportions suit its canvas best."""
ASPECTS = (0.75, 1, 1, 1, 1.3, 1.3, 1.3, 1.7, 1.7, 2.3)
SIDE = 224
"""The square root of a canvas's area. `src/core/vision/observe.ts` scales diagrams to match."""


def aspect(diagram: Diagram) -> float:
    return float(diagram.pixels.shape[1] / diagram.pixels.shape[0])


def train_detector(sources: Sources, checkpoint: Path, effort: Effort) -> Detector:
    pgdp = read_split(sources.data / "pgdp5k", "train")
    weak = read_weak_labels(sources.weak_labels, only_whole=True)
    gallery = Gallery()

    def batch_at(_step: int, generator: np.random.Generator) -> Batch:
        random = Random(generator.random())
        wanted = random.choice(ASPECTS)
        width, height = (round(SIDE * wanted**power / 16) * 16 for power in (0.5, -0.5))

        def pick() -> Diagram:
            lot = random.random()
            source = pgdp if lot < PGDP_SHARE else weak if weak and lot > 1 - WEAK_SHARE else gallery.renewed(random)
            return min(random.choices(source, k=CHOICES), key=lambda each: abs(np.log(aspect(each) / wanted)))

        return batch_of([place(pick(), width, height, generator) for _ in range(BATCH * effort.batch_factor)])

    torch.manual_seed(effort.seed)
    model = Detector()
    if sources.models:
        usual = [place(each, SIDE, SIDE, np.random.default_rng(effort.seed))[0] for each in pgdp[:32]]
        restore(model, sources.models / "detector.onnx", torch.from_numpy(np.stack(usual)).permute(0, 3, 1, 2))
    model.to(DEVICE)
    for weight in model.parameters():
        if weight.ndim == 4:
            weight.data = weight.data.contiguous(memory_format=torch.channels_last)
    rate = 0.5 if sources.models else 1
    schedule = Schedule(effort.steps, muon_rate=0.012 * rate, adam_rate=0.004 * rate, decay=0.02)
    batches = Batches(batch_at, effort.seed, effort.workers)
    train(model, Optimizer(model, ("stem", "head")), schedule, checkpoint, batches, lambda batch: losses(model, batch))
    return model
