"""What a training starts from, and how much work it does."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    data: Path
    weak_labels: Path | None
    models: Path | None
    """A folder of ONNX files to go on from."""


@dataclass(frozen=True)
class Effort:
    steps: int
    seed: int
    batch_factor: int
    """How many times as large a batch is as on a processor."""
    workers: int
    """Processes that make batches. With none, the training's own does."""
