"""What a training starts from."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    data: Path
    weak_labels: Path | None
    models: Path | None
    """A folder of ONNX files to go on from."""
