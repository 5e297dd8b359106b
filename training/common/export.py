"""Writes a network as ONNX."""

from pathlib import Path

import onnx
import torch
from torch import nn

from common.winograd import with_winograd


def export(model: nn.Module, path: Path, outputs: tuple[str, ...], height: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    free = {"darkness": {2: "height", 3: "width"}}
    example = (torch.zeros(1, 3, height, 256),)
    torch.onnx.export(
        model.cpu().eval(),
        example,
        path,
        input_names=["darkness"],
        output_names=list(outputs),
        dynamic_axes=free,
        dynamo=False,
    )
    stored = onnx.load(path)
    # The exporter records the example's output sizes, and the runtime would complain of any other.
    for output in stored.graph.output:
        output.type.tensor_type.ClearField("shape")
    onnx.save(with_winograd(stored), path)
