"""A training loop that can be stopped at any time. A step's batch depends on the seed and the step alone."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from common.muon import Optimizer

STEPS_BETWEEN_SAVES = 100
WARM_UP_STEPS = 60
COOLING_SHARE = 0.55


@dataclass(frozen=True)
class Schedule:
    steps: int
    seed: int
    muon_rate: float
    adam_rate: float
    decay: float

    def share_of_rate(self, step: int) -> float:
        return min((step + 1) / WARM_UP_STEPS, 1, (self.steps - step) / (self.steps * COOLING_SHARE))


def resume(model: nn.Module, optimizer: Optimizer, checkpoint: Path) -> int:
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint)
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


def train(
    model: nn.Module,
    optimizer: Optimizer,
    schedule: Schedule,
    checkpoint: Path,
    losses_at: Callable[[int, np.random.Generator], dict[str, Tensor]],
) -> None:
    # Denormal numbers make a CPU crawl.
    torch.set_flush_denormal(True)
    recent: dict[str, list[float]] = defaultdict(list)
    started = time.monotonic()
    model.train()
    for step in range(resume(model, optimizer, checkpoint), schedule.steps):
        losses = losses_at(step, np.random.default_rng([schedule.seed, step]))
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        share = schedule.share_of_rate(step)
        optimizer.step(schedule.muon_rate * share, schedule.adam_rate * share, schedule.decay)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        done = step + 1
        if done % STEPS_BETWEEN_SAVES == 0 or done == schedule.steps:
            save(model, optimizer, checkpoint, done)
            means = " ".join(f"{name} {np.mean(values):.3f}" for name, values in recent.items())
            print(f"{checkpoint.stem} {done}/{schedule.steps} {time.monotonic() - started:.0f} s {means}", flush=True)
            recent.clear()
    model.eval()
