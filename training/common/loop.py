"""A training loop that can be stopped at any time. A step's random numbers depend on the seed and the step alone."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from common.layers import DEVICE
from common.muon import Optimizer

STEPS_BETWEEN_SAVES = 100
WARM_UP_STEPS = 60
COOLING_SHARE = 0.55


@dataclass(frozen=True)
class Schedule:
    steps: int
    muon_rate: float
    adam_rate: float
    decay: float

    def share_of_rate(self, step: int) -> float:
        return min((step + 1) / WARM_UP_STEPS, 1, (self.steps - step) / (self.steps * COOLING_SHARE))


class Batches[Batch](Dataset[Batch]):
    def __init__(self, batch_at: Callable[[int, np.random.Generator], Batch], seed: int, workers: int) -> None:
        self.batch_at, self.seed, self.workers = batch_at, seed, workers

    def __getitem__(self, step: int) -> Batch:
        return self.batch_at(step, np.random.default_rng([self.seed, step]))

    def of(self, steps: range) -> Iterator[Batch]:
        """The workers are forked, so they share the diagrams that are already read."""
        context = "fork" if self.workers else None
        return iter(DataLoader(self, None, sampler=steps, num_workers=self.workers, multiprocessing_context=context))


def resume(model: nn.Module, optimizer: Optimizer, checkpoint: Path) -> int:
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint, DEVICE)
    model.load_state_dict(saved["model"])
    optimizer.adam.load_state_dict(saved["adam"])
    optimizer.velocities = saved["velocities"]
    return int(saved["step"])


def save(model: nn.Module, optimizer: Optimizer, checkpoint: Path, step: int) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    partial = checkpoint.with_suffix(".partial")
    state = {"adam": optimizer.adam.state_dict(), "velocities": optimizer.velocities}
    torch.save({"model": model.state_dict(), "step": step, **state}, partial)
    partial.replace(checkpoint)


def train[Batch](
    model: nn.Module,
    optimizer: Optimizer,
    schedule: Schedule,
    checkpoint: Path,
    batches: Batches[Batch],
    losses_of: Callable[[Batch], dict[str, Tensor]],
) -> None:
    # Denormal numbers make a CPU crawl.
    torch.set_flush_denormal(True)
    recent: dict[str, list[Tensor]] = defaultdict(list)
    started = time.monotonic()
    model.train()
    steps = range(resume(model, optimizer, checkpoint), schedule.steps)
    for step, batch in zip(steps, batches.of(steps), strict=True):
        losses = losses_of(batch)
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        share = schedule.share_of_rate(step)
        optimizer.step(schedule.muon_rate * share, schedule.adam_rate * share, schedule.decay)
        for name, loss in losses.items():
            recent[name].append(loss.detach())
        done = step + 1
        if done % STEPS_BETWEEN_SAVES == 0 or done == schedule.steps:
            save(model, optimizer, checkpoint, done)
            means = " ".join(f"{name} {torch.stack(values).mean():.3f}" for name, values in recent.items())
            print(f"{checkpoint.stem} {done}/{schedule.steps} {time.monotonic() - started:.0f} s {means}", flush=True)
            recent.clear()
    model.eval()
